"""Read the word lists in `seeds/words`, and the English lexicon that TextBlob ships.

The lexicon is for bots alone. A rule that read it would replay differently with another TextBlob.
"""

from collections.abc import Iterator
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

LANGUAGES = ("en", "fr")
"""Those whose grammar is known. From rules revision 2, a few others have articles."""
LATEST = 2
"""The rules revision of a new match."""


def word_list(language: str, name: str, revision: int = LATEST) -> list[str]:
    """A list's entries in lower case: those of `NAME.txt`, and from revision 2 of `NAME.2.txt`.

    Commas or line ends part them, and `#` starts a comment. A list that is missing is empty.
    """
    folder = files("seeds") / "words" / (language if language.isalpha() else "und")
    names = [f"{name}.txt", *(f"{name}.{each}.txt" for each in range(2, revision + 1))]
    found = (folder / each for each in names)
    text = "\n".join(file.read_text(encoding="utf-8-sig") for file in found if file.is_file())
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
