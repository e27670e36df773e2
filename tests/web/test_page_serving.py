"""The page's files, its policy, its two languages, and the API's reference."""

import re
from importlib.resources import files

import pytest
import requests
from playwright.sync_api import expect

from service.games.macaryoshka.ending import Reason as MacaryoshkaReason
from service.games.mamie.state import Grounds, Note, Reason
from service.matches.engine.record import AbortReason
from tests.support.browser import PHONE

WEB = files("service") / "web"


def phrases(visitor):
    return visitor.open().page.evaluate("""async () => {
        const { en, fr } = (await import("/assets/words/words.js")).LANGUAGES;
        return [en, fr];
    }""")


def test_the_page_is_served_with_a_policy_that_allows_only_its_own_files(shared):
    for path, kind in (("/", "text/html"), ("/assets/main.js", "text/javascript")):
        answer = requests.get(shared.urls[0] + path, timeout=60)
        assert answer.headers["Content-Type"] == f"{kind}; charset=utf-8"
        policy = dict(
            p.split(" ", 1) for p in answer.headers["Content-Security-Policy"].split("; ")
        )
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'", "'script'"}
        again = requests.get(answer.url, headers={"If-None-Match": answer.headers["ETag"]})
        assert again.status_code == 304


@pytest.mark.parametrize("name", ["missing.js", "words", "..%2Fsettings.py", "%00"])
def test_only_the_pages_files_are_served(shared, name):
    answer = requests.get(f"{shared.urls[0]}/assets/{name}", timeout=60)
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_the_browser_refuses_to_parse_text_as_html(visitor):
    ada = visitor().open()
    attempt = (
        "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
    )
    assert ada.page.evaluate(attempt) == "TypeError"
    expect(ada.button("Play")).to_be_visible()
    assert ada.faults, "A breach must be noticed, or the other tests' silence means nothing."
    ada.faults.clear()


def test_every_phrase_and_code_is_in_both_languages_with_the_same_blanks(visitor):
    english, french = phrases(visitor())

    def blanks(language):
        return {key: set(re.findall(r"\{\w+\}", str(phrase))) for key, phrase in language.items()}

    assert blanks(english) == blanks(french)
    source = "".join(path.read_text() for path in WEB.rglob("*.js"))
    used = {
        *re.findall(r'\bt\("([\w.-]+)"', source),
        *(f"reason.{code}" for code in (*Reason.__args__, *MacaryoshkaReason.__args__)),
        *(f"grounds.{code}" for code in (*Grounds.__args__, *Note.__args__)),
        *(f"aborted.{code}" for code in AbortReason.__args__),
    }
    assert used - english.keys() == {"grounds.unchallenged"}


def test_the_language_is_the_browsers_until_another_is_chosen(visitor):
    chloe = visitor(locale="fr-CA", size=PHONE).open()
    chloe.field("Votre nom").fill("Chloé")
    expect(chloe.find("footer")).to_contain_text("Parlour est un arbitre non officiel")
    assert chloe.fits
    chloe.check_accessibility()

    chloe.press("English")
    expect(chloe.field("Your name")).to_have_value("Chloé")
    chloe.page.reload()
    expect(chloe.find("html")).to_have_attribute("lang", "en")
    expect(chloe.find("footer")).to_contain_text("their authors’ work. Parlour is an unofficial")
