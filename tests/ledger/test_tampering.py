"""What an operator, or a lost write, can do to the record, and who then notices."""

import json

import pytest

from rapsheet.domain.ledger.notes import parse_checkpoint
from rapsheet.storage.v1.ledger_pb2 import StoredRating
from tests.archive.scenes import await_archived
from tests.client.relay import Cut, Relay
from tests.ledger.scenes import (
    all_entries,
    cancelled_game,
    dump,
    entered,
    kinds,
    let_all_move,
    monitor,
    proof_of,
    rated_game,
    start_rated,
)
from tests.support.api import refused
from tests.support.commands import output_of, rapsheet
from tests.support.observing import http_get
from tests.support.servers import ServerProcess
from tests.support.site import KEYS
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

GAMES = "rapsheet:{0.*"  # the one partition's keys


def test_a_game_that_is_deleted_and_reindexed_away_leaves_a_trace(site, tmp_path):
    _, dropped, _ = entered(site.host, 3)
    assert site.monitor()[0] == 0
    site.server.stop()
    site.redis.client.delete(*site.redis.client.keys(f"*:game:{dropped}"))
    output_of("reindex", *site.where)
    site.server.start()
    output_of("projections", "rebuild", *site.where)

    assert site.findings() == [(dropped, "it is gone, though it is entry 1 of the ledger")]
    for state in site.state, tmp_path / "newcomer.json", tmp_path / "newcomer.json":
        code, report = monitor(site.server.address, state)
        assert (code, kinds(report)) == (1, [("game_dropped", dropped)])
    assert [site.monitor("--accept")[0], site.monitor()[0]] == [0, 0]


def test_a_verified_game_that_goes_while_the_list_still_has_it_is_named(site):
    _, dropped = entered(site.host, 2)
    assert site.monitor()[0] == 0

    site.restart_with({}, f"*:game:{dropped}")

    assert dropped in [game.id for game in site.api.ListGames().games]
    code, report = site.monitor()
    assert (code, kinds(report)) == (1, [("game_dropped", dropped)])
    assert json.loads(site.state.read_text())["doubted"] == [dropped]


def test_a_game_that_ends_twice_has_two_entries_and_is_rated_once(site):
    players = [site.api.guest(), site.api.guest()]
    game_id = start_rated(players)
    let_all_move(game_id, players)
    backup = dump(site.redis.client, GAMES)
    players[1].Resign(game_id=game_id)
    proof_of(site.api, game_id)
    assert site.monitor()[0] == 0
    site.restart_with(backup, GAMES)
    assert site.findings() == [
        (game_id, "it is unfinished, though entry 0 of the ledger has its ending")
    ]

    players[0].Resign(game_id=game_id)
    first, second = eventually(lambda: len(found := all_entries(site.api)) > 1 and found)

    assert first.game_id == second.game_id == game_id
    assert (list(first.rated_result.places), second.HasField("rated_result")) == ([1, 3], False)
    assert site.api.GetGameProof(game_id=game_id).entry == second.entry
    rating = players[0].GetPlayerStats().rating
    assert (rating.games, rating.mu > 25) == (1, True)
    output_of("ledger", "rebuild-ratings", *site.where)
    assert players[0].GetPlayerStats().rating == rating
    assert site.findings() == [
        (game_id, "it has ended twice: the ledger has it as entries 0 and 1")
    ]
    code, report = site.monitor()
    assert (code, kinds(report)) == (1, [("ended_twice", game_id)])


def test_a_game_that_is_swapped_for_another_history_is_named(site):
    game_id, players = site.api.start_game()
    running = dump(site.redis.client)
    players[0].Resign(game_id=game_id)
    other_history = dump(site.redis.client, f"*:game:{game_id}")
    site.server.stop()
    for kept in (site.state.parent / "data/ledger").iterdir():
        kept.unlink()
    site.restart_with(running)
    players[1].Resign(game_id=game_id)
    proof_of(site.api, game_id)
    assert site.monitor()[0] == 0

    site.restart_with(other_history, f"*:game:{game_id}")

    assert site.findings() == [(game_id, "it has another history than entry 0 of the ledger")]
    for state in site.state, site.state.with_name("newcomer.json"):
        code, report = monitor(site.server.address, state)
        assert (code, kinds(report)) == (1, [("game_swapped", game_id)])
    done = rapsheet("export", game_id, "-o", site.state.parent, "--server", site.server.address)
    assert (done.exit_code, "DOES NOT HOLD against the ledger" in done.stderr) == (1, True)


@pytest.mark.parametrize("archived", [False, True], ids=["data directory", "archive"])
def test_a_restore_stops_the_signing_until_a_new_origin(
    open_site, start_process, connect, tmp_path, archived
):
    options = ("--archive", tmp_path / "archive") if archived else ()
    site = open_site(*options, kind=ServerProcess)
    [kept] = entered(site.host)
    backup = dump(site.redis.client)
    [lost] = entered(site.host)
    last = site.api.GetCheckpoint().note
    assert site.monitor()[0] == 0
    assert any(tmp_path.glob("data/ledger/*.checkpoint")) != archived

    site.restart_with(backup)
    later = [cancelled_game(site.host) for _ in range(2)]  # play goes on

    eventually(lambda: site.api.GetCheckpoint().halted)
    newcomer = connect(start_process(*site.where[:4], *KEYS, *options))
    for api in site.api, newcomer:
        assert api.GetCheckpoint().note == last
        assert api.GetGameProof(game_id=kept).index == 0
        with refused("FAILED_PRECONDITION", "LEDGER_HALTED"):
            api.GetGameProof(game_id=later[0])
    assert "signing has stopped" in site.server.log_path.read_text()
    assert "rapsheet_ledger_halted 1.0" in http_get(site.server, "/metrics")[1]
    assert kinds(site.monitor()[1]) == [("halted", None)]
    assert rapsheet("ledger", "status", *site.where).exit_code == 1

    output_of("ledger", "new-origin", *site.where)

    proof_of(site.api, later[1])
    first, *games = all_entries(newcomer)
    assert (first.previous_checkpoint, [each.game_id for each in games]) == (last, [kept, *later])
    assert site.api.GetCheckpoint().origin != parse_checkpoint(last).origin
    assert kinds(site.monitor()[1]) == [("new_origin", None)]
    code, report = site.monitor("--accept")
    assert (code, any(lost in note for note in report["notes"])) == (0, True)
    assert site.findings() == []
    again = rapsheet("ledger", "new-origin", *site.where)
    assert (again.exit_code, "needs no new origin" in again.stderr) == (2, True)


def test_the_monitor_catches_what_a_replica_without_a_disk_cannot(open_site, tmp_path):
    (tmp_path / "data").write_text("a file, so that nothing can be kept below it")
    site = open_site()
    entered(site.host)
    backup = dump(site.redis.client)
    entered(site.host)
    earlier = site.api.GetCheckpoint().note
    assert site.monitor()[0] == 0
    assert "Checkpoints cannot be kept" in site.server.log_path.read_text()

    site.restart_with(backup)

    for expected in "rolled_back", "contradiction", "contradiction":
        code, report = site.monitor()
        assert (code, kinds(report)) == (1, [(expected, None)])
        both = {"earlier_checkpoint": earlier, "checkpoint": site.api.GetCheckpoint().note}
        assert report["findings"][0]["evidence"] == both
        entered(site.host)


def test_a_changed_rating_is_caught_and_a_rebuild_mends_it(site):
    winner, loser = site.api.guest(), site.api.guest()
    proof_of(site.api, rated_game(winner, loser).game.id)
    assert site.monitor()[0] == 0
    right, key, field = (
        loser.GetPlayerStats().rating,
        "rapsheet:{ledger}:ratings",
        f"duel {loser.player_id}",
    )
    stored = StoredRating.FromString(site.redis.client.hget(key, field))
    stored.mu += 10

    site.redis.client.hset(key, field, stored.SerializeToString())

    code, report = site.monitor()
    assert (code, kinds(report)) == (1, [("rating_differs", None)])
    assert report["findings"][0]["evidence"]["computed"]["mu"] == right.mu
    assert site.monitor("--accept")[0] == 0
    stored.mu += 10
    site.redis.client.hset(key, field, stored.SerializeToString())
    assert kinds(site.monitor()[1]) == [("rating_differs", None)]
    assert [loser.player_id in what for _, what in site.findings()] == [True]
    output_of("ledger", "rebuild-ratings", *site.where)
    assert loser.GetPlayerStats().rating == right
    assert (site.monitor()[0], site.findings()) == (0, [])


def test_an_entry_that_is_deleted_from_the_ledger_is_caught(site):
    entered(site.host, 3)

    site.redis.client.xdel("rapsheet:{ledger}:entries", "2-0")

    assert site.findings() == [(None, "the ledger is damaged: it lacks an entry from 0 to 2")]
    assert rapsheet("ledger", "rebuild-ratings", *site.where).exit_code == 2
    output_of("ledger", "new-origin", "--force", *site.where)
    eventually(lambda: site.api.GetCheckpoint().size == 4)
    assert site.findings() == []


def test_archived_games_are_held_against_the_ledger(open_site, tmp_path):
    site = open_site("--archive", tmp_path / "archive", "--archive-after", "0")
    game_ids = [rated_game(site.host, site.api.guest()).game.id, *entered(site.host)]
    await_archived(site.redis.client, *game_ids)
    assert (site.findings(), site.monitor()[1]["games_verified"]) == ([], 2)
    site.server.stop()

    site.redis.client.delete(*site.redis.client.keys(f"*:game:{game_ids[0]}"))
    output_of("reindex", *site.where)

    assert site.findings() == [(game_ids[0], "it is gone, though it is entry 0 of the ledger")]


def test_a_lying_relay_is_caught_and_a_broken_run_resumes(site, stack, monkeypatch):
    monkeypatch.setattr("rapsheet.client.cli.commands.monitor.PATIENCE", 1)
    winner = site.api.guest()
    game_ids = [*entered(site.host, 2), rated_game(winner, site.host).game.id]
    proof_of(site.api, game_ids[-1])
    relay = stack.enter_context(Relay(site.server.address))

    def through_relay(method, meddle):
        relay.meddle = lambda name, response: name == method and meddle(response)
        return monitor(relay.address, site.state)

    def cut_the_second(response):
        if game_ids[1] in response.lines[0]:
            raise Cut

    def raise_a_rating(response):
        response.game.changes[0].after.mu += 1

    def hide_a_player(response):
        del response.ratings[:1]

    assert kinds(through_relay("ListEntries", lambda r: r.entries.reverse())[1]) == [
        ("bad_entries", None)
    ]
    code, report = through_relay("ExportGame", cut_the_second)
    assert (code, report["status"], report["games_verified"]) == (2, "unfinished", 1)
    code, report = through_relay("GetRatingChanges", raise_a_rating)
    assert (report["previous_size"], kinds(report)) == (1, [("rating_differs", game_ids[2])])
    code, report = through_relay("GetRatings", hide_a_player)
    assert (report["previous_size"], kinds(report)) == (2, [("rating_differs", None)])
    code, report = site.monitor()
    assert (code, report["previous_size"], report["ratings_checked"]) == (0, 3, 2)


def test_a_state_of_another_kind_is_left_alone(server, tmp_path):
    state = tmp_path / "notes.json"
    state.write_text(json.dumps({"shopping": ["milk"]}))

    done = rapsheet("monitor", "--server", server.address, "--state", state)

    assert (done.exit_code, "is no state of this monitor" in done.stderr) == (2, True)
    assert "milk" in state.read_text()
