"""A log folds to the table that was decided, however it is cut up."""

from random import Random

import pytest

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.evolve import evolve, fold, table_before
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.domain.table.state import SERVER
from rapsheet.support.plugins import installed_games
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import RemovePlayer
from tests.table.given import GAME_ID, PIG, Given, clock
from tests.table.test_play import MINUTE, pass_turn, time_red_out


def check_fold(table, entries, random):
    while entries:
        size = random.randint(1, 40)
        some, entries = entries[:size], entries[size:]
        folded = fold(table, [entry.record for entry in some])
        for entry in some:
            table = evolve(table, entry)
        assert folded == table
    return table


@pytest.mark.parametrize("name", ["duel", "chase"])
@pytest.mark.parametrize(
    "terms",
    [
        Terms(),
        Terms(clock=clock(5, 600, 2)),
        Terms(move_timeout_millis=MINUTE, allow_takebacks=True),
    ],
    ids=["plain", "clock", "takebacks"],
)
def test_folding_gives_the_table_that_was_decided(name, terms):
    random = Random(0)
    commits = list(simulate(installed_games().newest(name), terms, [random_bot] * 2, random))
    entries = [entry for each in commits for entry in each.entries]

    assert check_fold(commits[0].before, entries, random) == commits[-1].after


@pytest.mark.parametrize("seed", range(5))
def test_folding_counts_timeouts_as_evolving_does(seed):
    game = Given(2, "red", "blue", move_timeout_millis=MINUTE)
    for _ in range(2):
        time_red_out(game, 2)
        pass_turn(game)
        pass_turn(game)

    blank = table_before(Catalog([PIG.rules]), GAME_ID, game.entries[0].record)
    check_fold(blank, game.entries, Random(seed))


def test_a_clock_that_was_kept_through_a_removal_ends_with_the_next_move():
    game = Given(3, "red", "blue", "green", move_timeout_millis=MINUTE)
    mover = game.table.on_turn.player_id
    game.do(SERVER, RemovePlayer(player_id="blue" if mover == "red" else "red"))
    removed, count = game.table, len(game.entries)
    game.do(mover, game.table.position().moves[0], now=removed.time + 1000)

    folded = fold(removed, [entry.record for entry in game.entries[count:]])

    assert folded.deadline == removed.time + 1000 + MINUTE
    assert folded == game.table


def changed(change):
    def damage(public):
        change(envelope := Envelope.FromString(public))
        return envelope.SerializeToString()

    return damage


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (changed(lambda e: setattr(e, "version", 99)), "event 99 in place of 21"),
        (changed(lambda e: e.ClearField("version")), "event 0 in place of 21"),
        (changed(lambda e: e.ClearField("payload")), "event 21, of type"),
        (changed(lambda e: setattr(e.payload, "type_url", "x/New")), "event 21, of type"),
        (changed(lambda e: setattr(e.payload, "value", b"\xff")), "do not parse"),
        (lambda public: public[:-1], "do not parse"),
    ],
)
def test_a_damaged_event_among_sound_ones_is_refused(damage, cause):
    duel = installed_games().newest("duel")
    commits = list(simulate(duel, Terms(), [random_bot] * 2, Random(1)))
    records = [entry.record for each in commits for entry in each.entries]
    records[20] = records[20]._replace(public=damage(records[20].public))

    with pytest.raises(Unreadable, match=cause):
        fold(commits[0].before, records)
