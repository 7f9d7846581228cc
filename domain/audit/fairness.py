"""A chi-squared test of whether a server's dice are uniform."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.table.recorder import DIE_FACES

FACES = range(1, DIE_FACES + 1)
DEGREES_OF_FREEDOM = DIE_FACES - 1
MIN_DICE = 5 * DIE_FACES  # the test needs an expected count of five for each face


class ChiSquared(NamedTuple):
    statistic: float
    degrees_of_freedom: int
    p: float


def dice_of(event: Message) -> list[int]:
    """The dice that an event rolled. A `pick` among six items does not count as a die."""
    return list(getattr(event, "rolled", ()))


def chi_squared(faces: Sequence[int]) -> ChiSquared | None:
    """Pearson's test on how often each face came up. None if there are too few dice."""
    if sum(faces) < MIN_DICE:
        return None
    even = sum(faces) / DIE_FACES
    x = sum((count - even) ** 2 / even for count in faces)
    # The upper tail for five degrees of freedom, in closed form.
    p = erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)
    return ChiSquared(x, DEGREES_OF_FREEDOM, p)
