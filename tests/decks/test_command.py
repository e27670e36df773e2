import json
import subprocess
import sys

import msgspec
from click.testing import CliRunner

from service.commands.deck import deck
from tests.decks.samples import TEXTS, errors, lines, read

OPTIONS = ["--name", "Soirée", "--language", "fr", "--letters", "ABC"]


def check(content, *options, charset="utf-8"):
    arguments = ["check", "-", *OPTIONS, *options]
    return CliRunner(charset=charset).invoke(deck, arguments, input=content.encode())


def test_a_good_file_is_summed_up_with_its_notices(tmp_path):
    file = tmp_path / "soirée.txt"
    file.write_bytes(lines().encode("cp1252"))
    result = CliRunner().invoke(deck, ["check", str(file), *OPTIONS])
    assert result.exit_code == 0
    assert 'Accepted "Soirée": 2 cards; language fr; letters ABC' in result.stdout
    assert "Windows-1252" in result.stdout


def test_a_bad_file_exits_with_1_and_its_errors():
    content = lines([*TEXTS[:8], "x" * 201])
    result = check(content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"row 9: {errors(content)['row 9']}" in result.stderr


def test_json_output_is_the_readers_verdict():
    reading = read(lines())
    verdict = json.loads(check(lines(), "--json").stdout)
    assert msgspec.convert(verdict["deck"], type(reading.deck)) == reading.deck
    assert (verdict["ok"], verdict["notices"]) == (True, list(reading.notices))
    refused = check(lines([*TEXTS[:8], "x" * 201]), "--json")
    assert (refused.exit_code, list(json.loads(refused.stdout)["errors"])) == (1, ["row 9"])


def test_a_console_that_lacks_the_script_still_gets_the_verdict():
    result = check(lines(), "--name", "Вечер", charset="cp1252")
    assert result.exit_code == 0
    assert "Вечер".encode() in result.stdout_bytes


def test_help_does_not_load_the_reader():
    code = "import sys, service.commands.deck; print('service.games.decks.reader' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
