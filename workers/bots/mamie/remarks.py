"""What a bot says: in the deck's language where `seeds` has the sentences, else in English."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

Occasion = Literal["mash", "misplaced", "doubtful", "defence"]


def remark(occasion: Occasion, language: str, answer: str, category: str) -> str:
    sentences = _sentences()
    sentence = sentences.get(language, sentences["en"])[occasion]
    return sentence.format(answer=answer, category=category)


@cache
def _sentences() -> dict[str, dict[str, str]]:
    file = files("seeds") / "words" / "bot-remarks.toml"
    return tomllib.loads(file.read_text(encoding="utf-8-sig"))
