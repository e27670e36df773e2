"""Fields whose shape depends on the game. The contract puts each game's own in their place."""

from typing import Annotated, Any

from msgspec import Meta

MARK = "x-shape"

GameId = Annotated[str, Meta(extra_json_schema={MARK: "GameId"})]
Options = Annotated[Any, Meta(extra_json_schema={MARK: "Options"})]
OptionsOfAnyGame = Annotated[Any, Meta(extra_json_schema={MARK: "AnyOptions"})]
SandboxOrNone = Annotated[Any, Meta(extra_json_schema={MARK: "Sandbox?"})]
StateOrNone = Annotated[Any, Meta(extra_json_schema={MARK: "State?"})]
ResultOrNone = Annotated[Any, Meta(extra_json_schema={MARK: "Result?"})]
GameResult = Annotated[Any, Meta(extra_json_schema={MARK: "Result"})]
GameAction = Annotated[Any, Meta(extra_json_schema={MARK: "Action"})]
ShownEvent = Annotated[dict[str, Any], Meta(extra_json_schema={MARK: "Event"})]
