"""With PARLOUR_PUBLIC_URL, everything works under a path prefix."""

import pytest
import requests
from playwright.sync_api import expect

from service.settings import BadSetting, Settings
from tests.support.client import Client, ok, people
from tests.support.servers import PARLOUR, Process, environment, free_port

PUBLIC = "https://games.example/api/parlour"


def test_every_address_that_is_given_out_is_the_public_one(house):
    """This is what a proxy that strips the prefix would send."""
    app = Client(house.api(public_url=f"{PUBLIC}/").url, house.app_key())
    created = app.post("/v1/matches", {"game": "macaryoshka", "seats": people(2), "sandbox": {}})
    path = f"/v1/matches/{created.json()['id']}"
    assert created.headers["Location"] == PUBLIC + path
    assert (
        app.post(f"{path}/hints", seat=0).headers["Location"].startswith(f"{PUBLIC}{path}/hints/")
    )
    assert ok(app.post(f"{path}/tickets"), 201)["url"].startswith(f"{PUBLIC}{path}/events?")
    assert app.contract.document["servers"][0]["url"] == PUBLIC
    assert '"/api/parlour/openapi.json"' in app.get("/docs").text
    assert app.get("/v1/matches", token=None).status_code == 401


def test_the_page_and_the_reference_stay_under_the_prefix(house, visitor):
    port, _ = free_port(), house.redis()
    public = f"http://127.0.0.1:{port}/api/parlour"
    env = environment(**house.settings, port=port, public_url=public, open_mode=True)
    server = house.keep(Process([PARLOUR, "api"], house.folder / "log", env, house.folder))
    server.wait_until(lambda: requests.get(f"{public}/readyz", timeout=30).ok)
    match = Client(public).create(seats=[*people(1), {"open": True}])

    ada = visitor(public)
    ada.open(f"{public}/#/join/{match.created['join_code']}")
    ada.field("Your name").fill("Zoe")
    ada.field("Your name").press("Enter")
    ada.has_seen(3)
    ada.has_seen(match.act(0, "draw")["version"])
    ada.page.get_by_role("link", name="API").click()
    expect(ada.page.get_by_text("Create a match", exact=True)).to_be_visible()
    assert requests.get(public, timeout=30).url == f"{public}/"


@pytest.mark.parametrize("url", ["/parlour", "https://a.example/x?y", "https://a.example/a b"])
def test_a_public_url_must_be_plain(url):
    with pytest.raises(BadSetting, match="PARLOUR_PUBLIC_URL"):
        Settings.from_environment({"PARLOUR_PUBLIC_URL": url})
