"""Chase's own bots."""

from rapsheet.domain.chase.bots.greedy import greedy
from rapsheet.domain.chase.bots.strong import strong
from rapsheet.domain.rules import Bot, random_bot

BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy, "strong": strong}
