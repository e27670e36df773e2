"""`parlour verify`: replaying an export, with no service running."""

import sys
from typing import BinaryIO

import click

_LONG_MATCH = 5000


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--seed-hash", metavar="HEX", help="The `seed_hash` that you saw when the match began."
)
def verify(file: BinaryIO, seed_hash: str | None) -> None:
    """Replay an exported match, and report the first step that differs.

    FILE is the answer of GET /v1/matches/{id}/export; - reads standard input. Exits with 1 if the
    replay differs, and with 2 if the file is not an export.
    """
    from service.exports import verification

    try:
        export = verification.read_export(file.read(verification.MAX_EXPORT_BYTES + 1))
        if seed_hash and seed_hash.strip().lower() != export.seed_hash:
            raise verification.Differs("The seed's hash is not the one that you saw.")
        steps = len(export.steps)
        hidden = steps < _LONG_MATCH or not sys.stderr.isatty()
        with click.progressbar(length=steps, file=sys.stderr, hidden=hidden) as bar:
            verification.verify(export, lambda: bar.update(1))
    except verification.NotAnExport as error:
        click.echo(f"This is not an export. {_printable(error)}", err=True)
        raise SystemExit(2) from None
    except verification.Differs as error:
        click.echo(f"Not verified. {_printable(error)}", err=True)
        raise SystemExit(1) from None
    click.echo(f"Verified: {steps} steps of {export.game} replay to the same ending.")
    click.echo(f"The seed's hash is {export.seed_hash}.")
    if export.sandbox:
        click.echo("This was a sandbox match: its creator could choose its chance.")


def _printable(error: Exception) -> str:
    """The file's text must not be able to command the terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(error))
