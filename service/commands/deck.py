"""`parlour deck`: the service's verdict on a deck file, with no service running."""

from typing import BinaryIO

import click


@click.group()
def deck() -> None:
    """Work with decks of Mamie Moule Maki."""


@deck.command()
@click.argument("file", type=click.File("rb"))
@click.option("--name", help="What players call the deck.")
@click.option("--language", metavar="TAG", help="The deck's language, such as en or fr-CA.")
@click.option("--letters", help='The faces of the die, such as ABCDEFG, A-Z or "A, B, IJ".')
@click.option("--json", "as_json", is_flag=True, help="Print the deck, or the errors, as JSON.")
def check(
    file: BinaryIO, name: str | None, language: str | None, letters: str | None, as_json: bool
) -> None:
    """Say whether an upload of FILE would be accepted.

    FILE lists categories, as JSON, CSV, plain text, Markdown, .xlsx or .ods for instance; - reads
    standard input. Exits with 1 if it is refused.
    """
    # Imported here so that --help starts at once.
    import msgspec

    from service.games.decks.deck import MAX_DECK_BYTES
    from service.games.decks.reader import BadDeck, read_deck

    try:
        read, notices = read_deck(
            file.read(MAX_DECK_BYTES + 1), name=name, language=language, letters=letters
        )
    except BadDeck as refusal:
        if as_json:
            verdict = {"ok": False, "detail": str(refusal), "errors": refusal.errors}
            click.echo(msgspec.json.format(msgspec.json.encode(verdict)))
        else:
            lines = [f"{at}: {cause}" for at, causes in refusal.errors.items() for cause in causes]
            _say("Refused.", lines, err=True)
        raise SystemExit(1) from None

    if as_json:
        verdict = {"ok": True, "deck": read, "notices": notices}
        click.echo(msgspec.json.format(msgspec.json.encode(verdict)))
        return
    answers = sum(len(category.answers) for card in read.cards for category in card)
    bank = f"answers for bots: {answers}" if answers else "no answers, so bots cannot play it"
    _say(
        f'Accepted "{read.name}": {len(read.cards)} cards; language {read.language}; '
        f"letters {', '.join(read.faces) or read.letters}; {bank}.",
        list(notices),
    )


def _say(verdict: str, details: list[str], *, err: bool = False) -> None:
    text = "\n  ".join([verdict, *details])
    try:
        click.echo(text, err=err)
    except UnicodeEncodeError:
        # Output piped on Windows may be in a code page that lacks the deck's script.
        click.echo(text.encode(), err=err)
