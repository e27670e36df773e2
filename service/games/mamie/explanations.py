"""Reasons that an app can show as they are: in French with a French deck, else in English."""

from service.games.mamie.answers.form import head_of
from service.games.mamie.state import Entry, Scoring, State

_PHRASES = {
    "unchallenged": ("Nobody challenged it.", "Personne ne l’a contestée."),
    "challenge_failed": ("Challenged, and accepted by vote.", "Contestée, puis acceptée au vote."),
    "challenge_upheld": ("Challenged, and rejected by vote.", "Contestée, puis refusée au vote."),
    "appeal_won": ("Accepted on appeal.", "Acceptée en appel."),
    "appeal_lost": ("Rejected on appeal.", "Refusée en appel."),
    "challenge_failed, umpire": (
        "Challenged, and accepted by the umpire.",
        "Contestée, puis acceptée par l’arbitre.",
    ),
    "challenge_upheld, umpire": (
        "Challenged, and rejected by the umpire.",
        "Contestée, puis refusée par l’arbitre.",
    ),
    "appeal_won, umpire": ("Accepted on appeal by the umpire.", "Acceptée en appel par l’arbitre."),
    "appeal_lost, umpire": ("Rejected on appeal by the umpire.", "Refusée en appel par l’arbitre."),
    "challenge_failed, nobody": (
        "Challenged, but nobody voted, so it stands.",
        "Contestée, mais personne n’a voté : elle est maintenue.",
    ),
    "appeal_won, nobody": (
        "Appealed, and nobody voted, so it stands.",
        "Portée en appel, et personne n’a voté : elle est acceptée.",
    ),
    "wrong_letter": ("No word begins with {letter}.", "Aucun mot ne commence par {letter}."),
    "repeated": ("Already used on this slate.", "Déjà utilisée sur cette ardoise."),
    "form": (
        "The first word that counts is “{head}”, which does not begin with {letter}.",
        "Le premier mot qui compte est « {head} », qui ne commence pas par {letter}.",
    ),
    "surname": ("The surname carries the letter.", "Le nom de famille porte la lettre."),
    "unique": ("Unique: 2 points.", "Unique : 2 points."),
    "shared": ("Shared: 1 point each.", "Partagée : 1 point chacun."),
    "rejected": ("No points.", "Aucun point."),
}


def explain_entry(state: State, entry: Entry) -> str | None:
    """Why an entry has its status or its note. An ordinary standing one needs no reason."""
    if entry.grounds != "unchallenged":
        return _phrase(state, entry, entry.grounds + _decided_by(entry))
    return entry.note and _phrase(state, entry, entry.note)


def explain_verdict(state: State, entry: Entry, scoring: Scoring) -> str:
    grounds = explain_entry(state, entry) or _phrase(state, entry, "unchallenged")
    return f"{grounds} {_phrase(state, entry, scoring)}"


def _decided_by(entry: Entry) -> str:
    """What tells a vote's phrase from the usual one. Rules revision 1 keeps no closed votes."""
    for vote in entry.closed_votes:
        # Those of an entry that was merged into it come after its own.
        if vote.kind in ("challenge", "appeal") and entry.grounds.startswith(vote.kind):
            return ", umpire" if vote.umpire else "" if vote.ayes or vote.noes else ", nobody"
    return ""


def _phrase(state: State, entry: Entry, key: str) -> str:
    head = head_of(entry.text, state.language, state.revision) if key == "form" else None
    return _PHRASES[key][state.language == "fr"].format(letter=state.round.letter, head=head)
