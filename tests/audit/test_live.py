"""Exporting from a real server, and auditing its Redis."""

import gzip
import json
import os
import shutil
import subprocess
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.domain.audit.verify import Receipt, Status
from rapsheet.service.api.handlers.reads import MESSAGE_BYTES
from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.v1.envelope_pb2 import Envelope
from tests.audit.logs import judge, played
from tests.client.relay import Relay
from tests.support.api import play, refused, unpacked
from tests.support.commands import Done, rapsheet
from tests.support.positions import chase_with_a_kept_card
from tests.support.waiting import eventually

CHECKER = Path(__file__).parents[2] / "examples" / "checker" / "check.mjs"
needs_node = pytest.mark.skipif(
    not shutil.which("node") and "CI" not in os.environ, reason="needs Node 20"
)


@pytest.fixture
def run(tmp_path):
    """The real command, in an empty folder and without the user's settings."""
    return partial(rapsheet, env={"XDG_CONFIG_HOME": tmp_path / "config"}, cwd=tmp_path)


def download(caller, game_id):
    return [line for part in caller.ExportGame(game_id=game_id) for line in part.lines]


def parsed(caller, game_id):
    return [json.loads(line) for line in download(caller, game_id)]


def open_parts(lines):
    return [line["version"] for line in lines[1:-1] for part in line["hidden"] if part["data"]]


def finished_duel(api, **terms):
    game_id, players = api.start_game("duel", **terms)
    play(game_id, players, Random(1), moves=6)
    players[0].Resign(game_id=game_id)
    return game_id, players


def check_with_node(path, *arguments):
    done = subprocess.run(["node", CHECKER, path, *arguments], capture_output=True, text=True)
    return Done(done.returncode, done.stdout, done.stderr)


def test_an_export_is_streamed_in_small_messages_under_the_published_key(api):
    game_id, players = api.start_game("duel")
    game = play(game_id, players, Random(1))[-1].game
    [key] = api.GetServerInfo().seal_keys

    parts = list(api.ExportGame(game_id=game_id))

    lines = [json.loads(line) for part in parts for line in part.lines]
    receipts = [Receipt(game.version, game.head_hash)]
    assert judge(lines, public_keys=[key.public_key], receipts=receipts).status is Status.HOLDS
    assert lines[-1]["seal"]["key_id"] == key.key_id
    assert len(parts) > 1
    assert max(part.ByteSize() for part in parts) < 1.2 * MESSAGE_BYTES


def test_an_export_withholds_others_secrets_until_the_game_ends(api, run):
    game_id, _, holder, _ = chase_with_a_kept_card(api)
    own, public = parsed(holder, game_id), parsed(api, game_id)

    assert judge(own).status is judge(public).status is Status.UNFINISHED
    assert open_parts(public) == []
    assert open_parts(own) == [
        event.version for event in holder.events(game_id) for p in event.hidden_parts if p.data
    ]
    assert min(open_parts(own)) > 1
    seated = run("export", game_id, "--server", api.address, "--token", holder.token)
    assert [json.loads(line) for line in seated.stdout.splitlines()] == own
    assert "shows your secrets" in seated.stderr

    holder.Resign(game_id=game_id)
    assert judge(parsed(api, game_id)).status is Status.HOLDS


def test_a_private_game_is_exported_only_to_those_who_take_part(api):
    game_id, players = finished_duel(api, private=True)

    assert judge(parsed(players[1], game_id)).status is Status.HOLDS
    with refused("NOT_FOUND", "GAME_NOT_FOUND"):
        download(api.guest(), game_id)


def test_export_then_verify(api, run, tmp_path):
    game_id, _ = finished_duel(api)

    assert run("export", game_id, "--server", api.address, "-o", "game.jsonl.gz").exit_code == 0
    assert run("verify", "game.jsonl.gz").exit_code == 0
    assert (tmp_path / "game.jsonl.gz").read_bytes().startswith(b"\x1f\x8b")


def test_a_failed_export_says_why_and_leaves_the_folder_as_it_was(api, run, tmp_path):
    game_id, _ = finished_duel(api)
    (tmp_path / "game.jsonl").write_text("earlier")

    unknown = run("export", "0" * 20, "--server", api.address, "-o", "game.jsonl")
    unwritable = run("export", game_id, "--server", api.address, "-o", "none/game.jsonl")

    assert (unknown.exit_code, unwritable.exit_code) == (2, 2)
    assert unknown.stderr == "rapsheet: There is no such game; check its id.\n"
    assert unwritable.stderr.startswith("rapsheet: Cannot write to none/game.jsonl: No such")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"game.jsonl": "earlier"}


def test_a_servers_text_is_inert_on_standard_output(api, run):
    game_id, _ = finished_duel(api)

    with Relay(api.address) as relay:
        relay.meddle = lambda name, part: name == "ExportGame" and part.lines.append("\x1b]0;x\x07")
        output = run("export", game_id, "--server", relay.address).stdout

    assert output.splitlines()[-1] == r"\x1b]0;x\x07"


def drop_an_event(name, part):
    if name == "ExportGame" and part.lines[0].startswith('{"format"'):
        del part.lines[3]


def test_an_export_that_does_not_hold_is_kept_beside_the_good_one(api, run, tmp_path):
    game_id, _ = finished_duel(api)
    run("export", game_id, "--server", api.address, "-o", "game.jsonl.gz")

    with Relay(api.address) as relay:
        relay.meddle = drop_an_event
        saved = run("export", game_id, "--server", relay.address, "-o", "game.jsonl.gz")
        printed = run("export", game_id, "--server", relay.address)

    (evidence,) = tmp_path.glob("game-failed-*.jsonl.gz")
    assert (saved.exit_code, printed.exit_code) == (1, 1)
    assert "DOES NOT HOLD: event 3" in saved.stderr
    assert evidence.name in saved.stderr
    assert gzip.decompress(evidence.read_bytes()).decode() == printed.stdout
    assert verify_file(tmp_path / "game.jsonl.gz").status is Status.HOLDS


def test_all_tries_again_for_a_game_whose_export_did_not_hold(start_server, connect, run, tmp_path):
    api = connect(start_server())
    game_id, _ = finished_duel(api)
    eventually(lambda: any(game.HasField("result") for game in api.ListGames().games))

    with Relay(api.address) as relay:
        relay.meddle = drop_an_event
        bad = run("export", "--all", "--server", relay.address, "-o", "out")
    good = run("export", "--all", "--server", api.address, "-o", "out")

    assert (bad.exit_code, good.exit_code) == (1, 0)
    assert verify_file(tmp_path / "out" / f"{game_id}.jsonl").status is Status.HOLDS
    assert len(list(tmp_path.glob(f"out/{game_id}-failed-*.jsonl"))) == 1


def test_all_finished_games_are_exported_once(start_server, connect, run, tmp_path):
    api = connect(start_server())
    finished = {finished_duel(api)[0] for _ in range(3)}
    api.start_game("duel")
    eventually(lambda: sum(game.HasField("result") for game in api.ListGames().games) == 3)

    first, again = (run("export", "--all", "--server", api.address, "-o", "out") for _ in range(2))

    assert (first.exit_code, again.exit_code) == (0, 0)
    assert "Wrote 0 to out; 3 were there already." in again.stderr
    assert {verify_file(path).header.game_id for path in (tmp_path / "out").iterdir()} == finished


def test_an_early_export_does_not_stand_in_for_the_finished_game(
    start_server, connect, run, tmp_path
):
    api = connect(start_server())
    game_id, players = api.start_game("duel")
    run("export", game_id, "--server", api.address, "-o", ".")
    players[0].Resign(game_id=game_id)
    eventually(lambda: any(game.HasField("result") for game in api.ListGames().games))

    run("export", "--all", "--server", api.address, "-o", ".")

    assert {path.name: verify_file(path).status for path in tmp_path.glob("*.jsonl")} == {
        f"{game_id}-running.jsonl": Status.UNFINISHED,
        f"{game_id}.jsonl": Status.HOLDS,
    }


@needs_node
def test_the_node_checker_agrees_on_a_real_export(api, tmp_path):
    game_id, _, holder, _ = chase_with_a_kept_card(api)
    key, path = api.GetServerInfo().seal_keys[0].public_key.hex(), tmp_path / "game.jsonl"

    path.write_text("\n".join(download(holder, game_id)))
    assert check_with_node(path, key).exit_code == 3
    holder.Resign(game_id=game_id)
    path.write_text("\n".join(download(api, game_id)))
    result, ours = check_with_node(path, key), verify_file(path)

    assert result.exit_code == 0
    assert f"{ours.version} events, {ours.draws} draws" in result.stdout
    assert check_with_node(path, "00" * 32).exit_code == 1
    for unfit in key[:-1], api.GetCheckpoint().verifier_key:
        assert check_with_node(path, unfit).exit_code == 2
    (tmp_path / "game.jsonl.tlog-proof").touch()
    assert "its ledger proof is not checked" in check_with_node(path).stdout


@needs_node
def test_the_node_checker_catches_a_dropped_event_a_loaded_die_and_a_false_seal(tmp_path):
    log = played("duel")
    roll = log.versions(lambda entry: getattr(entry.payload, "rolled", None))[0]

    def load(envelope, payload, _):
        envelope.draw.outcomes[0] = payload.rolled[0] % 6
        payload.rolled[0] = envelope.draw.outcomes[0] + 1

    def complaint(lines):
        (tmp_path / "game").write_text("\n".join(map(json.dumps, lines)))
        result = check_with_node(tmp_path / "game")
        assert result.exit_code == 1
        return result.stdout

    lines = log.lines()
    assert "event 9: it is out of order" in complaint(lines[:9] + lines[10:])
    assert f"event {roll}: its draw does not follow" in complaint(log.forge(roll, load).lines())
    lines[-1]["seal"]["signature"] = played("duel", seed=2).lines()[-1]["seal"]["signature"]
    assert "the signature is false" in complaint(lines)


@needs_node
@pytest.mark.parametrize("name", ["chase", "duel"])
def test_the_node_checker_agrees_on_recorded_games_and_needs_a_seed(name, tmp_path):
    recorded = Path(__file__).parents[1] / "fixtures" / "games"
    seedless = played(name).forge(1, lambda _, __, secrets: secrets[0].ClearField("seed"))
    (tmp_path / "game").write_text(seedless.text())

    assert check_with_node(recorded / f"{name}-v1-finished.jsonl.gz").exit_code == 0
    assert check_with_node(recorded / f"{name}-v1-running.jsonl.gz").exit_code == 3
    assert "event 1: the seed is not 32 bytes" in check_with_node(tmp_path / "game").stdout


def test_an_audit_of_a_running_server_counts_its_games_and_dice(start_process, connect, run):
    server = start_process()
    api = connect(server)
    games = [finished_duel(api)[0], finished_duel(api)[0], api.start_game("duel")[0]]
    games.append(api.start_game("chase")[0])
    events = [event for game_id in games for event in api.events(game_id)]
    dice = Counter(die for each in events for die in getattr(unpacked(each.payload), "rolled", ()))

    result = run("audit", "--data-dir", server.data_dir, "--json")

    report = json.loads(result.stdout)
    assert (result.exit_code, report["findings"]) == (0, [])
    assert (report["holds"], report["unfinished"], report["events"]) == (2, 2, len(events))
    assert report["dice"] == [dice[face] for face in range(1, 7)]
    assert report["chi_squared"]["degrees_of_freedom"] == 5
    assert "5 degrees of freedom, p = " in run("audit", "--data-dir", server.data_dir).stdout


def test_an_audit_names_what_was_done_in_redis(start_redis, start_server, connect, run):
    redis = start_redis()
    api = connect(start_server("--redis", redis.url))
    edited, gapped, cut, deleted, _ = (api.start_game("duel")[0] for _ in range(5))
    keys = {key.decode().rpartition(":")[2]: key for key in redis.client.keys("*:game:*")}
    entries = redis.client.xrange(keys[edited])
    redis.client.delete(keys[edited], keys[deleted])
    for number, (entry_id, fields) in enumerate(entries, start=1):
        if number == 5:
            event = StoredEvent.FromString(fields[b"event"])
            event.public_bytes += Envelope(actor="someone").SerializeToString()
            fields[b"event"] = event.SerializeToString()
        redis.client.xadd(keys[edited], fields, id=entry_id)
    redis.client.xdel(keys[gapped], "3-0")
    redis.client.xdel(keys[cut], *[each[0] for each in redis.client.xrange(keys[cut])[2:]])

    result = run("audit", "--redis", redis.url, "--json")

    report = json.loads(result.stdout)
    assert (result.exit_code, report["fails"], report["unfinished"]) == (1, 4, 1)
    found = {finding["game_id"]: finding["version"] for finding in report["findings"]}
    assert found == {edited: 5, gapped: 3, cut: 3, deleted: 1}
    assert all(
        each.keys() == {"status", "game_id", "version", "what"} for each in report["findings"]
    )
    assert f"game {gapped}: event 3: it is deleted" in run("audit", "--redis", redis.url).stdout

    redis.client.delete(*redis.client.keys("*:feed"))
    assert json.loads(run("audit", "--redis", redis.url, "--json").stdout)["games"] == 4
