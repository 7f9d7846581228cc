"""Duel's own bots. They value a position in points of lead over the other player."""

from rapsheet.domain.duel.bots.greedy import greedy
from rapsheet.domain.duel.bots.strong import strong
from rapsheet.domain.rules import Bot, random_bot

BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy, "strong": strong}
