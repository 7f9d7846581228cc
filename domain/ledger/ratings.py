"""Ratings: a fold over the ledger's rated results. docs/ratings.md is its specification."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from rapsheet.v1.rating_pb2 import RatedResult, Rating, RatingChange

# These and openskill's version are part of the format: anyone must get the same numbers.
MODEL = PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, kappa=0.0001, tau=25 / 300)
LISTED_GAMES = 10
LISTED_OPPONENTS = 5


class Skill(NamedTuple):
    """What the fold keeps of one player in one game type. The defaults are a newcomer's."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    games: int = 0
    opponents: tuple[str, ...] = ()  # the first `LISTED_OPPONENTS`
    ledger_size: int = 0  # just after the player's last rated game

    @property
    def ordinal(self) -> float:
        return self.mu - 3 * self.sigma

    @property
    def provisional(self) -> bool:
        return self.games < LISTED_GAMES or len(self.opponents) < LISTED_OPPONENTS


def rate(result: RatedResult, before: Sequence[Skill], index: int) -> list[Skill]:
    """Each seat's skill after the game at this index of the ledger."""
    teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    rated = MODEL.rate(teams, ranks=list(result.places))
    after = []
    for player_id, skill, [new] in zip(result.player_ids, before, rated, strict=True):
        met = dict.fromkeys([*skill.opponents, *result.player_ids])
        opponents = tuple(each for each in met if each != player_id)[:LISTED_OPPONENTS]
        after.append(Skill(new.mu, new.sigma, skill.games + 1, opponents, index + 1))
    return after


class RatingsFold:
    """The whole fold, in memory: for those who check the server's."""

    def __init__(self) -> None:
        self.skills: dict[tuple[str, str], Skill] = {}  # by game type and player

    def add(self, result: RatedResult, index: int) -> None:
        keys = [(result.game_type, player_id) for player_id in result.player_ids]
        self.skills.update(zip(keys, rate(result, self._before(result), index), strict=True))

    def changes(self, result: RatedResult) -> list[RatingChange]:
        """What `add` would do."""
        return show_changes(result, before := self._before(result), rate(result, before, 0))

    def _before(self, result: RatedResult) -> list[Skill]:
        return [self.skills.get((result.game_type, each), Skill()) for each in result.player_ids]


def is_well_formed(result: RatedResult) -> bool:
    return 2 <= len(set(result.player_ids)) == len(result.player_ids) == len(result.places)


def show_rating(game_type: str, player_id: str, skill: Skill) -> Rating:
    return Rating(
        game_type=game_type,
        player_id=player_id,
        ordinal=skill.ordinal,
        mu=skill.mu,
        sigma=skill.sigma,
        games=skill.games,
        opponents=len(skill.opponents),
        provisional=skill.provisional,
    )


def show_changes(
    result: RatedResult, before: Sequence[Skill], after: Sequence[Skill]
) -> list[RatingChange]:
    return [
        RatingChange(
            seat=seat,
            place=result.places[seat],
            before=show_rating(result.game_type, player_id, before[seat]),
            after=show_rating(result.game_type, player_id, after[seat]),
        )
        for seat, player_id in enumerate(result.player_ids)
    ]


def is_same_rating(one: Rating, other: Rating) -> bool:
    """It allows for the last digits, in which two machines' `exp` may differ."""
    exact = "game_type", "player_id", "games", "opponents", "provisional"
    return all(getattr(one, name) == getattr(other, name) for name in exact) and all(
        abs(getattr(one, name) - getattr(other, name)) < 1e-9 for name in ("mu", "sigma", "ordinal")
    )


def are_same_changes(some: Sequence[RatingChange], others: Sequence[RatingChange]) -> bool:
    return len(some) == len(others) and all(
        (one.seat, one.place) == (other.seat, other.place)
        and is_same_rating(one.before, other.before)
        and is_same_rating(one.after, other.after)
        for one, other in zip(some, others, strict=True)
    )
