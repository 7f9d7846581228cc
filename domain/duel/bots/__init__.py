"""Opponents for Duel. They see a `Position`, and reckon in points ahead of the other player."""

from rapsheet.domain.duel.bots.greedy import greedy
from rapsheet.domain.duel.bots.strong import strong
from rapsheet.domain.rules import Bot, random_bot

BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy, "strong": strong}
