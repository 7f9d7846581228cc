"""A verifier key pins its origin, and a monitor follows the ledger to a new one."""

import json

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.domain.audit.verify import Status
from rapsheet.domain.ledger.notes import verifier_key
from tests.audit.logs import PUBLIC_KEY, played
from tests.client.relay import Cut, Relay
from tests.ledger.scenes import dump, entered, kinds, monitor, proof_of, rated_game, restore
from tests.support.commands import output_of, rapsheet
from tests.support.waiting import eventually

OURS, OTHER = (verifier_key(name, PUBLIC_KEY) for name in ("rapsheet/ours", "rapsheet/other"))


@pytest.mark.parametrize(
    ("keys", "exit_code"),
    [([OURS], 1), ([OTHER], 0), ([OURS, OTHER], 0), ([PUBLIC_KEY.hex()], 0), ([], 0)],
)
def test_a_proof_from_another_log_with_the_same_key_holds_only_by_a_key_for_that(
    tmp_path, keys, exit_code
):
    (path := tmp_path / "game.jsonl").write_text(played("duel").text())
    (tmp_path / "game.jsonl.tlog-proof").write_text(played("duel").proof("rapsheet/other"))

    done = rapsheet("verify", path, *[f"--public-key={key}" for key in keys])

    assert done.exit_code == exit_code
    assert ("is from another ledger" in done.output) == bool(exit_code)
    assert (verify_file(path, public_keys=keys).status is Status.FAILS) == bool(exit_code)


def test_a_verifier_key_whose_origin_was_edited_is_refused():
    done = rapsheet("verify", "game.jsonl", "--public-key", OURS.replace("ours", "other"))

    assert (done.exit_code, "no Ed25519 verifier key" in done.output) == (2, True)


def test_a_server_that_names_one_origin_and_signs_another_is_caught(api, server, stack, tmp_path):
    [game_id] = entered(api.guest())
    key = verifier_key("rapsheet/other", api.GetServerInfo().seal_keys[0].public_key)
    relay = stack.enter_context(Relay(server.address))
    relay.meddle = lambda name, r: hasattr(r, "verifier_key") and setattr(r, "verifier_key", key)

    done = rapsheet("export", game_id, "-o", tmp_path, "--server", relay.address)

    assert (done.exit_code, "is from another ledger" in done.output) == (1, True)
    assert kinds(monitor(relay.address, tmp_path / "state")[1]) == [("bad_checkpoint", None)]


def begin_new_origin(site):
    old = site.api.GetCheckpoint().origin
    output_of("ledger", "new-origin", "--force", *site.where)
    eventually(lambda: site.api.GetCheckpoint().origin != old)


def test_a_monitor_with_a_pinned_key_reports_a_new_origin_until_it_is_accepted(site, tmp_path):
    entered(site.host)
    pinned = "--public-key", site.api.GetCheckpoint().verifier_key
    assert site.monitor(*pinned)[0] == 0

    begin_new_origin(site)

    for state in site.state, tmp_path / "newcomer.json", tmp_path / "newcomer.json":
        code, report = monitor(site.server.address, state, *pinned)
        assert (code, kinds(report)) == (1, [("new_origin", None)])
    assert site.monitor(*pinned, "--accept")[1]["accepted"] == 1
    assert site.monitor(*pinned)[0] == 0
    begin_new_origin(site)
    assert kinds(site.monitor(*pinned)[1]) == [("new_origin", None)]


@pytest.mark.slow
def test_a_game_that_comes_back_late_to_a_new_origin_is_not_taken_for_lost(site, stack):
    [game_id] = entered(site.host)
    assert site.monitor()[0] == 0
    backup = dump(site.redis.client, "*{ledger}*")
    [late] = entered(site.host)
    assert site.monitor()[0] == 0
    site.redis.client.set("rapsheet:ledger.lease", "a sequencer that is slow")
    restore(site.redis.client, backup, "*{ledger}*")
    begin_new_origin(site)
    relay = stack.enter_context(Relay(site.server.address))

    def lag(name, response):
        if name == "ListGames":
            response.Clear()
        if relay.answered["GetCheckpoint"] == 3:
            site.redis.client.delete("rapsheet:ledger.lease")

    relay.meddle = lag
    code, report = monitor(relay.address, site.state, "--accept")

    assert (code, report["accepted"], report["games_verified"]) == (0, 1, 2)
    assert set(json.loads(site.state.read_text())["games"]) == {game_id, late}


@pytest.mark.slow
def test_games_that_a_new_origin_loses_or_changes_are_named_even_after_a_broken_run(
    site, stack, monkeypatch
):
    monkeypatch.setattr("rapsheet.client.cli.commands.monitor.PATIENCE", 0.1)
    changed, players = site.api.start_game()
    backup = dump(site.redis.client)
    players[0].Resign(game_id=changed)
    [lost] = entered(site.host)
    proof_of(site.api, changed)
    assert site.monitor()[0] == 0
    site.restart_with(backup)
    players[1].Resign(game_id=changed)
    begin_new_origin(site)
    proof_of(site.api, changed)
    relay = stack.enter_context(Relay(site.server.address))
    relay.meddle = lambda name, response: name == "ExportGame" and cut()

    assert monitor(relay.address, site.state, "--accept")[0] == 2

    assert kinds(site.monitor()[1]) == [("game_dropped", lost), ("game_swapped", changed)]
    assert [site.monitor("--accept")[0], site.monitor()[0]] == [0, 0]


def cut():
    raise Cut


@pytest.mark.slow
def test_after_a_restore_a_pinned_monitor_reports_only_the_new_origin(
    start_process, connect, tmp_path
):
    archive, state = ("--archive", tmp_path / "archive"), tmp_path / "state.json"
    server = start_process(*archive, "--archive-after", "0")
    api = connect(server)
    players = [api.guest() for _ in range(3)]
    rated_game(*players[:2])
    output_of("backup", "-o", tmp_path / "backup", "--data-dir", server.data_dir, *archive)
    for order in players, players[::-1]:
        proof_of(api, rated_game(*order, game_type="chase").game.id)
    pinned = "--public-key", api.GetCheckpoint().verifier_key
    assert monitor(server.address, state, *pinned)[0] == 0
    eventually(lambda: len([*tmp_path.glob("archive/games/*/*.game.gz")]) == 3)
    server.stop()

    output_of("restore", tmp_path / "backup", "--data-dir", tmp_path / "new", *archive)

    address = start_process("--data-dir", tmp_path / "new", *archive).address
    assert kinds(monitor(address, state, *pinned)[1]) == [("new_origin", None)]
    code, report = monitor(address, state, *pinned, "--accept")
    assert (code, report["accepted"], report["rated_games"]) == (0, 1, 3)
    assert monitor(address, state, *pinned)[0] == 0
