"""openapi-generator's clients, made by the commands of docs/clients.md, cover every operation."""

import json
import re
import shutil
import sys
from contextlib import suppress
from datetime import datetime
from importlib.resources import files
from pathlib import Path

import pytest

from service.launcher import conda
from tests.contract.breaks import operations
from tests.contract.page import blocks, shell
from tests.support.client import MAMIE, Client, Match, ok
from tests.support.provision import debian_jar, jdk_folder, node_folder
from tests.support.word_tables import hand_in, pass_through, writing

HERE, TOOLS = Path(__file__).parent, Path(sys.executable).parent
GENERATOR = files("openapi_generator_cli") / "openapi-generator.jar"
QUICK_JVM = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8"}
APIS = {
    "go": "api_*.go",
    "typescript": "apis/*",
    "java": "src/main/**/api/*",
    "kotlin": "src/main/**/apis/*",
    "swift": "Sources/**/APIs/*",
    "dart": "lib/**/api/*",
}
MAPS = ("smalls", "mediums", "larges", "hands", "bag", "answers", "changes", "metadata", "errors")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client(shared):
    return Client(shared.urls[0], shared.house.app_key())


@pytest.fixture(scope="module")
def folder(client, cases, tmp_path_factory):
    made = shutil.copytree(HERE / "generated", tmp_path_factory.mktemp("generated") / "client")
    shell(blocks("openapi-generator", client.url)[0], made, TOOLS, jdk_folder(), **QUICK_JVM)
    (made / "cases.tsv").write_text("".join(f"{n}\t{json.dumps(v)}\n" for n, v, _ in cases))
    return made


def from_a_later_release(value):
    """The value with a new field in each of its objects."""
    if isinstance(value, dict):
        inner = {k: v if k in MAPS else from_a_later_release(v) for k, v in value.items()}
        return inner | {"later": {"a": [1]}}
    return [from_a_later_release(each) for each in value] if isinstance(value, list) else value


def whole_matches(client):
    board = client.create(seats=3, options={"mode": "yume"}, sandbox={"seed": "generated"})
    board.play_out()
    words = writing(client)
    hand_in(words, {0: ["Maki", "A mole"], 1: ["Moule", "Big mess"], 2: ["Moto"]})
    words.act(1, "challenge", entry="r1c1e1", text="No.")
    words.act(0, "defend", entry="r1c1e1", text="Yes.")
    words.act(2, "vote", entry="r1c1e1", accept=False)
    yield "Match", words.view(1)
    words.advance(30)
    pass_through(words)
    words.advance(3000)
    client.post(f"{words.path}/abort")
    for match in (board, words):
        yield "Match", match.view(0)
        yield "EventPage", ok(client.get(f"{match.path}/events"))
        yield "Export", match.export()


@pytest.fixture(scope="module")
def cases(client):
    """Each is a schema's name, what to read as it, and what must survive the reading."""
    real = list(whole_matches(client))
    for name, operation in operations(client.contract.document).items():
        holders = operation["responses"].values() if " /" in name else [operation["requestBody"]]
        for media, content in (each for h in holders for each in h.get("content", {}).items()):
            if media.endswith("json"):
                schema = content["schema"]["$ref"].rpartition("/")[2]
                real += [(schema, each["value"]) for each in content.get("examples", {}).values()]
    page, problem = (next(v for n, v in real if n == name) for name in ("EventPage", "Problem"))
    new_event = {
        "type": "waved",
        "id": 1,
        "at": page["events"][0]["at"],
        "waiting_for": [],
        "to": 1,
    }
    return [
        *((name, value, value) for name, value in real),
        *((name, from_a_later_release(value), value) for name, value in real),
        ("Problem", *[problem | {"code": "archived"}] * 2),
        ("EventPage", page | {"events": [new_event, *page["events"]]}, page),
    ]


def comparable(value):
    """Without what is empty or from a later release, and with times as moments."""
    if isinstance(value, dict):
        inner = {name: comparable(each) for name, each in value.items() if name != "later"}
        return {name: each for name, each in inner.items() if each not in (None, [], {})}
    if isinstance(value, list):
        return [comparable(v) for v in value if not (isinstance(v, dict) and "waved" in v.values())]
    with suppress(TypeError, ValueError):
        return datetime.fromisoformat(value)
    return value


def check_read(said, cases):
    written = [json.loads(line) for line in said.splitlines() if line.startswith("{")]
    assert len(written) == len(cases) > 100
    for (name, _, expected), value in zip(cases, written, strict=True):
        assert comparable(value) == comparable(expected), name


def check_played(said, client):
    ended = [line.split() for line in said.splitlines()]
    exports = [Match(client, {"id": match_id}).verified() for match_id, _ in ended]
    assert [(e["game"], e["status"], str(e["result"]["ranks"][0])) for e in exports] == [
        (game, "finished", rank)
        for game, (_, rank) in zip(("macaryoshka", MAMIE), ended, strict=True)
    ]
    assert "ello" in exports[1]["state"]["rounds"][0]["slates"][0][0]


@pytest.mark.parametrize("language", APIS)
def test_every_operation_is_kept(folder, client, language):
    source = "".join(file.read_text() for file in (folder / language).glob(APIS[language])).lower()
    for name, operation in operations(client.contract.document).items():
        call = operation["operationId"].replace("_", "")
        assert re.search(rf"\b{call}\(", source) or " /" not in name, name


@pytest.mark.parametrize("language", ["kotlin", "dart"])
def test_the_contract_with_its_unions_generates_too(client, language, tmp_path):
    command = f"openapi-generator-cli generate -g {language} -i {client.url}/openapi.json"
    shell(command, tmp_path, TOOLS, jdk_folder(), **QUICK_JVM)
    sources = (file.read_text() for file in tmp_path.rglob("[Ww]ebhooks*pi.*"))
    assert any("createWebhook(" in source for source in sources)


def test_go_plays_both_games_and_reads_every_answer(folder, client, cases):
    go = conda.provide("go", "go-nocgo>=1.22", "go").parent
    (folder / "go.mod").write_text("module client\n\ngo 1.22\n")
    made = "".join(f'case "{n}": return &parlour.{n}{{}}\n' for n in {name for name, *_ in cases})
    (folder / "types.go").write_text(
        f'package main\nimport "client/go"\nfunc newValue(n string) any {{\nswitch n {{\n{made}}}\n'
        "panic(n)\n}\n"
    )
    offline = {
        "GOPROXY": "off",
        "GOTOOLCHAIN": "local",
        "CGO_ENABLED": "0",
        "GOFLAGS": "-buildvcs=false",
    }
    check_read(shell("go run read.go types.go", folder, go, **offline), cases)
    where = {"URL": client.url, "APP_KEY": client.token}
    check_played(shell("go run play.go", folder, go, **offline, **where), client)


def test_typescript_plays_both_games_and_reads_every_answer(folder, client, cases):
    build = "npx tsc --strict --module nodenext --target es2022 --outDir built play.ts"
    shell(f"npm install --prefix . typescript@5.9.3; {build}", folder, node_folder())
    check_read(shell("node read.cjs", folder, node_folder()), cases)
    where = {"URL": client.url, "APP_KEY": client.token}
    check_played(shell("node built/play.js", folder, node_folder(), **where), client)


def library(name, package):
    return debian_jar(name, package) or pytest.skip(f"It needs Debian's {package}.")


def test_javas_models_compile_and_read_every_answer(folder, cases):
    """Jackson comes with the generator, which is made with it."""
    path = f"jvm:{GENERATOR}:{library('jakarta-annotation-api', 'libjakarta-annotation-api-java')}"
    sources = "$(find java/src/main -name '*.java' -not -path '*/api/*') ReadJava.java"
    script = f"javac -proc:none -d jvm -cp {path} {sources}; java -cp {path} ReadJava"
    check_read(shell(script, folder, jdk_folder(), **QUICK_JVM), cases)


def test_kotlins_models_compile_and_read_every_answer(folder, cases):
    gson = library("gson", "libgoogle-gson-java")
    home = conda.provide("kotlin", "kotlin>=2", "kotlinc").parents[1] / "libexec/kotlin"
    models = "kotlin/src/main/kotlin/org/openapitools/client/models"
    script = f"kotlinc -nowarn -cp {gson} -d kvm {models} Read.kt; kotlin -cp kvm:{gson} ReadKt"
    check_read(shell(script, folder, home / "bin", jdk_folder(), **QUICK_JVM), cases)
