"""What an admin token may do."""

from enum import StrEnum


class Scope(StrEnum):
    READ = "read"  # every admin token has this one
    ARRANGE = "arrange"
    MODERATE = "moderate"
