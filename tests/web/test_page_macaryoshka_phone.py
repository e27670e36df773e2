"""Macaryoshka under a finger: small screens, double taps and a poor connection."""

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.macaryoshka_page import from_vector, tap

SIZES = [(390, 720), (375, 553), (360, 640), (320, 568)]
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".play *")]
    .filter((node) => node.textContent)
    .map((node) => parseFloat(getComputedStyle(node).fontSize)))"""
# As a phone that does not count taps reports one, at a time that a slow machine cannot stretch.
TAP = """([clientX, clientY, time]) => {
    const button = document.elementFromPoint(clientX, clientY).closest("button");
    const where = { clientX, clientY, bubbles: true, cancelable: true };
    const touch = new PointerEvent("pointerdown", { ...where, pointerType: "touch" });
    button.dispatchEvent(Object.defineProperty(touch, "timeStamp", { value: time }));
    button.dispatchEvent(new MouseEvent("click", { ...where, detail: 1 }));
    return button.textContent;
}"""
CUT_SHORT = "all => all.filter((name) => name.scrollWidth > name.clientWidth).length"


def check_at_every_size(player, *selectors):
    for width, height in SIZES:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate("scrollTo(0, 0)")
        for selector in (".prompt", ".board", *selectors):
            expect(player.find(selector)).to_be_in_viewport(ratio=0.99)
        assert player.fits
        assert player.page.evaluate(SMALLEST_TEXT) >= 12
        assert player.find(".nameplate bdi").evaluate_all(CUT_SHORT) == 0
        assert player.area("A1").bounding_box()["width"] >= 44


def test_all_that_a_turn_needs_is_on_every_phones_screen(visitor, api):
    seats = [{"name": name} for name in ("Madeleine", "Jean-Baptiste", "Marie-Thérèse")]
    match = api.create(seats=seats, options={"mode": "yami"}, sandbox={"seed": "page"})
    ada = visitor(size=SMALL_PHONE).sit(match, 0)
    expect(ada.find(".scoreboard tbody tr").first.locator("td")).to_have_text(
        ["0 of 2", "6 left", "3 left"]
    )
    check_at_every_size(ada, ".scoreboard", ".tray")
    ada.press("Draw")
    expect(ada.find(".pieces")).to_have_accessible_name("Drawn")
    ada.press("Hint")
    expect(ada.find(".hint button")).to_have_count(3)
    check_at_every_size(ada, ".pieces", ".hint")
    ada.check_accessibility()


def test_the_longest_choice_of_nests_is_on_screen_with_a_warning(visitor, api):
    match, (placing, _) = from_vector(api, "mediums 2-1-1 grow (1)")
    ada = visitor(size=SMALL_PHONE).sit(match, 0)
    tap(ada, placing["action"])
    expect(ada.find(".nest")).to_have_count(5)
    check_at_every_size(ada, ".tray")
    ada.check_accessibility()


def test_the_second_half_of_a_double_tap_on_a_nest_does_not_draw(visitor, api):
    draws = ["pink", "mint", "lemon", "pink"]
    match = api.create(options={"hints": False}, sandbox={"draws": draws})
    for seat, colour in ((0, "pink"), (1, "mint"), (0, "lemon"), (1, "pink")):
        match.act(seat, "draw")
        match.act(seat, "place", colour=colour, area="C2")
    basile = visitor(size=SMALL_PHONE).sit(match, 1)
    nest = basile.find(".nest").last.bounding_box()
    point = [nest["x"] + nest["width"] - 24, nest["y"] + 24]
    assert basile.page.evaluate(TAP, [*point, 0]) == "mint and lemon"
    basile.is_told("Waiting for Player 0")
    version = match.act(0, "place", colour="pink", area="A1")["version"]
    basile.has_seen(version)
    assert basile.page.evaluate(TAP, [*point, 200]) == "Draw"

    basile.area("D4").click()
    basile.is_told("Waiting for Player 0")
    assert [event["type"] for event in match.events(after=version)] == ["placed"]


def test_a_move_made_offline_is_shown_and_gives_way_to_a_newer_one(visitor, api):
    match = api.create(sandbox={"seed": "page"})
    ada = visitor(size=SMALL_PHONE)
    ada.page.clock.install()
    ada.sit(match, 0).is_told("Your turn")
    # With its timers stopped, no retry gives up, and only reconnecting can send the move.
    ada.stop_timers()
    ada.set_offline(True)
    for area in ("A1", "D4"):
        with ada.page.expect_event("requestfailed", lambda sent: sent.url.endswith("/actions")):
            ada.area(area).click()
        ada.is_told("No connection")
        expect(ada.find(".prompt")).to_contain_text(f"Not sent yet: Place pink on {area}.")
        expect(ada.find(".area:has(.sending)")).to_have_attribute("data-area", area)

    ada.set_offline(False)
    ada.is_told("Waiting for Player 1")
    assert list(match.view()["state"]["smalls"]) == ["D4"]
