"""A digest of how the rules judge every code point: `python -m tests.answers.judgements`."""

import hashlib
import sys

from service.games.mamie.answers.alphabets import capital, fold
from service.games.mamie.answers.form import note_for
from service.games.mamie.answers.sameness import same_answer
from service.games.mamie.answers.words import words_of
from service.games.mamie.options import MamieSandbox

# From release 1.0's rules on Python 3.11. If it changes, released matches replay differently.
RECORDED = "2f1766f493984bda0a5e007c85090aa297bd3703d0645a8ecd66e572ab344354"


def judgements(char):
    """The character alone, and between a letter and an accent that it could keep apart."""
    inside = f"e{char}\u0301s"
    words = words_of(f"{char} {inside}", "", 1)
    yield [(word.typed, word.plain, word.lower, word.capitalised) for word in words]
    yield fold(inside, "vi"), capital(char, "en"), MamieSandbox(letters=inside).faces
    if len(words) > 1 and words[0].typed == char:
        yield fold(char, "en"), note_for(f"{char} dog", "D", "en", 1)
        yield same_answer(f"a{char}s", f"A{char}", "en", 1)


def digest():
    total = hashlib.sha256()
    for code in range(sys.maxunicode + 1):
        total.update(ascii(list(judgements(chr(code)))).encode())
    return total.hexdigest()


if __name__ == "__main__":
    print(digest())
