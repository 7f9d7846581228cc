"""Ratings: a fold over the ledger's rated results. docs/audit-format.md is its specification."""

from collections.abc import Sequence
from math import exp, sqrt
from statistics import fmean
from typing import NamedTuple

from rapsheet.v1.rating_pb2 import RatedResult, Rating, RatingChange

# These are part of the format: anyone must get the same numbers.
MU, SIGMA = 25.0, 25 / 3  # a newcomer's skill
BETA = 25 / 6  # how far one performance strays from a player's skill
TAU = 25 / 300  # how far a skill drifts between two games
LISTED_GAMES = 10
LISTED_OPPONENTS = 5
IDLE_MILLIS = 90 * 86_400_000  # after this long without a rated game, a player leaves the list


class Skill(NamedTuple):
    """What the fold keeps of one player in one game type. The defaults are a newcomer's."""

    mu: float = MU
    sigma: float = SIGMA
    games: int = 0
    opponents: tuple[str, ...] = ()  # the first `LISTED_OPPONENTS` players met
    ledger_size: int = 0  # the ledger's size just after the player's last rated game
    last_played: int = 0  # when the latest of their rated games ended, in Unix milliseconds

    @property
    def ordinal(self) -> float:
        return self.mu - 3 * self.sigma

    @property
    def provisional(self) -> bool:
        return self.games < LISTED_GAMES or len(self.opponents) < LISTED_OPPONENTS

    def is_idle(self, idle_time: int) -> bool:
        """Whether it would be listed, but for having no game that ended after `idle_time`."""
        return not self.provisional and self.last_played <= idle_time


def rate(result: RatedResult, before: Sequence[Skill], index: int) -> list[Skill]:
    """Each seat's skill after the game at this index of the ledger.

    Each seat is rated as if it had played a two-player game against each rival, and gets the mean
    of those results. So a better place always rates higher.
    """
    seats, after = list(zip(result.player_ids, result.places, before, strict=True)), []
    is_draw = len(set(result.places)) == 1
    for player_id, place, skill in seats:
        games = [
            # A shared place in a game that was no draw says nothing about these two players.
            (skill.mu, skill.sigma)
            if place == other and not is_draw
            else _after_game_for_two(skill, rival, 0.5 if is_draw else float(place < other))
            for rival_id, other, rival in seats
            if rival_id != player_id
        ]
        mu, sigma = map(fmean, zip(*games, strict=True))
        met = dict.fromkeys([*skill.opponents, *result.player_ids])
        opponents = tuple(each for each in met if each != player_id)[:LISTED_OPPONENTS]
        played = max(skill.last_played, result.finish_time.ToMilliseconds())
        after.append(Skill(mu, sigma, skill.games + 1, opponents, index + 1, played))
    return after


def _after_game_for_two(own: Skill, rival: Skill, score: float) -> tuple[float, float]:
    """Weng and Lin's Bradley-Terry update of `mu` and `sigma`. A win scores 1, and a draw 0.5.

    The order of the operations is openskill's, so that both agree to the last bit.
    """
    sigma, rival_sigma = (sqrt(each.sigma * each.sigma + TAU * TAU) for each in (own, rival))
    c = sqrt((sigma**2 + BETA**2) + (rival_sigma**2 + BETA**2))
    p = exp(own.mu / c) / (exp(own.mu / c) + exp(rival.mu / c))  # the chance of winning
    mu = own.mu + (score * (1 - p) - (1 - score) * p) * (sigma**2 / c)
    return mu, sigma * sqrt(1 - p * (1 - p) * (sigma**2 / c**2) * (sigma / c))


class RatingsFold:
    """Computes all ratings in memory, for auditors who check the server's."""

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
    """Whether they agree but for the last digits, in which two machines' `exp` may differ."""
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
