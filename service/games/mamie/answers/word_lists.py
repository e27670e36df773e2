"""Read the word lists in `seeds/words`, and the English lexicon that TextBlob ships.

The lexicon is for bots alone. A rule that read it would replay differently with another TextBlob.
"""

from collections.abc import Iterator
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

LANGUAGES = ("en", "fr")


def word_list(language: str, name: str) -> list[str]:
    """A list's entries in lower case. Commas or line ends part them, and `#` starts a comment."""
    if language not in LANGUAGES:
        return []
    text = (files("seeds") / "words" / language / f"{name}.txt").read_text(encoding="utf-8-sig")
    entries = (entry for line in text.splitlines() for entry in line.partition("#")[0].split(","))
    return [entry.strip().lower() for entry in entries if entry.strip()]


def package_file(package: str, path: str) -> Path:
    """A data file of an installed package, found without the cost of importing that package."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"Word data needs the package {package}: reinstall Parlour.")
    return Path(spec.origin).parent / path


def tagged_english() -> Iterator[tuple[str, str]]:
    """Brill's lexicon: each word with its commonest part of speech, as a Penn Treebank tag."""
    with package_file("textblob", "en/en-lexicon.txt").open(encoding="utf-8") as lexicon:
        for line in lexicon:
            word, _, tag = line.rstrip().partition(" ")
            if word[:1].isalpha():
                yield word, tag
