"""A seat at the Mamie Moule Maki table. Levels differ in how they write, never in how they judge.

Each action but the last on a question uses something up (a ballot, a say, an entry's one challenge,
a pair's one motion), and the last is a lock or a pass. So a bot cannot loop.
"""

from collections.abc import Iterator
from random import Random

from service.games.contract import Referral, Ruling
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Deck
from service.games.mamie.actions import (
    CastVote,
    Challenge,
    Defend,
    Lock,
    Merge,
    Pass,
    VoteCreative,
    Write,
)
from service.games.mamie.options import MamieOptions
from service.games.mamie.view import EntryView, MamieView
from service.games.shapes import Action
from workers.bots.contract import Bot, Effort, Sight
from workers.bots.mamie import opinions
from workers.bots.mamie.bank import Bank, bank_of
from workers.bots.mamie.judge.embeddings import embedder
from workers.bots.mamie.judge.fit import Judge, judge_of
from workers.bots.mamie.mash import spellings_for
from workers.bots.mamie.remarks import remark
from workers.bots.mamie.writing import slate_for

MamieSight = Sight[MamieOptions, MamieView]


class WordBot(Bot[MamieOptions, MamieView]):
    def warm(self) -> None:
        embedder(wait=True)
        for language, deck in built_in_decks().items():
            judge_of(deck)
            spellings_for(language)

    def choose(self, sight: MamieSight, effort: Effort) -> Action:
        assert sight.deck
        table, bank = sight.state, bank_of(sight.deck)
        dice = Random(f"{effort.dice} {table.round}")
        if table.phase == "inspiration":
            return _write_or_lock(sight, bank, effort, dice)
        if table.creativity:
            candidates = table.creativity.candidates
            return VoteCreative(opinions.most_creative(candidates, table, bank, dice))
        return next(_deliberate(sight, judge_of(sight.deck)), sight.legal_actions[0])

    def rule(self, state: MamieView, deck: Deck | None, referral: Referral) -> Ruling:
        assert deck
        vote = next(vote for vote in state.votes if vote.id == referral.question)
        entry, judge = next(e for e in state.entries if e.id == vote.entry), judge_of(deck)
        accept = opinions.accepts(vote, state, judge)
        reason = None if accept or vote.kind != "challenge" else _reproach(entry, state, judge)
        return Ruling("server", vote.entry, accept, vote.id, reason)


def _write_or_lock(sight: MamieSight, bank: Bank, effort: Effort, dice: Random) -> Action:
    table = sight.state
    assert table.categories and table.letter and table.slate
    may_write = any(isinstance(action, Write) for action in sight.legal_actions)
    if may_write and not any(table.slate):
        answers = slate_for(table.categories, table.letter, bank, effort.level, dice)
        if any(answers):
            return Write(answers, table.round)
    return Lock(table.round)


def _deliberate(sight: MamieSight, judge: Judge) -> Iterator[Action]:
    """Whatever there is to do, the most pressing first."""
    table, bank = sight.state, judge.bank
    entries = {entry.id: entry for entry in table.entries}
    for vote in table.votes:
        entry = entries[vote.entry]
        if vote.kind == "challenge" and not vote.defences and sight.seat in entry.authors:
            category = opinions.category_of(entry, table)
            yield Defend(entry.id, remark("defence", bank.language, entry.text, category))
        has_voted = sight.seat in vote.voted and sight.seat not in (vote.asked_again or ())
        if sight.seat in vote.eligible and not has_voted:
            yield CastVote(entry.id, opinions.accepts(vote, table, judge), vote.id)
    for action in sight.legal_actions:
        if isinstance(action, Challenge):
            if reason := _reproach(entries[action.entry], table, judge):
                yield Challenge(action.entry, reason)
        elif isinstance(action, Merge):
            text, meant = entries[action.entry].text, entries[action.into].text
            if opinions.is_slip(text, meant, bank):
                yield action
    yield from (action for action in sight.legal_actions if isinstance(action, Pass))


def _reproach(entry: EntryView, table: MamieView, judge: Judge) -> str | None:
    """Why an entry should be struck, if it should."""
    fit = opinions.entry_fit(entry, table, judge)
    if fit == "known" or fit == "plausible":
        return None
    return remark(fit, judge.bank.language, entry.text, opinions.category_of(entry, table))


BOT = WordBot()
