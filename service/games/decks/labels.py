"""The words with which people label a deck's parts: columns, fields and numbered lists."""

import re
import unicodedata

_LONGEST_LABEL = 80
_NUMBER = r"(?:n|no|num|number|numero|nummer|nr|id)"
_CARD = "card|carte|fiche|karte|tarjeta|carta|kaart"
_LIST = "list|liste|lista|lijst|round|runde|ronda|ronde|rodada|manche|set|serie|group|groupe|gruppe"
# In lower case, without accents, spaces or punctuation.
_MEANINGS = {
    "category": r"(?:nom(?:dela|de)?)?[ck]ategor(?:y|ie|ies|ien|ieen|ia|ias|i|ier)(?:name|text)?",
    "card": rf"(?:{_NUMBER}(?:dela|de)?)?(?:{_CARD})[sn]?{_NUMBER}?",
    "answers": r"(?:bot|example|sample|possible)?"
    r"(?:answer|reponse|antwort|antworten|respuesta|resposta|antwoord|antwoorden|rispost[ae])s?"
    r"(?:bank|possibles|\d+)?",
    # The rest are less sure: "Name" and "Themes" are categories too.
    "prompt": r"(?:question|prompt|frage|fragen|pregunta|pergunta|vraag|domand[ae])s?(?:text)?",
    "text": r"(?:text|texte|texto|name|nom|nombre|nome|naam|title|titre|titel|label|libelle"
    r"|intitule|topic|theme|thema|tema|subject|sujet|rubrique|item|entry|begriff)s?",
    "examples": r"(?:example|exemple|beispiel|beispiele|ejemplo)s?\d*",
    "list": rf"(?:{_NUMBER}(?:dela|de)?)?(?:{_LIST})[sn]?{_NUMBER}?",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in _MEANINGS.items()}
_SPELT = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty",
        "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
        "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
        "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
        "a b c d e f g h i j k l m n o p q r s t u v w x y z",
    )
    for number, word in enumerate(words.split(), 1)
}
_NUMBERED = re.compile(
    rf"[-#=*_\[(/\"' ]*+(?:(?:category |categories |scattergories )?(?:{_CARD}|{_LIST}|page|sheet)"
    r"[ _-]?(?:#|no\.?|nr\.?|n[°º]|number)? ?"
    rf"(?:(\d{{1,9}})|(?<=[ _-])(twenty[- ])?({'|'.join(_SPELT)}))(?:(?: ?:| [-–—(]).*)?"
    r"|(\d{1,4}))[-#=*_\]):;,.\"' ]*+",
    re.IGNORECASE,
)
_GAME = re.compile(
    r"scattergor|petit.bac|baccalaur|stadt.{1,2}land.{1,2}(?:flu|voll)|tutti.?frutti|mamie moule"
    r"|\b[ck]at[eé]gor(?:ies|ien|[ií]as)\b(?! (?:of|de|von)\b)|\bcategory list",
    re.IGNORECASE,
)


def meaning(label: str) -> str | None:
    """What a column's heading or a field's name stands for: one of the keys of `_MEANINGS`."""
    word = plain(label)
    return next((name for name, pattern in _PATTERNS.items() if pattern.fullmatch(word)), None)


def plain(label: str) -> str:
    """The label's letters and digits, in lower case and without a remark in brackets."""
    if len(label) > _LONGEST_LABEL:
        return ""
    without_remark = re.sub(r"\(.*\)", "", label)
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", without_remark).casefold()))


def list_number(label: str) -> int | None:
    """The number in a heading such as "Card 2", "LIST TWO:", "## Runde 2 - Tiere" or "2"."""
    if len(label) > _LONGEST_LABEL or not (found := _NUMBERED.fullmatch(label)):
        return None
    digits, twenty, word, bare = found.groups()
    return 20 * bool(twenty) + _SPELT.get(word.lower(), 0) if word else int(digits or bare)


def names_the_game(text: str) -> bool:
    """Whether a line speaks of the game or its categories, as a title does."""
    return bool(_GAME.search(text))
