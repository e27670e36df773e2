import pytest

from tests.support.browser import Visitor, chromium


# Not for the session: while Playwright runs, it holds this thread's event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visitor(browser, shared):
    """Opens browsers. The test fails if one breaks the policy, throws or asks another host."""
    opened = []

    def new(url=shared.urls[0], **settings):
        opened.append(Visitor(browser, url, **settings))
        return opened[-1]

    yield new
    for each in opened:
        each.context.close()
    assert [fault for each in opened for fault in each.faults] == []
