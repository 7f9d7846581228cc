"""Forfeits and removals hold in an honest log, and are caught in a forged one."""

import pytest

from rapsheet.domain.audit.verify import Status
from rapsheet.domain.audit.witness import Cheating, Witness
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.lobby.create import Terms, create
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from tests.audit.logs import Log, failure, judge
from tests.audit.test_arranged import NOON, SEED
from tests.audit.test_live import check_with_node
from tests.frontends.node import needs_node

PINKS_SEED = b"p" * 32


def moderated():
    """Red, the host, removes pink. Blue takes the seat, and forfeits it."""
    commits = [create(installed_games().newest("duel"), "game-1", "red", Terms(2), SEED, NOON)]
    for actor, command in [
        ("pink", pb.Join(client_seed=PINKS_SEED)),
        ("red", pb.KickPlayer(player_id="pink")),
        ("blue", pb.Join()),
        ("red", pb.Join()),
        ("", pb.ForfeitSeat(seat=0, note="Abuse")),
    ]:
        commits.append(decide(commits[-1].after, actor, command, NOON))
    return Log.of(commits)


def forgeries():
    """Those that show without the game's rules, each with the version of its bad event."""
    log = moderated()
    kick, forfeit = log.first(pb.PlayerKicked), log.first(pb.SeatForfeited)
    rejoin = log.forge(kick + 2, lambda _, event, __: setattr(event, "player_id", "pink"))

    def moved(version, to):
        """The event at `version`, in the place of another."""
        copy = log.replace(to, log[version])
        return copy.forge(to, lambda envelope, *_: setattr(envelope, "version", to))

    return [
        (kick, log.forge(kick, lambda envelope, *_: setattr(envelope, "actor", "blue"))),
        (forfeit, log.forge(forfeit, lambda envelope, *_: setattr(envelope, "actor", "red"))),
        (kick + 2, rejoin),
        (forfeit, moved(kick, forfeit)),
        (kick, moved(forfeit, kick)),
    ]


def test_an_honest_log_holds():
    assert judge(moderated().lines()).status is Status.HOLDS


def test_a_witness_catches_a_forgery_without_the_rules():
    for version, log in forgeries():
        witness = Witness("game-1")
        with pytest.raises(Cheating) as caught:
            for entry in log.entries:
                witness.see_record(entry.record)
        assert caught.value.version == version


@pytest.mark.parametrize(
    ("event", "field", "value"),
    [
        (pb.PlayerKicked, "seat", 1),
        (pb.PlayerKicked, "player_id", "green"),
        (pb.SeatForfeited, "seat", 1),
        (pb.SeatForfeited, "note", ""),
    ],
)
def test_an_event_that_is_not_its_commands_does_not_hold(event, field, value):
    log = moderated()
    forged = log.forge(log.first(event), lambda _, payload, __: setattr(payload, field, value))

    assert failure(forged.lines())[0] == log.first(event)


def test_a_game_may_start_without_the_seed_of_a_player_who_was_removed():
    witness = Witness("game-1", client_seed=PINKS_SEED)

    for entry in moderated().entries:
        witness.see_record(entry.record)

    assert witness.kicked


@needs_node
@pytest.mark.slow
def test_the_node_checker_agrees(tmp_path):
    codes = []
    for log in [moderated(), *(log for _, log in forgeries())]:
        (tmp_path / "game.jsonl").write_text(log.text())
        codes.append(check_with_node(tmp_path / "game.jsonl").exit_code)

    assert codes == [0, 1, 1, 1, 1, 1]
