"""The arithmetic of the ratings."""

from itertools import combinations_with_replacement, permutations
from pathlib import Path
from random import Random
from statistics import correlation

import pytest
from openskill.models import PlackettLuce

from rapsheet.domain.ledger.ratings import RatingsFold, Skill, rate
from rapsheet.v1.rating_pb2 import RatedResult

PAGE = (Path(__file__).parents[2] / "docs/audit-format.md").read_text()
OPENSKILL = PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, kappa=0.0001, tau=25 / 300)
EQUALS = [Skill(), Skill(31.5, 4.2), Skill(12, 0.7)]


def result(players, places):
    return RatedResult(game_type="duel", player_ids=map(str, players), places=places)


def rated(places, before):
    return rate(result(range(len(places)), places), before, 0)


def by_openskill(places, before):
    teams = [[OPENSKILL.rating(skill.mu, skill.sigma)] for skill in before]
    return [Skill(each.mu, each.sigma) for [each] in OPENSKILL.rate(teams, ranks=list(places))]


def patterns(seats):
    return combinations_with_replacement([1, 2, 3], seats)


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6, 8, 12])
def test_among_equals_a_better_place_rates_higher_and_equal_places_rate_equally(seats):
    random = Random(seats)
    for pattern in [*patterns(seats), range(1, seats + 1)]:
        for skill in EQUALS:
            places = random.sample(pattern, seats)
            after = rated(places, [skill] * seats)

            for (place, one), (other_place, other) in permutations(
                zip(places, after, strict=True), 2
            ):
                if place < other_place:
                    assert one.mu > other.mu and one.ordinal > other.ordinal, places
                elif place == other_place:
                    assert (one.mu, one.sigma) == (other.mu, other.sigma), places


@pytest.mark.parametrize("seats", [2, 3, 4, 6, 12])
def test_among_equals_the_last_place_loses_and_nobody_moves_further_than_at_two_seats(seats):
    for skill in EQUALS:
        won, lost = (each.ordinal for each in rated([1, 2], [skill] * 2))
        for places in patterns(seats):
            after = [each.ordinal for each in rated(places, [skill] * seats)]

            assert places[0] == places[-1] or after[-1] < skill.ordinal
            assert max(abs(each - skill.ordinal) for each in after) <= 1.001 * max(
                won - skill.ordinal, skill.ordinal - lost
            )


def test_two_seats_are_rated_exactly_as_openskill_rates_them():
    random = Random(1)
    for _ in range(2000):
        before = [Skill(random.uniform(-20, 70), random.uniform(0.3, 9)) for _ in range(2)]
        places = [random.randint(1, 3) for _ in before]

        found, expected = rated(places, before), by_openskill(places, before)

        assert [each[:2] for each in found] == [each[:2] for each in expected]


@pytest.mark.parametrize("places", [[1, 3], [2, 2], [1, 2, 2], [1, 1, 2, 3], [1, 2, 2, 3]])
def test_the_documented_vectors_are_right(places):
    after = rated(places, [Skill()] * len(places))

    mus, sigmas = (", ".join(f"{skill[n]:.6f}" for skill in after) for n in (0, 1))
    assert f"| {', '.join(map(str, places))} | {mus} | {sigmas} |" in PAGE


def test_the_documented_code_gives_the_servers_numbers():
    exec(PAGE.split("```python\n")[1].split("```")[0], page := {})
    random = Random(2)
    for seats in range(2, 8):
        before = [Skill(random.uniform(10, 40), random.uniform(1, 8)) for _ in range(seats)]
        places = [random.randint(1, 3) for _ in before]

        found = page["rate"]([skill[:2] for skill in before], places)

        assert found == [pytest.approx(each[:2], abs=1e-12) for each in rated(places, before)]


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_200_players_of_known_strengths_come_out_in_nearly_their_order(seats):
    random, fold = Random(seats), RatingsFold()
    strengths = [random.gauss(25, 25 / 3) for _ in range(200)]
    for _ in range(50):
        order = random.sample(range(200), 200)
        for table in zip(*[iter(order)] * seats, strict=False):
            winner = max(table, key=lambda player: random.gauss(strengths[player], 25 / 6))
            fold.add(result(table, [1 if player == winner else 2 for player in table]), 0)

    ordinals = [fold.skills["duel", str(player)].ordinal for player in range(200)]
    ranks = [[sorted(values).index(each) for each in values] for values in (strengths, ordinals)]
    assert correlation(*ranks) > 0.85
    assert f"{correlation(*ranks):.2f} at {seats} seats" in PAGE


@pytest.mark.parametrize(
    ("games", "opponents", "provisional"), [(10, 5, False), (9, 9, True), (50, 4, True)]
)
def test_a_rating_is_provisional_until_10_games_against_5_opponents(games, opponents, provisional):
    fold = RatingsFold()
    for number in range(games):
        fold.add(result(["me", number % opponents], [1, 3]), number)

    assert fold.skills["duel", "me"].provisional == provisional
