"""What is typed on a slate, through outages."""

import re

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.word_page import line, table

NO_ACTIONS = """{
    const send = fetch;
    fetch = (url, init) => url.endsWith("/actions") ? Promise.reject() : send(url, init);
}"""


def test_the_first_attempt_after_an_outage_carries_every_answer_and_waits_for_no_other(
    visitor, api
):
    match = table(api)
    match.act(0, "start_round")
    ada = visitor(size=SMALL_PHONE)
    ada.page.clock.install()
    expect(line(ada.sit(match, 0), 1)).to_be_focused()
    expect(ada.button("I’m done")).to_be_in_viewport(ratio=1)
    # With its timers stopped, the page can be saved only by what it does on reconnecting.
    ada.stop_timers()

    ada.set_offline(True)
    for category, answer in enumerate(("Moth", "Melon", "Mud"), 1):
        line(ada, category).fill(answer)
    expect(ada.find(".saved")).to_have_text("No connection: 3 answers are not saved yet")
    expect(ada.find(".saved")).to_be_in_viewport(ratio=1)
    ada.set_offline(False)
    expect(ada.find(".saved")).to_have_text("Draft saved")
    assert match.view(0)["state"]["slate"][:3] == ["Moth", "Melon", "Mud"]

    def leave_hanging_unless_it_has_both(route):
        if "Mint" in route.request.post_data:
            route.continue_()

    ada.page.route("**/actions", leave_hanging_unless_it_has_both)
    line(ada, 4).fill("Mop")
    with ada.page.expect_request("**/actions"):
        ada.page.clock.run_for(500)
    line(ada, 5).fill("Mint")
    ada.page.clock.run_for(500)
    expect(ada.find(".saved")).to_have_text("Draft saved")
    assert match.view(0)["state"]["slate"][3:5] == ["Mop", "Mint"]


def test_a_draft_that_could_not_be_sent_survives_a_reload_and_a_closed_tab(visitor, api):
    match = table(api)
    match.act(0, "start_round")
    match.act(0, "write", answers={"1": "Moth", "2": "Mud"}, sequence=40)
    ada = visitor()
    other_tab = ada.context.new_page()
    # Not a route, which misses what a page sends as it closes.
    ada.page.add_init_script(NO_ACTIONS)
    line(ada.sit(match, 0), 2).fill("Melon")
    expect(ada.find(".saved")).to_have_text("No connection: 1 answer is not saved yet")
    ada.page.reload()
    expect(line(ada, 2)).to_have_value("Melon")

    ada.page.close()
    ada.page = other_tab
    ada.page.route("**/actions", lambda route: route.abort())
    ada.open(f"/#/match/{match.id}")
    expect(line(ada, 1)).to_have_value("Moth")
    expect(line(ada, 2)).to_have_value("Melon")
    ada.press("I’m done")
    assert match.view(0)["state"]["slate"][1] == "Mud"

    ada.page.unroute("**/actions")
    state = match.until(lambda view: view["state"]["locked"], 0)["state"]
    assert state["slate"][:2] == ["Moth", "Melon"]


def test_answers_that_miss_the_deadline_are_named(visitor, api):
    match = table(api)
    match.act(0, "start_round")
    match.act(0, "write", answers={"1": "Moth"})
    ada = visitor(size=SMALL_PHONE)
    ada.page.clock.install()
    expect(line(ada.sit(match, 0), 1)).to_have_value("Moth")
    ada.set_offline(True)
    line(ada, 2).fill("Melon")
    line(ada, 8).fill("Mud")
    ada.page.clock.fast_forward("10:01")
    expect(ada.find(".saved")).to_have_text("Time is up. Not saved: Melon and Mud")
    ada.check_accessibility()

    match.advance(600)
    ada.set_offline(False)
    missed = ada.find(".missed")
    expect(missed).to_contain_text("These answers did not reach the table in time")
    expect(missed.locator("li")).to_have_text([re.compile("Melon.*2"), re.compile("Mud.*8")])
    expect(missed).to_be_in_viewport(ratio=1)
    missed.get_by_role("button").click()
    expect(missed).to_have_count(0)
