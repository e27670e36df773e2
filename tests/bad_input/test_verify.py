"""`parlour verify` gives a verdict on anything, and blames the step that was tampered with."""

import json
import random
import re
import subprocess
from copy import deepcopy
from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.exports.verification import Differs, NotAnExport, read_export, verify
from service.games.chance import seed_hash
from tests.support.client import MAMIE, Client, ok
from tests.support.servers import PARLOUR
from tests.support.word_tables import hand_in, pass_through, writing

GAMES = ["macaryoshka", MAMIE]
# The deadline is there to end a hang, and is a thousand times what a replay takes.
SEEDED = settings(derandomize=True, database=None, deadline=30_000, max_examples=150)
ODD = [
    *(None, True, False, 0, 1, -1, 2, 11, 12, 2**47, 2**63, 2**64, 10**400, 0.5, 1e308),
    *("", " ", "\0", "é", "ß", "../..", "x" * 5000, "random", "open", "hard", [], {}, [[]], [None]),
    *("0001-01-01T00:00:00.000Z", "1970-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z"),
]
JUNK = st.recursive(
    st.sampled_from(ODD) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)


def _macaryoshka(app):
    seats = [{"name": "Ada"}, {"open": True}]
    match = app.create(seats=seats, options={"turn_seconds": 600}, sandbox={"seed": "verified"})
    joined = ok(app.post("/v1/joins", {"code": match.created["join_code"], "name": "Bo"}), 201)
    match.tokens[1] = joined["token"]
    match.play_out(random.Random(1).choice)
    return match.export()


def _mamie(app):
    match = writing(app)
    hand_in(match, {0: ["Maki", "Moule"], 1: ["Mamie"], 2: ["Mango"]})
    match.act(1, "challenge", entry="r1c1e1", text="No.")
    match.act(0, "defend", entry="r1c1e1", text="Yes.")
    match.act(2, "vote", entry="r1c1e1", accept=True)
    match.advance(30)
    pass_through(match)
    match.until_status("finished")
    return match.export()


def _aborted(app):
    match = app.create(MAMIE, options={"rounds": 1})
    match.act(0, "start_round")
    ok(app.post(f"{match.path}/abort"))
    return match.export()


@pytest.fixture(scope="module")
def originals(shared):
    app = Client(shared.urls[0], shared.house.app_key())
    return {"macaryoshka": _macaryoshka(app), MAMIE: _mamie(app), "aborted": _aborted(app)}


@pytest.fixture
def exports(originals):
    return deepcopy(originals)


def verdict(export):
    try:
        verify(read_export(export if isinstance(export, bytes) else json.dumps(export).encode()))
    except (Differs, NotAnExport) as error:
        return f"{type(error).__name__}: {error}"
    return "verified"


def places(value):
    """Every (holder, key) inside it."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def first_step(export, holds):
    return next((n, step) for n, step in enumerate(export["steps"], 1) if holds(step))


def acts(kind):
    return lambda step: (step["command"] or {}).get("action", {}).get("type") == kind


def test_a_real_export_verifies(exports):
    assert {verdict(each) for each in exports.values()} == {"verified"}


def test_an_export_saved_again_with_other_spellings_verifies(exports):
    def elsewhere(found):
        return (
            datetime.fromisoformat(found[0]).astimezone(timezone(timedelta(hours=-5))).isoformat()
        )

    text = json.dumps(json.loads(json.dumps(exports[MAMIE]), parse_int=float), sort_keys=True)
    text, count = re.subn(r"\d{4}-[-\d]+T[:.\d]+Z", elsewhere, text)
    assert count and verdict(text.encode()) == "verified"
    late = text.replace("-05:00", "-06:00", 1)
    assert verdict(late.encode()).startswith("Differs: Step 1 differs at 'events[0].at'")


def mutated(export, chance):
    export = deepcopy(export)
    # Most of a file is events and cards, which would otherwise take nearly every mutation.
    commands = [step["command"] for step in export["steps"][1:]]
    inputs = [export["asked_options"], export["asked_seats"], export["sandbox"], export["deck"]]
    for _ in range(chance.choice([1, 1, 2, 4])):
        part = chance.choice([export, chance.choice(commands), *filter(None, inputs)])
        if not (found := list(places(part))):
            continue
        if chance.random() < 0.4:
            found = [(holder, key) for holder, key in found if holder is part]
        holder, key = chance.choice(found)
        donor, other = chance.choice(list(places(export)))
        match chance.randrange(5):
            case 0:
                del holder[key]
            case 1:
                holder[key] = deepcopy(donor[other])
            case 2 if isinstance(holder, list):
                holder.insert(key, deepcopy(chance.choice(holder)))
            case _:
                holder[key] = deepcopy(chance.choice(ODD))
    return export


@pytest.mark.parametrize("name", [*GAMES, "aborted"])
def test_any_mutation_ends_in_a_verdict(exports, name):
    verdicts = [verdict(mutated(exports[name], random.Random(seed))) for seed in range(200)]
    assert {"Differs", "NotAnExport"} <= {each.partition(":")[0] for each in verdicts}


@pytest.mark.parametrize("game", GAMES)
def test_any_command_at_any_step_ends_in_a_verdict(exports, game):
    commands = [step["command"] for each in exports.values() for step in each["steps"][1:]]
    commands = list({json.dumps(each): each for each in commands}.values())
    commands += [{"type": kind} for kind in ("start", "abort", "resolve")]
    commands += [{"type": kind, "seat": 1} for kind in ("vacate", "hint", "reissue", "erase")]
    commands += [{"type": "extend", "start": 0, "end": 2**47}]
    chance, export = random.Random(2), exports[game]
    for _ in range(200):
        kept = export["steps"][: chance.randint(1, len(export["steps"]))]
        added = {"at": kept[-1]["at"], "command": chance.choice(commands), "events": [{}]}
        told = verdict(export | {"steps": [*kept, added]})
        assert told.startswith(f"Differs: Step {len(kept) + 1} "), told


@SEEDED
@given(data=st.data())
def test_junk_in_any_field_ends_in_a_verdict(originals, data):
    export = originals[data.draw(st.sampled_from(GAMES))]
    field, junk = data.draw(st.sampled_from(sorted(export))), data.draw(JUNK)
    told = verdict(export | {field: junk})
    unchanged = json.dumps(junk) == json.dumps(export[field])
    # The id is only a label, and a table of people never opens the bots' bank.
    # An empty sandbox scripts nothing, so it replays as one that only gave the seed.
    is_harmless = field in ("id", "has_bank") or (field, junk) == ("sandbox", {})
    assert told != "verified" or unchanged or is_harmless


@SEEDED
@given(junk=st.binary() | JUNK.map(lambda value: json.dumps(value).encode()))
def test_junk_is_not_an_export(junk):
    assert verdict(junk).startswith("NotAnExport")


def test_a_file_cut_short_or_with_a_byte_changed_ends_in_a_verdict(exports):
    whole, chance = json.dumps(exports["aborted"]).encode(), random.Random(3)
    for at in chance.sample(range(len(whole)), 100):
        assert verdict(whole[:at]).startswith("NotAnExport")
        assert verdict(whole[:at] + chance.randbytes(1) + whole[at + 1 :])


@pytest.mark.parametrize("depth", [500, 900, 950, 990, 100_000])
def test_deep_nesting_ends_in_a_verdict(exports, depth):
    text = json.dumps(exports["aborted"] | {"state": "?"})
    assert verdict(text.replace('"?"', "[" * depth + "]" * depth).encode()) != "verified"


def test_a_deadline_past_the_end_of_the_calendar_ends_in_a_verdict(exports):
    export = exports["aborted"]
    export["steps"].pop()
    for step in export["steps"]:
        for stamped in (step, *step["events"]):
            stamped["at"] = "9999-12-31T23:59:59.999Z"
    assert verdict(export).startswith("Differs")


def test_a_tampered_draw_fails_at_its_step(exports):
    export = exports["macaryoshka"]
    number, step = first_step(export, acts("draw"))
    (drawn,) = step["events"][0]["colours"]
    step["events"][0]["colours"] = [other := "mint" if drawn == "pink" else "pink"]
    assert verdict(export) == (
        f"Differs: Step {number} differs at 'events[0].colours[0]': "
        f'the file has "{other}", and the replay gives "{drawn}".'
    )


def test_a_tampered_letter_fails_at_its_step(exports):
    number, step = first_step(exports["aborted"], acts("start_round"))
    step["events"][0]["letter"] = "Ω"
    assert f"Step {number} differs at 'events[0].letter'" in verdict(exports["aborted"])


def test_an_action_out_of_turn_is_not_allowed(exports):
    number, step = first_step(exports["macaryoshka"], acts("place"))
    step["command"]["seat"] ^= 1
    assert verdict(exports["macaryoshka"]).startswith(f"Differs: Step {number} is not allowed")


@pytest.mark.parametrize("forged", ["command", "events"])
def test_a_tampered_ballot_fails_at_its_step(exports, forged):
    number, step = first_step(exports[MAMIE], acts("vote"))
    (step["command"]["action"] if forged == "command" else step["events"][0])["accept"] = False
    assert f"Step {number} differs at 'events[0].accept'" in verdict(exports[MAMIE])


def test_true_does_not_pass_for_1(exports):
    number, step = first_step(exports[MAMIE], acts("vote"))
    step["events"][0]["accept"] = 1
    assert f"Step {number} differs" in verdict(exports[MAMIE])


@pytest.mark.parametrize("game", GAMES)
def test_a_tampered_result_fails_at_the_ending_or_at_the_last_step(exports, game):
    export = exports[game]
    export["result"]["winners"] = forged = [export["result"]["winners"][0] ^ 1]
    assert verdict(export).startswith("Differs: The ending differs at 'result.winners[0]'")
    export["steps"][-1]["events"][-1]["result"]["winners"] = forged
    assert verdict(export).startswith(f"Differs: Step {len(export['steps'])} differs")


@pytest.mark.parametrize("game", GAMES)
def test_a_step_left_out_is_missed(exports, game):
    steps = exports[game]["steps"]
    for gone in range(1, len(steps), 7):
        told = verdict(exports[game] | {"steps": steps[:gone] + steps[gone + 1 :]})
        assert told.startswith((f"Differs: Step {gone + 1} ", "Differs: The ending")), told


def test_a_tampered_seed_fails_wherever_the_forger_stops(exports):
    export = exports["macaryoshka"]
    export["seed"] = export["sandbox"]["seed"] = "forged"
    assert verdict(export).startswith("Differs: The seed's hash differs")
    export["seed_hash"] = seed_hash("forged")
    assert verdict(export).startswith("Differs: Step 1 differs at 'events[0].seed_hash'")
    export["steps"][0]["events"][0]["seed_hash"] = export["seed_hash"]
    assert " differs at 'events[0].colours[0]'" in verdict(export)


def test_the_command_exits_with_0_1_or_2(exports, tmp_path):
    def run(*arguments, given=None):
        text = None if given is None else json.dumps(given)
        command = [PARLOUR, "verify", *arguments]
        ran = subprocess.run(command, input=text, capture_output=True, text=True, cwd=tmp_path)
        return ran.returncode, (ran.stdout + ran.stderr).split()[0]

    export = exports[MAMIE]
    (tmp_path / "match.json").write_text(json.dumps(export, indent=2), "utf-16")
    assert run("match.json", "--seed-hash", export["seed_hash"].upper()) == (0, "Verified:")
    assert run("match.json", "--seed-hash", "0" * 64) == (1, "Not")
    assert run("-", given=export | {"result": None}) == (1, "Not")
    assert run("-", given={"code": "not_found", "detail": "\x1b[2J"}) == (2, "This")
    assert run("missing.json") == (2, "Usage:")
