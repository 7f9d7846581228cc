from random import Random

import pytest

from tests.support.api import next_move
from tests.support.commands import json_of
from tests.webhooks.receiver import SECRET, Receiver


@pytest.fixture
def receiver(stack):
    return stack.enter_context(Receiver())


@pytest.fixture
def redis(start_redis):
    return start_redis()


@pytest.fixture
def start_sender(start_server, redis, receiver):
    """Starts a server that sends to `receiver`."""

    def start(*options, by=start_server, **named):
        webhooks = "--webhook-url", receiver.url, "--webhook-secret", SECRET
        return by("--redis", redis.url, *webhooks, "--no-projections", *options, **named)

    return start


def status(url, *options):
    return json_of("webhooks", "status", "--redis", url, *options)


def play_game(api, moves=8, **terms):
    """Plays a short Duel to a resignation. Returns its id, and the webhooks that are due."""
    game_id, players = api.start_game(**terms)
    game, random = players[0].game(game_id), Random(1)
    story = [("game.started", game.version), ("game.turn", game.version)]
    for _ in range(moves):
        player, fields = next_move(game_id, players, random)
        before, game = game, player.SubmitMove(**fields).game
        if game.waiting_for != before.waiting_for:
            story.append(("game.turn", game.version))
    ended = players[0].Resign(game_id=game_id).game
    return game_id, [*story, ("game.finished", ended.version)]
