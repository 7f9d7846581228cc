"""`LocalGame` plays the rules as a server would, with no server. One seed always gives one game."""

import pytest
from rapsheet.conformance import check_game
from rapsheet.testing import LocalGame, RuleError
from rapsheet_my_game.game_pb2 import CardPlayed, PlayCard, TrickTaken

from rapsheet_my_game.rules import GameRules


@pytest.fixture
def game():
    """Cards are dealt in turn, so seat 0 holds the odd ones, and seat 1 the even ones."""
    return LocalGame(GameRules, 2, picks=[1, 2, 3, 4, 5, 6, 7, 8, 9, 10])


def test_a_seat_sees_only_its_own_cards(game):
    own, other = game.view(0).hands

    assert own.cards == [1, 3, 5, 7, 9]
    assert other.cards == [0, 0, 0, 0, 0]


def test_the_higher_card_takes_the_trick_and_leads(game):
    game.move(0, PlayCard(card=5))

    assert game.move(1, PlayCard(card=6)) == [CardPlayed(seat=1, card=6), TrickTaken(seat=1)]
    assert game.waiting_for == [1]


def test_a_card_must_come_from_the_hand(game):
    with pytest.raises(RuleError, match="from your hand"):
        game.move(0, PlayCard(card=2))


def test_the_bot_beats_random_play():
    results = [LocalGame(GameRules, seed=seed).play_out("thrifty", "random") for seed in range(100)]

    assert sum(result.winners == [0] for result in results) > 50


def test_no_secret_leaks_and_every_game_replays():
    """Plays random games, with timeouts and takebacks, and checks all that a server relies on."""
    check_game(GameRules())
