"""How a bot votes. It never looks at who wrote an answer, or at what the vote does to the score."""

from random import Random

from service.games.decks.language import main_script
from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.form import head_of, note_for
from service.games.mamie.answers.gists import gist_of
from service.games.mamie.answers.sameness import same_answer, spelt_alike
from service.games.mamie.answers.word_lists import word_list
from service.games.mamie.answers.words import words_of
from service.games.mamie.state import Verdict
from service.games.mamie.view import EntryView, MamieView, VoteView
from workers.bots.mamie.bank import Bank
from workers.bots.mamie.judge.defences import persuades
from workers.bots.mamie.judge.fit import Fit, Judge
from workers.bots.mamie.mash import is_word

_SHORTEST_SLIP = 5


def category_of(entry: EntryView, table: MamieView) -> str:
    assert table.categories
    return table.categories[entry.category - 1]


def entry_fit(entry: EntryView, table: MamieView, judge: Judge) -> Fit:
    return judge.fit(entry.text, category_of(entry, table))


def accepts(vote: VoteView, table: MamieView, judge: Judge) -> bool:
    """How a bot votes, and how the server rules."""
    entries = {entry.id: entry for entry in table.entries}
    entry = entries[vote.entry]
    if vote.into:
        return are_one_answer(entry.text, entries[vote.into].text, judge.bank)
    if vote.kind == "split":
        return any(_are_two_words(entry.text, text or "", judge.bank) for text in entry.texts)
    said = [each.text for each in vote.defences] + [vote.text or ""] * (vote.kind == "appeal")
    fits = entry_fit(entry, table, judge) in ("known", "plausible") or any(
        persuades(judge, entry.text, category_of(entry, table), text) for text in said
    )
    return fits and (vote.kind == "challenge" or _deserves_appeal(entry, table, judge.bank))


def _are_two_words(one: str, other: str, bank: Bank) -> bool:
    """Whether they differ as "marché" and "marche" do, and not by a mere plural or lost accent."""
    language = bank.language
    words = [[word.lower for word in words_of(text)] for text in (one, other)]
    pairs = zip(*(reversed(each) for each in words), strict=False)
    twins = {frozenset(line.split()) for line in word_list(language, "twins")}
    return any(frozenset(pair) in twins for pair in pairs)


def _deserves_appeal(entry: EntryView, table: MamieView, bank: Bank) -> bool:
    """An appeal is for the word lists' mistakes, and does not lift the rule (R10)."""
    if entry.note == "wrong_letter":
        # A bot reads no better than the server. Where that cannot read, it trusts the author.
        return not _is_alphabetic(entry.text)
    if entry.note == "repeated":
        return _is_another_word(entry, table, bank)
    assert table.letter
    first, *others = words_of(entry.text)
    if note_for(first.typed, table.letter, bank.language) is not None:
        return False
    banked = bank.answers(category_of(entry, table))
    if any(spelt_alike(entry.text, answer) for answer in banked):
        return True
    # "Le Mans" is a name. "Des Massages" is not, if the bank has "Massage".
    is_name = bool(others) and others[-1].capitalised and not entry.text.isupper()
    head = head_of(entry.text, bank.language)
    return is_name and not any(same_answer(head, answer, bank.language) for answer in banked)


def _is_alphabetic(text: str) -> bool:
    """Whether a text's first letter is plain to see, with no kanji or attached article."""
    return main_script(text) in ("LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "GEORGIAN")


def _is_another_word(entry: EntryView, table: MamieView, bank: Bank) -> bool:
    """Whether the deck has both spellings, and only accents part them: "mur" and "mûr"."""
    assert table.categories
    spellings = [answer for category in table.categories for answer in bank.answers(category)]
    shown: list[Verdict | EntryView] = [*table.verdicts, *table.entries]
    earlier = [
        other.text
        for other in shown
        if other.category < entry.category
        and set(other.authors) & set(entry.authors)
        and same_answer(other.text, entry.text, bank.language)
    ]
    return all(
        fold(text, bank.language) == fold(entry.text, bank.language)
        and any(spelt_alike(text, spelling) for spelling in spellings)
        for text in (entry.text, *earlier)
    )


def are_one_answer(one: str, other: str, bank: Bank) -> bool:
    """The same but for small words, or for a slip. A bot knows no synonyms."""
    language = bank.language
    if same_answer(one, other, language) or gist_of(one, language) == gist_of(other, language):
        # A gist ignores accents, but "pâte" is not "pâté" (R11).
        return same_answer(one, other, language) or fold(one, language) != fold(other, language)
    return is_slip(one, other, bank) or is_slip(other, one, bank)


def is_slip(text: str, meant: str, bank: Bank) -> bool:
    """Whether a text is no word, and one key away from an answer that is."""
    typed, right = fold(text, bank.language), fold(meant, bank.language)
    return (
        len(right) >= _SHORTEST_SLIP
        and _one_key_apart(typed, right)
        and _is_spelt_right(meant, bank)
        and not _is_spelt_right(text, bank)
    )


def _is_spelt_right(text: str, bank: Bank) -> bool:
    words = (fold(word.plain, bank.language) for word in words_of(text))
    return all(len(w) < 3 or w in bank.words or is_word(w, bank.language) for w in words)


def _one_key_apart(one: str, other: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    pairs = enumerate(zip(one, other, strict=False))
    at = next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
    one, other = one[at:], other[at:]
    swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return one != other and (swapped or one[1:] in (other, other[1:]) or one == other[1:])


def most_creative(candidates: list[int], table: MamieView, bank: Bank, dice: Random) -> int:
    """Whoever strayed furthest from the obvious, among the answers that the table accepted."""
    final = table.rounds[-1]
    flair = dict.fromkeys(range(len(final.slates)), 0.0)
    for verdict in final.verdicts:
        if verdict.status != "accepted":
            continue
        banked = bank.answers(final.categories[verdict.category - 1])
        obvious = [a for a in banked if note_for(a, final.letter, bank.language) is None]
        ranks = (n for n, a in enumerate(obvious) if same_answer(a, verdict.text, bank.language))
        rank = next(ranks, None)
        for seat in verdict.authors:
            flair[seat] += 1 if rank is None else rank / len(obvious)
    return max(candidates, key=lambda seat: (flair[seat], dice.random()))
