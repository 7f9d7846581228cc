"""Every refusal has its code and reason, says what to do, and stores nothing."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from google.protobuf.any_pb2 import Any
from google.protobuf.duration_pb2 import Duration

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.v1 import table_pb2
from tests.support.api import next_move, refused

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def scene(pair):
    api = pair.a
    running, players = api.start_game("chase")
    mover, move = next_move(running, players)
    finished, leavers = api.start_game("chase")
    leavers[0].Resign(game_id=finished)
    host = api.guest()
    waiting = host.CreateGame(game_type="chase", seat_count=3, command_id="used").game.id
    host.JoinGame(game_id=waiting)
    return SimpleNamespace(
        anyone=api,
        forger=api.with_token(host.token[:-6] + "AAAAAA"),
        stranger=api.guest(),
        host=host,
        mover=mover,
        rival=next(player for player in players if player is not mover),
        first=players[0],
        winner=leavers[1],
        running=running,
        finished=finished,
        waiting=waiting,
        move=move,
    )


def create(s, **fields):
    return s.host.CreateGame(**{"game_type": "chase", "seat_count": 2} | fields)


def move(s, player=None, **fields):
    return (player or s.mover).SubmitMove(**s.move | fields)


def with_unknown_field(packed):
    return Any(type_url=packed.type_url, value=packed.value + b"\xf8\x07\x01")


CASES = {
    "INVALID_ARGUMENT": [
        ("MISSING_FIELD", lambda s: s.anyone.CreatePlayer(display_name=" ")),
        ("TOO_LONG", lambda s: s.anyone.CreatePlayer(display_name="x" * 65)),
        ("MALFORMED", lambda s: s.anyone.CreatePlayer(display_name="red\x1b[2J")),
        ("TOO_LARGE", lambda s: s.anyone.CreatePlayer(display_name="x" * 1_000_000)),
        ("MALFORMED", lambda s: s.anyone.GetGame(b"\xff\xff\xff")),
        ("MISSING_FIELD", lambda s: s.anyone.GetGame()),
        ("MISSING_FIELD", lambda s: create(s, command_id="")),
        ("TOO_LONG", lambda s: create(s, command_id="x" * 129)),
        ("MISSING_FIELD", lambda s: create(s, game_type="")),
        ("UNKNOWN_GAME_TYPE", lambda s: create(s, game_type="chess")),
        ("BAD_SEAT_COUNT", lambda s: create(s, seat_count=7)),
        ("BAD_SEAT_COUNT", lambda s: create(s, seat_count=0)),
        ("BAD_TIMEOUT", lambda s: create(s, move_timeout=Duration(seconds=-1))),
        ("BAD_TIMEOUT", lambda s: create(s, move_timeout=Duration(seconds=2**62))),
        ("BAD_OPTIONS", lambda s: create(s, options=pack(chase.Options(max_rounds=2**31)))),
        ("UNKNOWN_TYPE", lambda s: create(s, options=pack(chase.Drive()))),
        ("UNKNOWN_CONTENT", lambda s: create(s, content="printed")),
        ("UNKNOWN_SCENARIO", lambda s: create(s, scenario="first")),
        ("UNKNOWN_BOT", lambda s: s.host.AddBot(game_id=s.waiting, bot="oracle")),
        ("BAD_CLIENT_SEED", lambda s: s.stranger.JoinGame(game_id=s.waiting, client_seed=b"1")),
        ("MISSING_FIELD", lambda s: move(s, expected_version=None)),
        ("MISSING_FIELD", lambda s: move(s, move=None)),
        ("UNKNOWN_TYPE", lambda s: move(s, move=pack(table_pb2.Resign()))),
        ("UNKNOWN_TYPE", lambda s: move(s, move=pack(chase.ArrestRolled(caught=True)))),
        ("MALFORMED", lambda s: move(s, move=with_unknown_field(s.move["move"]))),
        ("MALFORMED", lambda s: move(s, expected_hash=b"short")),
        ("NO_SUCH_VERSION", lambda s: s.anyone.GetGame(game_id=s.running, at_version=0)),
        ("NO_SUCH_VERSION", lambda s: s.anyone.GetGame(game_id=s.running, at_version=999)),
        (
            "NO_SUCH_VERSION",
            lambda s: next(s.anyone.WatchGame(game_id=s.running, after_version=99)),
        ),
        ("BAD_PAGE_SIZE", lambda s: s.anyone.ListEvents(game_id=s.running, page_size=1001)),
    ],
    "UNAUTHENTICATED": [
        ("TOKEN_REQUIRED", lambda s: move(s, s.anyone)),
        ("TOKEN_REQUIRED", lambda s: s.anyone.VoidGame(game_id=s.running)),
        ("BAD_TOKEN", lambda s: s.forger.GetGame(game_id=s.running)),
        ("BAD_TOKEN", lambda s: s.forger.CreatePlayer(display_name="Guest")),
        ("BAD_TOKEN", lambda s: s.anyone.GetServerInfo(headers=[("authorization", "")])),
    ],
    "PERMISSION_DENIED": [
        ("NOT_SEATED", lambda s: move(s, s.stranger)),
        ("NOT_SEATED", lambda s: s.stranger.Resign(game_id=s.running)),
        ("NOT_SEATED", lambda s: s.stranger.LeaveGame(game_id=s.waiting)),
        ("NOT_HOST", lambda s: s.stranger.AddBot(game_id=s.waiting, bot="random")),
        ("NOT_HOST", lambda s: s.stranger.StartGame(game_id=s.waiting)),
        ("NOT_HOST", lambda s: s.stranger.CancelGame(game_id=s.waiting)),
        ("NOT_ADMIN", lambda s: s.host.VoidGame(game_id=s.waiting)),
        ("NOT_ADMIN", lambda s: s.host.DeletePlayer(player_id=s.rival.player_id)),
    ],
    "NOT_FOUND": [
        ("GAME_NOT_FOUND", lambda s: s.anyone.GetGame(game_id="0" * 20)),
        ("GAME_NOT_FOUND", lambda s: s.stranger.JoinGame(game_id="0" * 20)),
        ("GAME_NOT_FOUND", lambda s: s.stranger.JoinGame(game_id="{0.1}:feed\r\n*")),
    ],
    "FAILED_PRECONDITION": [
        ("NOT_YOUR_TURN", lambda s: move(s, s.rival)),
        ("ILLEGAL_MOVE", lambda s: move(s, move=pack(chase.Drive(destination="x" * 30_000)))),
        ("TABLE_FULL", lambda s: s.stranger.JoinGame(game_id=s.running)),
        ("TABLE_FULL", lambda s: s.first.AddBot(game_id=s.running, bot="random")),
        ("ALREADY_SEATED", lambda s: s.host.JoinGame(game_id=s.waiting)),
        ("TOO_FEW_PLAYERS", lambda s: s.host.StartGame(game_id=s.waiting)),
        ("NOT_STARTED", lambda s: s.host.Resign(game_id=s.waiting)),
        ("ALREADY_STARTED", lambda s: s.first.LeaveGame(game_id=s.running)),
        ("ALREADY_STARTED", lambda s: s.first.CancelGame(game_id=s.running)),
        ("GAME_OVER", lambda s: move(s, s.winner, game_id=s.finished)),
        ("NOT_FINISHED", lambda s: s.mover.GetGame(game_id=s.running, reveal=True)),
        ("HISTORY_DIVERGED", lambda s: move(s, expected_hash=bytes(32))),
        ("HISTORY_DIVERGED", lambda s: move(s, expected_version=999, expected_hash=bytes(32))),
    ],
    "ABORTED": [
        ("STALE_VERSION", lambda s: move(s, expected_version=s.move["expected_version"] - 1)),
        ("STALE_VERSION", lambda s: move(s, expected_version=0)),
    ],
    "ALREADY_EXISTS": [("COMMAND_ID_REUSED", lambda s: create(s, command_id="used"))],
}


@pytest.mark.parametrize(
    ("code", "reason", "attempt"), [(code, *case) for code in CASES for case in CASES[code]]
)
def test_a_refusal_stores_nothing(pair, scene, code, reason, attempt):
    def stored():
        """Every key of the partitions. Beats, the ledger and leases change by themselves."""
        redis = pair.redis.client
        return {
            key: redis.dump(key) for key in redis.keys("rapsheet:{[0-9]*") if b":uptime" not in key
        }

    before = stored()

    with refused(code, reason) as refusal:
        attempt(scene)

    assert before and stored() == before
    assert refusal.message.endswith(".") and len(refusal.message) < 300


def test_an_illegal_move_names_its_rule(scene):
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE") as refusal:
        move(scene, move=pack(chase.Drive(destination="nowhere")))

    assert refusal.metadata["rule"] == "C5" and "C5" in refusal.message


def test_a_stale_move_is_told_both_versions(scene):
    with refused("ABORTED", "STALE_VERSION") as refusal:
        move(scene, expected_version=2)

    assert dict(refusal.metadata) == {
        "expected": "2",
        "version": str(scene.move["expected_version"]),
    }


def test_the_manual_lists_every_reason():
    kinds = "Invalid|Unauthenticated|Forbidden|NotFound|NotNow|Stale|Reused|Exhausted|Unavailable"
    sources = [path for folder in ("domain", "service") for path in (ROOT / folder).rglob("*.py")]
    raised = re.findall(
        rf'(?:{kinds}|__init__)\(\s*"([A-Z_]+)"', "".join(path.read_text() for path in sources)
    )
    manual = (ROOT / "docs" / "api.md").read_text()

    # No caller can ask for a timeout, so only the verifier ever meets that one.
    assert {reason for reason in raised if f"`{reason}`" not in manual} == {"NOT_DUE"}
