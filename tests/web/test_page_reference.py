"""The API's reference, at /docs."""

from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_the_reference_fits_a_phone_and_sends_the_credential_that_a_route_wants(visitor, app):
    match = app.create()
    reader = visitor(size=PHONE).open("/docs/")
    reader.page.get_by_role("button", name="Authorize", exact=True).click()
    for scheme, credential in (("seatToken", match.tokens[1]), ("appKey", app.token)):
        form = reader.find(".auth-container", has_text=scheme)
        form.get_by_role("textbox").fill(credential)
        form.locator("button[type=submit]").click()
    reader.find(".close-modal").click()

    def sent(operation, **fields):
        block = reader.find(f".opblock[id$='-{operation}']")
        if block.locator(".execute").count() == 0:
            block.locator(".opblock-summary-control").click()
            block.get_by_role("button", name="Try it out").click()
        for name, value in fields.items():
            block.locator(f"[data-param-name='{name}'] input").fill(value)
        with reader.page.expect_request("**/v1/matches**") as asked:
            block.locator(".execute").click()
        expect(block.locator(".live-responses-table")).to_be_visible()
        return asked.value.headers["authorization"].removeprefix("Bearer ")

    assert sent("get_match", match_id=match.id) == match.tokens[1]
    assert sent("get_match", **{"Parlour-Seat": "0"}) == app.token
    assert sent("list_matches") == app.token
    assert reader.fits
    assert f"{reader.url}/openapi.json" in reader.requests
