"""A result's sentence is hashed, and `verify` makes it again: rewording one fails honest games."""

from random import Random

import pytest

from rapsheet.domain.chase import Chase
from rapsheet.domain.duel import Duel
from rapsheet.domain.rules import Setup, WithSecrets
from tests.support.commands import output_of
from tests.support.waiting import eventually


class SeededChance:
    def __init__(self, seed):
        self.random = Random(seed).random  # the one method that every Python keeps the same

    def roll(self, count=1):
        return [self.pick(range(1, 7)) for _ in range(count)]

    def pick(self, items):
        return items[int(self.random() * len(items))]

    pick_hidden = pick


def whole(event):
    if not isinstance(event, WithSecrets):
        return event
    merged = type(event.public)()
    for part in (event.public, *(secret.fields for secret in event.secrets)):
        merged.MergeFrom(part)
    return merged


def random_game(rules, content, seed):
    """The result of a game for two, in which the seed fixes the dice and the moves."""
    chance = SeededChance(seed)
    setup = Setup(2, rules.options_type(), rules.content_type.FromString(content.value))
    state = rules.initial(setup._replace(options=rules.complete_options(setup)))
    while (result := rules.result(state)) is None:
        if not (events := rules.proceed(state, chance)):
            move = chance.pick(rules.legal_moves(state)).move
            events = rules.decide(state, rules.waiting_for(state), move, chance)
        for event in events:
            state = rules.evolve(state, whole(event))
    return result


@pytest.mark.parametrize(
    ("rules", "seed", "reason", "sentence"),
    [
        (Chase, 0, "escaped", "Ede has escaped, and nobody wins."),
        (Chase, 1, "arrest", "Seat 1 arrests Ede at the green museum, and wins."),
        (Chase, 3, "arrest", "Seat 0 arrests Ede at the red church, and wins."),
        (Chase, 8, "arrest", "Seat 1 arrests Ede at the red villa, and wins."),
        (Chase, 22, "arrest", "Seat 1 arrests Ede at the white factory, and wins."),
        (Chase, 78, "arrest", "Seat 0 arrests Ede at the blue bank, and wins."),
        (Duel, 0, "points", "Seat 1 wins by 20 points to 18."),
        (
            Duel,
            10,
            "wanted_level",
            "Seat 1 wins a tie at 19 points with the lower wanted level, 12 to 17.",
        ),
        (Duel, 120, "draw", "A draw: both have 12 points and a wanted level of 9."),
    ],
)
def test_a_game_ends_with_its_released_sentence(api, rules, seed, reason, sentence):
    content = api.DescribeGameType(game_type=rules.name, content="standard").content

    result = random_game(rules(), content, seed)

    assert (result.reason, result.description) == (reason, sentence)


def test_the_table_ends_games_with_its_released_sentences(start_process, connect):
    server = start_process()
    api = connect(server)
    admin = api.with_token(output_of("token", "--admin", "--data-dir", server.data_dir).strip())
    host = api.guest()

    def open_game():
        return host.CreateGame(game_type="duel", seat_count=2).game.id

    running, players = api.start_game()
    answers = [
        players[0].Resign(game_id=running),
        host.CancelGame(game_id=open_game()),
        admin.VoidGame(game_id=open_game()),
        admin.VoidGame(game_id=open_game(), note="Wrong board"),
    ]

    assert [(each.game.result.reason, each.game.result.description) for each in answers] == [
        ("resigned", "Seat 1 is the last one left, and wins."),
        ("cancelled", "The host cancelled the game."),
        ("voided", "An operator voided the game."),
        ("voided", "An operator voided the game: Wrong board"),
    ]


def test_an_idle_game_expires_with_its_released_sentence(start_server, connect):
    host = connect(start_server("--idle-expiry", "0.1")).guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id

    eventually(lambda: host.game(game_id).HasField("result"))

    result = host.game(game_id).result
    assert (result.reason, result.description) == ("expired", "The game lay idle and expired.")
