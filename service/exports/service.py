"""Building the export of an ended match."""

from typing import cast

from msgspec import Raw

from service import times
from service.errors import Refusal
from service.exports.schemas import Export, ExportedLaterDeck, ExportStep
from service.games.chance import seed_hash
from service.games.sealed import encode
from service.matches import repository, views
from service.matches.access import Snapshot
from service.pacing import paced
from service.storage.store import Store


def export(store: Store, snapshot: Snapshot) -> Export:
    match, table = snapshot.match, snapshot.match.table
    if table.status != "finished" and table.status != "aborted":
        raise Refusal("match_not_over", "An export shows the seed, so it waits for the end.")
    if (match.terms.secret_seed or match.withheld_from(None)) and not snapshot.viewer.sees_as_app:
        raise Refusal("forbidden", "This match's export is its app's alone. Send the app's key.")
    origin = repository.origin(store, match)
    steps: list[ExportStep] = []
    for number, entry in repository.read_log(store, match.id, 0, table.version):
        if entry.command or not steps:
            steps.append(ExportStep(times.shown(entry.at), entry.command, []))
        steps[-1].events.append(entry.whole(number))
    return Export(
        format=1,
        id=match.id,
        game=match.game,
        seed=match.seed,
        seed_hash=seed_hash(match.seed),
        asked_options=origin.setup.options,
        asked_seats=[s.bot or ("open" if s.open else "person") for s in origin.seats],
        sandbox=origin.setup.sandbox,
        deck=origin.setup.deck,
        has_bank=origin.setup.has_bank,
        # Encoded a step at a time, so that a long match holds up nobody.
        steps=cast(list[ExportStep], [Raw(encode(step)) for step in paced(steps)]),
        status=table.status,
        version=table.version,
        options=table.options,
        seats=views.seats(match, snapshot.seat, snapshot.viewer.sees_as_app),
        state=views.state(match.rules, table, None),
        result=views.result(match.rules, table),
        asked_invited=tuple(number for number, seat in enumerate(origin.seats) if seat.invited),
        later_decks=tuple(
            ExportedLaterDeck(deck_id, later.cards, later.has_bank)
            for deck_id, later in origin.later_decks.items()
            if later.cards
        ),
    )
