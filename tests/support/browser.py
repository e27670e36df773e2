"""Real Chromium, and people who use the page in it."""

import json
import re
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.provision import axe_script, chromium_program

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 800}
SMALL_PHONE = {"width": 360, "height": 640}
PARTY_HOST = "party.test"
"""Loopback by another name. A page there is not a secure context, as on a home network."""

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {PARTY_HOST} 127.0.0.1",
    # Each window would spend most of a second building an address bar. This list replaces
    # Playwright's own, so it repeats the entries that bear on input and on the network.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled",
]
# Only there to end a test that hangs.
_PATIENCE_MS = 60_000
# Without `preload`, axe fetches nothing, so the content security policy has nothing to refuse.
AXE_VIOLATIONS = """async (runOnly) => {
    const options = { preload: false, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
ANNOUNCE_NETWORK = """async (offline) => {
    const fails = () => fetch("v1/games", { cache: "no-store" }).then(() => false, () => true);
    while ((await fails()) !== offline);
    dispatchEvent(new Event(offline ? "offline" : "online"));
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

    def link(self, name):
        """The link whose text begins with this."""
        return self.page.get_by_role("link", name=re.compile(f"^{re.escape(name)}"))

    def unfold(self, name):
        self.find("summary", has_text=name).click()

    def stored(self, name):
        return self.page.evaluate("(name) => JSON.parse(localStorage[`parlour.${name}`])", name)

    def field(self, label):
        return self.page.get_by_label(re.compile(f"^{re.escape(label)}"))

    def area(self, name):
        return self.find(f"[data-area={name}]")

    def is_told(self, text):
        expect(self.find(".prompt h2")).to_have_text(text)

    def has_seen(self, version):
        expect(self.find(f".match[data-version='{version}'][aria-busy=false]")).to_be_visible()

    def set_offline(self, offline):
        """The browser can tell the page before its network has changed, so this tells it again."""
        self.context.set_offline(offline)
        self.page.evaluate(ANNOUNCE_NETWORK, offline)

    def stop_timers(self):
        """For a page whose clock is installed. Only `clock.run_for` then moves it on."""
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000") + _PATIENCE_MS / 1000)

    def check_accessibility(self):
        """Fail if axe-core finds a fault in the screen as it is now, light or dark."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(axe_script().read_text())
        for scheme, only in (("dark", "color-contrast"), ("light", None)):
            self.page.emulate_media(color_scheme=scheme)
            found = self.page.evaluate(AXE_VIOLATIONS, only)
            assert not found, f"In the {scheme} scheme:\n" + "\n".join(found)

    def check_screen(self, next_step):
        """The same; and the screen fits, with the control for the next step in sight."""
        expect(next_step).to_be_in_viewport(ratio=0.99)
        assert self.fits
        self.check_accessibility()

    @property
    def match_id(self):
        expect(self.page).to_have_url(re.compile("#/match/"))
        return re.search(r"#/match/(\w+)", self.page.url)[1]

    @property
    def fits(self):
        """Whether nothing sticks out sideways."""
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
