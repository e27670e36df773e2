"""Real Chromium, and people who use the page in it."""

import json
import re
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.provision import axe_script, chromium_program

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 800}

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each window would spend most of a second building an address bar. This list replaces
    # Playwright's own, so it repeats the entries that bear on input and on the network.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled",
]
# Only there to end a test that hangs.
_PATIENCE_MS = 60_000
# Without `preload`, axe fetches nothing, so the content security policy has nothing to refuse.
AXE_VIOLATIONS = """async () => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


@contextmanager
def chromium():
    program = chromium_program()
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield browser
        browser.close()


class Visitor:
    """One person's browser. `faults` gathers what no page may do, whatever the test is about."""

    def __init__(self, browser, url, size=DESKTOP, **settings):
        self.url, self.faults, self.requests = url, [], []
        settings = {"locale": "en-GB", "reduced_motion": "reduce"} | settings
        self.context = browser.new_context(base_url=url, viewport=size, **settings)
        self.context.set_default_timeout(_PATIENCE_MS)
        self.context.on("request", self._note_request)
        self.context.on("console", self._note_message)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.page = self.context.new_page()

    def _note_request(self, request):
        self.requests.append(request.url)
        if not request.url.startswith((f"{self.url}/", "data:")):
            self.faults.append(f"A request to another host: {request.url}")

    def _note_message(self, message):
        """A breach of the content security policy is an error here, and so is any refusal."""
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def open(self, address="/"):
        self.page.goto(address)
        return self

    def sit(self, match, seat):
        """Take up a seat of a match that was made through the API, such as a sandbox."""
        held = {name: match.created[name] for name in ("id", "game", "created_at")}
        seats = json.dumps([held | {"token": match.tokens[seat]}])
        self.context.add_init_script(f"localStorage['parlour.seats'] ??= {json.dumps(seats)}")
        return self.open(f"/#/match/{match.id}")

    def find(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """Like a person, it waits for the page to have finished with the last thing."""
        expect(self.find("[aria-busy=true]")).to_have_count(0)
        self.button(name).click()

    def field(self, label):
        return self.page.get_by_label(re.compile(f"^{re.escape(label)}"))

    def area(self, name):
        return self.find(f"[data-area={name}]")

    def is_told(self, text):
        expect(self.find(".prompt h2")).to_have_text(text)

    def has_seen(self, version):
        expect(self.find(f".match[data-version='{version}'][aria-busy=false]")).to_be_visible()

    def check_accessibility(self):
        """Fail if axe-core finds a fault in the screen as it is now, light or dark."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(axe_script().read_text())
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            found = self.page.evaluate(AXE_VIOLATIONS)
            assert not found, f"In the {scheme} scheme:\n" + "\n".join(found)

    @property
    def match_id(self):
        expect(self.page).to_have_url(re.compile("#/match/"))
        return self.page.url.rpartition("/")[2]

    @property
    def fits(self):
        """Whether nothing sticks out sideways."""
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
