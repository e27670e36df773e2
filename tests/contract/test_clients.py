"""Clients that others' tools generate, by the very commands of docs/clients.md, really play."""

import importlib
import json
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from service.exports.verification import read_export, verify
from service.http.contract import examples
from tests.contract.page import blocks, shell
from tests.support.provision import node_folder
from tests.support.servers import eventually

HERE = Path(__file__).parent
EXAMPLES = json.loads(examples.FILE.read_text("utf-8"))
VICTORY = re.compile(r"Seat [01] wins: (two_larges|no_medium|no_small)\n")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def generated(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    install, _, generate = blocks("Python", shared.urls[0])[0].partition("\n")
    assert install == "pip install openapi-python-client"  # The `dev` extra has done that.
    shell(generate, folder, Path(sys.executable).parent)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder


@pytest.fixture
def python(generated, app):
    package = importlib.import_module("parlour_client")
    calls = {
        file.stem: importlib.import_module(f"parlour_client.api.{file.parent.name}.{file.stem}")
        for file in generated.glob("parlour_client/api/*/[a-z]*.py")
    }
    with package.AuthenticatedClient(app.url, app.token, raise_on_unexpected_status=True) as client:
        yield SimpleNamespace(
            models=importlib.import_module("parlour_client.models"),
            client=client,
            operations=calls,
            call=lambda name, *path, **more: calls[name].sync(*path, client=client, **more),
        )


def played_out(python, order, choose):
    """The last view, once every event has been read as its own class and the export verified."""
    match = python.call("create_match", body=order)

    def step():
        view = python.call("get_match", match.id)
        for seat in view.waiting_for[:1]:
            own = python.call("get_match", match.id, parlour_seat=seat)
            moved = python.call("take_action", match.id, parlour_seat=seat, body=choose(own))
            assert moved.version > own.version
        return view.status == python.models.MatchStatus.FINISHED and view

    view = eventually(step, seconds=300, pause=0)
    export = python.call("export_match", match.id)
    verify(read_export(json.dumps(export.to_dict()).encode()))
    steps = export.steps
    for event in (*python.call("list_events", match.id).events, *(s.command for s in steps[1:])):
        assert type(event).__name__.lower().startswith(event.type_.replace("_", "")), event
    return view


def test_the_python_client_has_every_operation(python, api):
    paths = api.contract.document["paths"].values()
    named = {op["operationId"] for path in paths for key, op in path.items() if key != "parameters"}
    assert set(python.operations) == named


def test_the_python_client_plays_macaryoshka_to_the_end(python):
    models = python.models
    order = models.MacaryoshkaNewMatch(
        seats=[models.PersonSeat(name) for name in ("Ada", "Bo", "Cy")],
        options=models.MacaryoshkaOptionsInput(mode=models.MacaryoshkaMode.YUME, first=1),
        sandbox=models.MacaryoshkaSandboxInput(seed="typed"),
    )
    view = played_out(python, order, lambda view: view.legal_actions[0])
    assert isinstance(view.result, models.MacaryoshkaResult)
    assert (len(view.result.winners), view.options.first) == (1, 1)
    assert view.state.phase == models.MacaryoshkaStatePhase.OVER


def test_the_python_client_plays_mamie_moule_maki_to_the_end(python):
    models = python.models
    slates = [["Mallet", "Mango", *[None] * 6], ["Magnet", *[None] * 7], ["Moth", *[None] * 7]]

    def choose(view):
        offered = {type(action): action for action in view.legal_actions}
        if view.state.phase == "inspiration" and not any(view.state.slate):
            return models.WriteAction(answers=slates[view.you])
        if view.you == 1 and view.state.category == 2 and models.ChallengeAction in offered:
            return offered[models.ChallengeAction]
        if models.DefendAction in offered and not view.state.votes[0].defences:
            return models.DefendAction(entry=view.state.votes[0].entry, text="It is one.")
        if models.VoteAction in offered and view.state.votes[0].your_ballot is None:
            return models.VoteAction(entry=view.state.votes[0].entry, accept=True)
        closing = (models.StartRoundAction, models.LockAction, models.PassAction)
        return next(offered[kind] for kind in closing if kind in offered)

    order = models.MamieNewMatch(
        seats=[models.PersonSeat(name) for name in ("Ada", "Bo", "Cy")],
        options=models.MamieOptionsInput(rounds=1),
        sandbox=models.MamieSandboxInput(letters="M", clock=models.MamieSandboxInputClock.MANUAL),
    )
    view = played_out(python, order, choose)
    assert (view.result.winners, view.result.reason) == ([0], models.MamieReason.MOST_ROUNDS)
    assert view.state.rounds[0].verdicts[-1].reason == models.MamieGrounds.CHALLENGE_FAILED


def test_the_python_client_reads_every_example(python):
    for operation, named in EXAMPLES.items():
        for example in named.values():
            if example.get("media", "").endswith("json"):
                read = answered(python, operation, example["answer"], example["status"])
                assert not type(read).__name__.startswith("Unknown")
                assert read.to_dict().keys() == example["answer"].keys()


def answered(python, operation, body, status=200):
    response = httpx.Response(status, json=body)
    return python.operations[operation]._parse_response(client=python.client, response=response)


def test_the_python_client_survives_a_later_release(python):
    models, view = python.models, EXAMPLES["get_match"]["macaryoshka"]["answer"]
    grown = view | {"chat": [], "options": view["options"] | {"undo": True}}
    grown["legal_actions"] = [action | {"turn": 3} for action in view["legal_actions"]]
    assert isinstance(answered(python, "get_match", grown), models.MacaryoshkaMatch)

    other = answered(python, "get_match", view | {"game": "noughts", "state": {"grid": []}})
    assert (type(other), other.game, other["state"]) == (
        models.UnknownMatch,
        "noughts",
        {"grid": []},
    )

    page = EXAMPLES["list_events"]["macaryoshka"]["answer"]
    events = [page["events"][0], page["events"][1] | {"type": "chatted"}]
    read = answered(python, "list_events", page | {"events": events}).events
    assert [type(each) for each in read] == [models.MatchCreatedEvent, models.UnknownEvent]

    problem = EXAMPLES["get_match"]["not_found"]["answer"] | {"code": "archived"}
    assert answered(python, "get_match", problem, 404).code == "archived"


def test_the_python_program_on_the_page_wins_or_loses(generated, app):
    _, program, run = blocks("Python", app.url)
    (generated / "play.py").write_text(program)
    assert VICTORY.fullmatch(shell(run, generated, Path(sys.executable).parent, APP_KEY=app.token))


def test_typescript_narrows_its_unions_and_the_program_on_the_page_plays(api, tmp_path):
    shutil.copytree(HERE / "typescript", tmp_path, dirs_exist_ok=True)
    generate, program, run = blocks("TypeScript", api.url)
    (tmp_path / "play.mts").write_text(program)

    told = shell(generate, tmp_path, node_folder()).partition("✨")[2]
    assert [line[0] for line in told.splitlines()[1:] if line] == ["🚀"], told
    pins = (
        json.loads((each / "package.json").read_text()) for each in (tmp_path, HERE / "typescript")
    )
    assert next(pins) == next(pins)

    both = run.replace("play.mts", "play.mts narrowing.mts")
    assert both != run
    assert VICTORY.fullmatch(shell(both, tmp_path, node_folder()))
