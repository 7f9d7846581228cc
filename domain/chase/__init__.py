"""Chase: police cars race to arrest the crook Ede. C1 to C26 are the rules in docs/chase.md."""

from rapsheet.domain.chase.rules import Chase

__all__ = ["Chase"]
