"""A match as text or as an SVG, drawn from the caller's view and events and nothing else."""

from service.games.pictures import frames
from service.games.pictures.scene import AnyScene, Scene, Sitter
from service.matches import log, views
from service.matches.visits import Glimpse
from service.store.store import Store

_FRAMES = {"text": frames.as_text, "svg": frames.as_svg}


def picture(store: Store, glimpse: Glimpse, form: str) -> str:
    game = glimpse.match.rules
    return _FRAMES[form](game, _scene(store, views.view(glimpse), game.pictured_events))


def _scene(store: Store, view: views.Match, events: int) -> AnyScene:
    entries = log.read(store, view.id, max(0, view.version - events), view.version)
    return Scene(
        match_id=view.id,
        status=view.status,
        version=view.version,
        you=view.you,
        seats=[Sitter(each.name, bool(each.bot), each.open, each.resigned) for each in view.seats],
        waiting_for=view.waiting_for,
        deadline=view.deadline,
        now=view.server_time,
        options=view.options,
        state=view.state,
        actions=view.legal_actions,
        result=view.result,
        abort_reason=view.abort_reason,
        join_code=view.join_code,
        events=[entry.shown(number, view.you) for number, entry in entries],
    )
