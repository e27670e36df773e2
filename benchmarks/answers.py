"""How often the form rules reject a good answer, and how often they catch an adjective.

    python benchmarks/answers.py PROTOQA.tsv [--list]

The file holds a question, a tab and an answer on each line. Whether an answer opens with a noun or
a verb is decided by LemmInflect's dictionary, which the form rules do not use.
"""

import argparse
import re
import time
from pathlib import Path

from lemminflect import getAllLemmas  # type: ignore[import-untyped]

from service.games.mamie.answers.form import head_of, note_for
from service.games.mamie.answers.sameness import same_answer

# LemmInflect has open word classes only, and calls many of these nouns ("a", "his", "in").
CLOSED_CLASS = re.compile(
    "an?|the|i|you|s?he|it|we|they|me|him|us|them|my|your|his|her|its|our|their|this|that|these"
    "|those|who|what|which|(some|any|no|every)(one|body|thing)?|all|each|both|other|another|many"
    "|much|more|less|one|two|three|first|to|of|in|on|at|by|for|from|with|without|out|up|down|over"
    "|under|off|inside|outside|about|after|before"
)

# Model-written, before any run of the rules on them.
ADJECTIVE_FIRST = {
    "en": """Gentle massage, Red car, Angry neighbour, Beautiful sunset, Broken umbrella, Cheap
        wine, Cold shower, Creaky stairs, Crowded train, Dirty socks, Delicious cake, Enormous
        pumpkin, Expensive watch, Empty bottle, Fluffy pillow, Fresh bread, Friendly ghost, Giant
        spider, Greasy burger, Huge bill, Hairy legs, Icy road, Italian shoes, Juicy peach, Kind
        words, Loud music, Lazy afternoon, Muddy boots, Melted cheese, Noisy children, Nasty rash,
        Old jumper, Odd socks, Purple hat, Quiet evening, Rotten eggs, Rude waiter, Smelly cheese,
        Soggy sandwich, Strong coffee, Tall ladder, Tiny kitten, Tight trousers, Ugly vase, Uneven
        floor, Vicious dog, Warm bath, Wet towel, Wooden chair, Yellow raincoat, Boring lecture,
        Annoying ringtone, Bigger house, Worst haircut, Unwashed dishes, Overripe banana, Squeaky
        door, Clean sheets, Stale biscuit, Leaking tap""",
    "fr": """Joli chapeau, Doux massage, Affreux cauchemar, Ancienne photo, Belle voiture, Beaux
        yeux, Bon repas, Bonne sieste, Bref séjour, Charmant voisin, Chaude couverture, Cruelle
        déception, Délicieuse tarte, Dernier métro, Douces paroles, Énorme gâteau, enorme valise,
        Étrange bruit, Excellent vin, Fausse barbe, Fidèle compagnon, Folle soirée, Gentille
        sorcière, Grande maison, Gros câlin, Grosses bêtises, Horrible cravate, Heureux hasard,
        Immense jardin, Jeune chiot, Jolies fleurs, Large sourire, Légère brise, Longue promenade,
        Lourd cartable, Magnifique bouquet, Mauvaise blague, Meilleure recette, Nouveau vélo,
        Nouvelles chaussures, Petite robe, Premier baiser, Profond sommeil, Rapide douche, Sale
        temps, Superbe vue, Terrible orage, Triste histoire, Vieille chaussette, Vieux pull, Vilaine
        grippe, Violent orage, Fine tranche, Sympathique voisin, Chaleureux accueil, Piquante sauce,
        Savant mélange, Gourmand dessert, Minuscule souris, Adorables chatons""",
}


def first_word_classes(answer: str) -> set[str]:
    word = re.search(r"[a-z]+(?:-[a-z]+)*|\d", answer.lower())
    if word is None or CLOSED_CLASS.fullmatch(word[0]):
        return set()
    return set(getAllLemmas(word[0]))


def gets_form(answer: str) -> bool:
    letter = next(char for char in answer if char.isalnum())
    return note_for(answer, letter, "en") == "form"


def report(name: str, answers: list[str]) -> list[str]:
    flagged = [answer for answer in answers if gets_form(answer)]
    print(f"{name:<58}{len(flagged):>4} of {len(answers):<5}{len(flagged) / len(answers):7.2%}")
    return flagged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("protoqa", type=Path)
    parser.add_argument("--list", action="store_true", help="print the answers behind each figure")
    arguments = parser.parse_args()
    start = time.perf_counter()
    gets_form("Gentle massage")
    first_call = time.perf_counter() - start
    rows = arguments.protoqa.read_text(encoding="utf-8").splitlines()
    answers = [row.partition("\t")[2] for row in rows]
    answers = [answer for answer in answers if any(map(str.isalnum, answer))]
    classes = {answer: first_word_classes(answer) for answer in answers}
    may_be = [answer for answer in answers if classes[answer] & {"NOUN", "VERB"}]
    must_be = [answer for answer in may_be if "ADJ" not in classes[answer]]

    print("Answers that get `form` on their own first letter")
    for name, group in (
        ("ProtoQA, first word a noun or a verb, never an adjective", must_be),
        ("ProtoQA, first word a noun or a verb in any of its senses", may_be),
        ("ProtoQA, all", answers),
    ):
        flagged = report(name, group)
        if arguments.list:
            print("   ", " | ".join(flagged))
    for language, text in ADJECTIVE_FIRST.items():
        phrases = " ".join(text.split()).split(", ")
        missed = [phrase for phrase in phrases if phrase.startswith(head_of(phrase, language))]
        print(f"Adjective first, {language}: caught {len(phrases) - len(missed)} of {len(phrases)}")
        if arguments.list:
            print("    missed:", " | ".join(missed))

    print(f"note_for, first call in English: {first_call * 1e3:.0f} ms")
    table = answers[:: len(answers) // 12][:12]
    start = time.perf_counter()
    pairs = [same_answer(a, b, "en") for _ in range(100) for a in table for b in table]
    print(f"same_answer, cached: {(time.perf_counter() - start) / len(pairs) * 1e6:.1f} µs a pair")


if __name__ == "__main__":
    main()
