"""What a client can check by itself as events arrive."""

import pytest

from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.domain.messages import pack
from rapsheet.domain.rules import EVERYTHING, SPECTATOR, Sight
from rapsheet.domain.table.show.games import show_event
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import GameStarted
from tests.audit.logs import played


def events(log, sight=SPECTATOR):
    rules = installed_games().newest(log.header.game_type).rules
    return [show_event(entry, rules, sight) for entry in log.entries]


def watch(log, shown, **options):
    witness = Witness(log.header.game_id, **options)
    for event in shown:
        witness.see(event)
    return witness


def caught(log, shown, **options):
    with pytest.raises(Cheating) as raised:
        watch(log, shown, **options)
    return raised.value.version, raised.value.what


@pytest.mark.parametrize("sight", [SPECTATOR, Sight(0), Sight(1), EVERYTHING])
@pytest.mark.parametrize("name", ["chase", "duel"])
def test_an_honest_game_passes_for_every_reader(name, sight):
    log = played(name)

    witness = watch(log, events(log, sight), client_seed=log[2].payload.client_seed)

    assert (witness.version, witness.head_hash) == (len(log), log[len(log)].record.hash)
    assert witness.finished


def test_without_the_games_messages_the_chain_and_draws_are_still_checked():
    log = played("chase")
    version = log.first(chase.DieRolled)
    forged = log.forge(version, lambda envelope, *_: envelope.draw.outcomes.append(0))

    assert watch(log, events(log, Sight(0)), resolve=lambda url: None).finished
    assert caught(log, events(forged), resolve=lambda url: None)[0] == version


def test_a_gap_is_caught():
    log = played("chase")
    shown = events(log)
    del shown[6]

    assert caught(log, shown) == (7, "it is out of order")


def test_a_die_shown_otherwise_than_it_was_hashed_is_caught():
    log = played("chase")
    shown, version = events(log), log.first(chase.DieRolled)
    shown[version - 1].payload.CopyFrom(pack(chase.DieRolled(rolled=[7])))

    assert caught(log, shown) == (version, "its payload is not what its bytes say")


def test_a_secret_shown_otherwise_than_it_was_hashed_is_caught():
    log = played("chase")
    shown, version = events(log, EVERYTHING), log.versions(lambda entry: entry.record.hidden)[1]
    shown[version - 1].payload.CopyFrom(log[version].envelope.payload)

    assert caught(log, shown) == (version, "its payload is not what its bytes say")


def test_a_time_shown_otherwise_than_it_was_hashed_is_caught():
    log = played("chase")
    shown = events(log)
    shown[4].time.seconds += 1

    assert caught(log, shown) == (5, "its time is not that of its bytes")


def test_a_game_that_starts_without_the_callers_seed_is_caught():
    log = played("chase")

    assert caught(log, events(log), client_seed=b"\x01" * 32) == (
        log.first(GameStarted),
        "the game starts without your seed",
    )
