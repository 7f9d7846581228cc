"""A data directory that a release wrote opens whole, and all that its clients hold stays good."""

import json
import re
from contextlib import ExitStack
from functools import cache
from random import Random

import grpc
import jwt
import pytest

from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_OPEN
from tests.compatibility import calls
from tests.compatibility.release import RELEASES
from tests.compatibility.scenario import next_player
from tests.languages.english import english_in
from tests.support.api import Api, play
from tests.support.commands import json_of, output_of, rapsheet
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually
from tests.webhooks.receiver import Receiver

MOVES_BEFORE_RESIGNING = 10


@pytest.fixture
def data_dir(release, tmp_path):
    release.copy_data(tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def where(release, data_dir):
    return release.store_options(data_dir)


@pytest.fixture
def api(where, start_process, connect):
    return connect(start_process(*calls.SERVER_OPTIONS, *where))


@pytest.fixture(scope="module")
def readers(tmp_path_factory):
    with ExitStack() as stack:

        @cache
        def start(release):
            release.copy_data(folder := tmp_path_factory.mktemp("data"))
            options = *calls.SERVER_OPTIONS, *release.store_options(folder)
            return stack.enter_context(Api(stack.enter_context(ServerProcess(*options)).address))

        yield start


@pytest.fixture
def reader(release, readers):
    """In place of `api`, for tests that change nothing and so can share a server."""
    return readers(release)


def admin_of(release, api):
    return api.with_token(release.clients["tokens"]["admin"])


def releases_with(kind):
    return [release for release in RELEASES if kind in release.clients]


def changed_answers(release, api, kind, game_type=None):
    recorded = release.clients[kind]
    return [
        f"{call['method']} by {call['player']}{difference}"
        for call in (recorded[game_type] if game_type else recorded)
        for difference in calls.differences(
            call, call | {"answer": None, "refused": None} | ask(release, api, call)
        )
    ]


def but_for_ratings(changes):
    """Tables of three or more were rated wrongly, so those figures are not what they were."""
    return [each for each in changes if not re.search(r"\.(mu|sigma|ordinal): was", each)]


def ask(release, api, call):
    return calls.ask(api, release.clients["tokens"], call)


def verify(release, game, lines, folder):
    (folder / "export.jsonl").write_text("\n".join(lines) + "\n")
    evidence = "--public-key", release.clients["seal_key"], "--receipt", game["receipt"]
    return rapsheet("verify", "export.jsonl", *evidence, cwd=folder)


def test_reads_and_exports_give_what_they_gave(release, reader):
    admin = admin_of(release, reader)
    assert but_for_ratings(changed_answers(release, reader, "reads")) == []
    for name, game in release.clients["games"].items():
        assert calls.export(admin, game["id"]) == game["export"], name


def test_read_models_rebuilt_from_the_logs_give_the_same(release, data_dir, api):
    output_of("projections", "rebuild", "--data-dir", data_dir)

    assert but_for_ratings(changed_answers(release, api, "reads")) == []


def test_stored_games_are_listed_by_their_rules_version(release, reader):
    admin = admin_of(release, reader)

    listed = eventually(lambda: admin.ListGames(rules_version=1), ignoring=grpc.RpcError).games

    assert {game.id for game in listed} >= {x["id"] for x in release.clients["games"].values()}
    assert {game.rules_version for game in listed} == {1}
    assert not admin.ListGames(rules_version=2).games


def test_stored_players_are_found_by_name(release, reader):
    admin = admin_of(release, reader)

    found = eventually(lambda: admin.SearchPlayers(query="blabær"), ignoring=grpc.RpcError).players

    assert [release.clients["players"][each.player_id] for each in found] == ["blue"]


def test_a_repeated_command_gets_its_answer_and_adds_nothing(release, reader):
    admin = admin_of(release, reader)
    assert changed_answers(release, reader, "writes") == []
    for name, recorded in release.clients["games"].items():
        game = admin.game(recorded["id"])
        assert f"{game.version}:{game.head_hash.hex()}" == recorded["receipt"], name


def test_a_feed_cursor_resumes_and_goes_on_to_new_games(release, api):
    admin = admin_of(release, api)
    expected = release.clients["after_cursor"]

    events, cursor = calls.feed_events(admin, release.clients["cursor"], len(expected))
    game = api.guest().CreateGame(game_type="duel", seat_count=2).game

    assert events == expected
    assert calls.feed_events(admin, cursor, 1)[0] == [f"{game.id} 1:{game.head_hash.hex()}"]


def test_unfinished_games_are_played_on_and_verify(release, data_dir, api, tmp_path):
    admin = admin_of(release, api)
    tokens, random = release.clients["tokens"], Random(2)
    players = {
        key: api.with_token(tokens[name]) for key, name in release.clients["players"].items()
    }
    games = release.clients["games"].values()
    unfinished = [game for game in games if admin.game(game["id"]).status != GAME_STATUS_FINISHED]
    assert unfinished

    for recorded in unfinished:
        game_id = recorded["id"]
        while (game := admin.game(game_id)).status == GAME_STATUS_OPEN:
            guest = api.guest()
            players[guest.player_id] = guest
            guest.JoinGame(
                game_id=game_id, invite_code=players[game.host].game(game_id).invite_code
            )
        moves = 0
        while player_id := next_player(admin, game_id):
            player = players[player_id]
            game = player.game(game_id)
            if moves < MOVES_BEFORE_RESIGNING:
                move = random.choice(game.legal_moves).move
                player.SubmitMove(game_id=game_id, expected_version=game.version, move=move)
                moves += 1
            elif any(seat.bot for seat in game.seats):
                admin.VoidGame(game_id=game_id)
            else:
                player.Resign(game_id=game_id)

        assert moves
        done = verify(release, recorded, calls.export(admin, game_id), tmp_path)
        assert done.exit_code == 0, done.stdout + done.stderr
    output_of("audit", "--data-dir", data_dir)


def test_an_outside_user_keeps_the_player_that_the_first_release_gave_them(
    start_redis, start_process, connect
):
    """Its recorded directory has only guests, so these keys are copied from another run of it."""
    player_id = "4c71266b8567161eb447"
    link = "8775e213de97ebe1d9568a051b3c9116d96b418e24ab1b6ab88bf1a9ee735975"
    redis = start_redis()
    redis.client.set(f"rapsheet:{{15.20}}:subject:{link}", player_id)
    redis.client.hset(f"rapsheet:{{1.10}}:player:{player_id}", items=["name", "Åsa", "link", link])
    issuer, secret = "https://issuer.example", "a secret that is long enough for HS256"
    server = start_process(
        *("--redis", redis.url, "--issuer", issuer, "--issuer-audience", "rapsheet"),
        *("--issuer-algorithm", "HS256", "--issuer-key", secret),
    )
    claims = {"iss": issuer, "aud": "rapsheet", "sub": "Åsa|42", "exp": 2**32, "name": "Åsa"}

    player = connect(server).with_token(jwt.encode(claims, secret)).GetPlayer()

    assert (player.player_id, player.display_name) == (player_id, "Åsa")


def test_the_audit_finds_what_it_found(release, where):
    assert list(calls.differences(release.clients["audit"], json_of("audit", *where))) == []


@pytest.mark.parametrize("release", releases_with("archive"), ids=str)
def test_the_archive_is_counted_as_it_was_and_verifies_alone(release, data_dir, where):
    recorded = release.clients["archive"]

    assert list(calls.differences(recorded, json_of("archive", "status", *where))) == []
    verdicts = output_of(
        "verify", release.archive_in(data_dir), "--public-key", release.clients["seal_key"]
    )
    assert f": {recorded['archived_games']} hold," in verdicts


@pytest.mark.parametrize("release", releases_with("ledger"), ids=str)
def test_the_ledger_and_the_ratings_give_what_they_gave(release, reader):
    assert changed_answers(release, reader, "ledger") == []
    assert changed_answers(release, reader, "ratings", "duel") == []


@pytest.mark.parametrize("release", releases_with("ledger"), ids=str)
def test_the_ratings_of_larger_tables_are_computed_again_and_hold(release, api, where, tmp_path):
    changed = changed_answers(release, api, "ratings", "chase")

    # The list of ratings is in their order.
    assert [each for each in but_for_ratings(changed) if "GetRatings " not in each] == []
    ledger = json_of("audit", *where)["ledger"]
    assert (ledger["entries"] > 0, ledger["ratings_outdated"]) == (True, False)
    report = json_of("monitor", "--server", api.address, "--state", tmp_path / "new.json")
    assert report["rated_games"] > 0


@pytest.mark.parametrize("release", releases_with("monitor_state"), ids=str)
def test_a_monitor_goes_on_from_its_released_state(release, reader, tmp_path):
    (state := tmp_path / "state.json").write_text(release.clients["monitor_state"])
    report = json_of("monitor", "--server", reader.address, "--state", state)

    assert report["findings"] == []
    assert report["previous_size"] == report["size"] > 0


@pytest.mark.parametrize("release", releases_with("running_clock"), ids=str)
def test_a_rated_game_with_a_running_clock_is_played_on_and_rated(
    release, tmp_path, start_process, connect
):
    recorded = release.clients["running_clock"]
    release.copy_data(tmp_path, "running-clock")
    api = connect(start_process("--data-dir", tmp_path))
    players = [api.with_token(recorded["tokens"][name]) for name in ("red", "blue")]
    assert api.GetCheckpoint().note == recorded["checkpoint"]

    assert len(play(recorded["running"], players, Random(2), moves=4)) == 4
    players[0].Resign(game_id=recorded["running"])

    changes = api.GetRatingChanges(game_id=recorded["running"]).game.changes
    assert [each.after.games for each in changes] == [2, 2]
    output_of("audit", "--data-dir", tmp_path)


@pytest.mark.parametrize("release", releases_with("webhooks"), ids=str)
def test_queued_and_failed_webhooks_are_sent_under_their_ids(release, where, start_process, stack):
    recorded, receiver = release.clients["webhooks"], stack.enter_context(Receiver())
    for command in ("status", "failed"):
        assert not list(calls.differences(recorded[command], json_of("webhooks", command, *where)))

    output_of("webhooks", "resend", *where)
    options = *calls.SERVER_OPTIONS, *where, "--webhook-url", receiver.url
    start_process(*options, env=calls.SENDER_VARIABLES)

    eventually(lambda: len({d.id for d in receiver.accepted}) >= sum(recorded["status"].values()))
    sent = {d.id: [d.type, d.game_id, d.data["version"]] for d in receiver.accepted}
    assert list(calls.differences(recorded["unsent"], sent)) == []


def test_released_exports_get_the_same_verdicts(release, tmp_path):
    for name, game in release.clients["games"].items():
        (tmp_path / "export.jsonl").write_text("\n".join(game["export"]) + "\n")

        done = rapsheet("verify", "--json", "export.jsonl", cwd=tmp_path)

        found = {"exit_code": done.exit_code, "json": json.loads(done.stdout)}
        assert list(calls.differences(game["verify"], found, name)) == []


def test_stored_games_are_told_in_german(release, reader):
    admin = admin_of(release, reader)
    german = [("rapsheet-language", "de")]

    for name, recorded in release.clients["games"].items():
        game = admin.GetGame(game_id=recorded["id"], headers=german).game
        events = admin.ListEvents(game_id=game.id, headers=german).events
        sentences = [each.description for each in (*events, game.result)]
        # An operator's note is theirs, and stays as it was written.
        assert not english_in(*(each.partition("annulliert:")[0] for each in sentences)), name
