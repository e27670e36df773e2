import subprocess
import sys
from pathlib import Path

from tests.support.servers import environment

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*command, **settings):
    env = environment(**settings)
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_curl_plays_macaryoshka_against_a_bot_to_the_end(api):
    said = run(EXAMPLES / "macaryoshka.sh", url=api.url)
    assert said.count("Ada: {") > 10
    assert "winner" in said


def test_curl_replays_the_example_slate_to_11_points_and_goes_on_to_the_tiebreak(api):
    said = run(EXAMPLES / "mamie-moule-maki.sh", url=api.url)
    assert "Points: [11,2,1]" in said
    assert '"winners":[0],"reason":"creativity"' in said


def test_curl_runs_a_tournament_of_bots_to_its_standings(api):
    said = run(EXAMPLES / "tournament.sh", url=api.url)
    assert "finished, round 3 of 3" in said
    assert "Buchholz" in said and "Medium bot 5" in said


def test_the_backend_invites_plays_reminds_and_rematches_from_its_webhooks(app):
    said = run(sys.executable, EXAMPLES / "backend.py", url=app.url, key=app.token)
    assert said.count("Ada (u-17) in the kitchen: your turn, until 2") > 5
    for once_a_match in ("Ada invites you", "Bo (u-18) in the kitchen: your time is", " wins: "):
        assert said.count(once_a_match) >= 2
    assert app.get("/v1/webhooks").json() == {"webhooks": []}
