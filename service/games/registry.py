"""Every game that Parlour hosts. Nothing outside `games` names one."""

from service.games.contract import AnyGame
from service.games.macaryoshka.game import Macaryoshka
from service.games.mamie.game import MamieMouleMaki

GAMES: dict[str, AnyGame] = {game.id: game for game in (Macaryoshka(), MamieMouleMaki())}
