"""Real Firefox, through WebDriver, since Playwright drives only a build of its own."""

from contextlib import contextmanager

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import AXE_VIOLATIONS, SMALL_PHONE
from tests.support.provision import axe_script
from tests.support.servers import free_port

_PREFERENCES = {
    # It then looks up no name, so its background services reach nothing.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "intl.accept_languages": "en-GB",
    "ui.prefersReducedMotion": 1,
}
# Only there to end a test that hangs.
_PATIENCE_SECONDS = 60
_REDRAWN = NoSuchElementException, StaleElementReferenceException, ElementClickInterceptedException


@contextmanager
def firefox(programs, url):
    """A visitor with a phone's screen. Leaving fails if a script has thrown."""
    options = FirefoxOptions()
    options.binary_location, options.enable_bidi = programs[0], True
    options.add_argument("-headless")
    for name, value in _PREFERENCES.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(str(programs[1]), port=free_port())) as driver:
        faults = []
        driver.script.add_javascript_error_handler(faults.append)
        driver.browsing_context.set_viewport(driver.current_window_handle, SMALL_PHONE)
        yield FirefoxVisitor(driver, url)
        assert faults == []


class FirefoxVisitor:
    """Like a person, it waits for whatever it is about to use or read."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self._until = WebDriverWait(driver, _PATIENCE_SECONDS, 0.05, _REDRAWN).until

    def open(self, address="/"):
        self.driver.get("about:blank")
        self.driver.get(self.url + address.removeprefix(self.url))

    def _use(self, by, where, act):
        def attempt(driver):
            element = driver.find_element(by, where)
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            act(element)
            return True

        self._until(lambda driver: not driver.find_elements(By.CSS_SELECTOR, "[aria-busy=true]"))
        self._until(attempt, where)

    def click(self, selector):
        self._use(By.CSS_SELECTOR, selector, lambda element: element.click())

    def press(self, text):
        """Press the button, link, fold or label whose text begins with this."""
        kinds = "self::button or self::a or self::summary or self::label"
        where = f'//*[{kinds}][starts-with(normalize-space(), "{text}")]'
        self._use(By.XPATH, where, lambda element: element.click())

    def type(self, selector, text):
        self._use(By.CSS_SELECTOR, selector, lambda element: element.send_keys(text))

    def fill(self, label, text):
        self._use(By.XPATH, _control(label), lambda field: (field.clear(), field.send_keys(text)))

    def choose(self, label, text):
        self._use(By.XPATH, _control(label), lambda box: Select(box).select_by_visible_text(text))

    def value(self, label):
        return self._until(
            lambda d: d.find_element(By.XPATH, _control(label)).get_property("value")
        )

    def sees(self, selector, text=""):
        def look(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return any(text in each.get_property("textContent") for each in found)

        self._until(look, f"{selector}: {text}")

    def check_screen(self):
        """Fail if anything sticks out sideways, or if axe-core finds a fault."""
        run = self.driver.execute_script
        assert run("return document.documentElement.scrollWidth <= innerWidth")
        assert run(f"{axe_script().read_text()}; return ({AXE_VIOLATIONS})()") == []


def _control(label):
    return f'//label[starts-with(span, "{label}")]/*[2]'
