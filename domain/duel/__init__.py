"""Duel: two gang bosses draft dice and fight over a city. The rules are in docs/duel.md."""

from rapsheet.domain.duel.rules import Duel

__all__ = ["Duel"]
