"""The bot of each game."""

from typing import Any

from workers.bots.contract import Bot
from workers.bots.macaryoshka import player as macaryoshka
from workers.bots.mamie import player as mamie

BOTS: dict[str, Bot[Any, Any]] = {"macaryoshka": macaryoshka.BOT, "mamie-moule-maki": mamie.BOT}
