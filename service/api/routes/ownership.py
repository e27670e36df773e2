"""An app's own matches and players."""

from flask import Response

from service.api import answers, queries
from service.api.ask import Ask
from service.api.routing import Answer, Routes
from service.apps import callers
from service.matches import lists, ownership
from service.matches.views import JoinedMatch, Match

routes = Routes("apps", "What an app can do with its own matches and players.")


@routes.operation(
    "GET /v1/matches",
    "app or open mode",
    Answer(200, "A page of them.", lists.MatchPage),
    query=queries.MatchesQuery(),
)
def list_matches(ask: Ask) -> Response:
    """List the app's matches

    In open mode, with no key, the list leaves out private matches and player ids.
    """
    by_player = ask.query["player_id"] is not None
    app = callers.admitted_app(ask.parlour, ask.caller, open_mode_will_do=not by_player)
    return answers.json(lists.of_app(ask.parlour, app, ask.caller.app == app, **ask.query))


@routes.operation(
    "POST /v1/matches/<match_id>/abort",
    "app",
    Answer(200, "The match, aborted.", Match),
    refusals=["match_over"],
)
def abort_match(ask: Ask, match_id: str) -> Response:
    """End a match with no result"""
    return answers.match(ownership.abort(ask.visit(match_id)))


@routes.operation("DELETE /v1/matches/<match_id>", "app", Answer(204, "It is gone."))
def delete_match(ask: Ask, match_id: str) -> Response:
    """Delete a match, with its log and its join code"""
    ownership.delete(ask.visit(match_id))
    return answers.nothing()


@routes.operation(
    "POST /v1/matches/<match_id>/seats/<int:seat>/token",
    "app",
    Answer(200, "The seat's view, and its new token.", JoinedMatch),
    refusals=["limit_reached"],
)
def reissue_token(ask: Ask, match_id: str, seat: int) -> Response:
    """Give a seat a new token

    The old token stops working in this match, with its tickets and its streams.
    """
    glimpse, token = ownership.reissue(ask.visit(match_id), seat)
    return answers.match(glimpse, 200, JoinedMatch, token)


@routes.operation(
    "DELETE /v1/matches/<match_id>/seats/<int:seat>/player", "app", Answer(204, "They are erased.")
)
def erase_seat(ask: Ask, match_id: str, seat: int) -> Response:
    """Erase one seat's name and player id"""
    ownership.erase_seat(ask.visit(match_id), seat)
    return answers.nothing()


@routes.operation(
    "GET /v1/players/<path:player_id>/inbox",
    "app",
    Answer(200, "A page of them, most urgent first.", lists.Inbox),
    query=queries.GamePageQuery(),
)
def get_inbox(ask: Ask, player_id: str) -> Response:
    """List the matches that wait for a player"""
    app = callers.admitted_app(ask.parlour, ask.caller, open_mode_will_do=False)
    return answers.json(lists.inbox(ask.parlour, app, player_id, **ask.query))


@routes.operation("DELETE /v1/players/<path:player_id>", "app", Answer(204, "They are erased."))
def erase_player(ask: Ask, player_id: str) -> Response:
    """Erase a player's name and id from every match

    Their seats, tokens, moves and answers stay, so that the others' matches go on and still verify.
    """
    app = callers.admitted_app(ask.parlour, ask.caller, open_mode_will_do=False)
    ownership.erase_player(ask.parlour, app, player_id)
    return answers.nothing()
