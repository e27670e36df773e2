from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test here is slow: they build environments, or fetch the tools that they run."""
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.slow)
