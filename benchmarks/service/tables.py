"""Matches that are rehearsed once, and can then be played again with no request but the actions."""

import random
import uuid
from typing import NamedTuple

from benchmarks.service import players
from benchmarks.service.wire import WrongAnswer, request, shared_out
from service.matches.repository import match_key


class Step(NamedTuple):
    seat: int
    action: dict
    version: int
    starts_a_job: bool
    state_bytes: int
    answer_bytes: int


class Script(NamedTuple):
    game: str
    seed: int
    steps: list[Step]


def _key():
    return f"Idempotency-Key: {uuid.uuid4()}"


class Table:
    """A match, and how far through its script it is."""

    def __init__(self, created, steps=()):
        self.id, self.tokens, self.steps = created["id"], created["tokens"], steps
        self.path, self.played = f"/v1/matches/{self.id}", 0
        self.followers = []
        self.app_key = None
        """If set, actions are sent with this and `Parlour-Seat`, and not with a token."""

    @classmethod
    async def create(cls, connection, app_key, order, steps=()):
        sent = request("POST", "/v1/matches", app_key, order, [_key()])
        return cls((await connection.ask(sent, (201,))).json, steps)

    @classmethod
    async def for_script(cls, connection, app_key, script):
        ids = [uuid.uuid4().hex[:12] for _ in range(players.SEATS[script.game])]
        order = players.order(script.game, ids, script.seed)
        return await cls.create(connection, app_key, order, script.steps)

    def action(self, seat, action, headers=()):
        path = f"{self.path}/actions"
        headers = [_key(), *headers, *([f"Parlour-Seat: {seat}"] if self.app_key else [])]
        return request("POST", path, self.app_key or self.tokens[seat], action, headers)

    def view(self, seat=0, query="", headers=()):
        return request("GET", self.path + query, self.tokens[seat], headers=headers)

    def next_action(self):
        step = self.steps[self.played]
        return self.action(step.seat, step.action)

    def answered(self, answer):
        step = self.steps[self.played]
        if answer.version != step.version:
            raise WrongAnswer(f"Version {answer.version}, where the rehearsal had {step.version}.")
        self.played += 1
        return step

    async def play(self, connection, until=None):
        """Gives the number of actions. Each waits until every follower has heard of the last."""
        steps = self.steps[self.played : until]
        for _ in steps:
            step = self.answered(await connection.ask(self.next_action()))
            for follower in self.followers:
                await follower.hear(step.version)
            if step.starts_a_job and self.played < len(self.steps):
                await self.after(connection, step.version)
        return len(steps)

    async def after(self, connection, version):
        return await connection.ask(self.view(query=f"?after={version}&wait=30"))

    async def check_finished(self, connection):
        last = self.steps[-1]
        view = (await self.after(connection, last.version - (not last.starts_a_job))).json
        if view["status"] != "finished":
            raise WrongAnswer(f"A match that was played out is {view['status']}.")


async def rehearse(site, connection, game, seed):
    script, dice = Script(game, seed, []), random.Random(seed)
    table = await Table.for_script(connection, site.key, script)
    view = (await connection.ask(table.view())).json
    while view["status"] != "finished":
        if view["status"] == "resolving":
            view = (await table.after(connection, view["version"])).json
            continue
        seat = dice.choice(view["waiting_for"])
        if seat != view["you"]:
            view = (await connection.ask(table.view(seat))).json
        action = players.choose(view, dice)
        answer = await connection.ask(table.action(seat, action))
        view = answer.json
        sizes = site.redis.hstrlen(match_key(table.id), "record"), len(answer.body)
        starts_a_job = view["status"] == "resolving"
        script.steps.append(Step(seat, action, answer.version, starts_a_job, *sizes))
    return script


async def lay(site, connections, scripts):
    return await shared_out(
        connections, scripts, lambda each, script: Table.for_script(each, site.key, script)
    )


async def play(connections, tables, until=lambda length: length):
    """Play each table up to the step that `until` picks from its length. Counts the actions."""
    counts = await shared_out(
        connections, tables, lambda each, table: table.play(each, until(len(table.steps)))
    )
    return sum(counts)


async def check_finished(connections, tables):
    await shared_out(connections, tables, lambda each, table: table.check_finished(each))
