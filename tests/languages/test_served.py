"""The header `rapsheet-language`, against a real server."""

import json
from datetime import timedelta
from random import Random

import pytest

from rapsheet.client import Client, NotFound, NotNow
from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.player_service_pb2 import NOTICE_FINISHED
from tests.client.games import against_a_bot, between
from tests.frontends import wire
from tests.languages.english import english_in
from tests.support.api import next_move, refused, unpacked
from tests.support.site import as_admin
from tests.support.waiting import eventually

GERMAN = [("rapsheet-language", "de")]
LAST_ONE = "Nur Seat 1 ist noch im Spiel und gewinnt."


@pytest.fixture
def guest(server, stack):
    def guest(language):
        client = stack.enter_context(Client(server.address, language=language))
        client.create_player("Rot")
        return client

    return guest


@pytest.mark.parametrize(("game_type", "options"), [("duel", {}), ("chase", {"max_rounds": 30})])
def test_a_whole_game_in_german_shows_no_english_and_stores_no_german(guest, game_type, options):
    client, english, random, lines = guest("de-AT"), guest(""), Random(1), []
    game = against_a_bot(client, game_type, options=options)

    with client.play(game.id) as table:
        for turn in table.turns():
            lines += [each.description for each in turn.legal_moves]
            table.move(random.choice(turn.legal_moves))

    events, stored = list(client.list_events(game.id)), list(english.list_events(game.id))
    result = table.game.result.description
    assert not english_in(*lines, result, *(each.description for each in events))
    assert english_in(*(each.description for each in stored))
    assert events[-1].description == result
    assert events[-1].payload.result.description == stored[-1].description != result
    for shown, original in zip(events, stored, strict=True):
        assert shown.description != original.description
        assert shown.proto.public_bytes == original.proto.public_bytes
    assert client.export_game(game.id) == english.export_game(game.id)


def test_watchers_of_two_languages_share_no_sentence(api):
    game_id, players = api.start_game()
    version = api.game(game_id).version
    streams = [
        api.WatchGame(game_id=game_id, after_version=version, headers=headers)
        for headers in (GERMAN, [], GERMAN, [("rapsheet-language", "xx")])
    ]
    for stream in streams:
        next(stream)

    players[0].Resign(game_id=game_id, headers=GERMAN)

    updates = [next(stream) for stream in streams]
    assert [(each.events[0].description, each.game.result.description) for each in updates] == 2 * [
        ("Seat 0 gibt auf.", LAST_ONE),
        ("Seat 0 resigns.", "Seat 1 is the last one left, and wins."),
    ]


def test_lists_notices_and_the_feed_word_the_result(api):
    admin = as_admin(api)
    game_id, (loser, winner) = api.start_game()
    notices = winner.WatchPlayer(headers=GERMAN)
    feed = admin.WatchFeed(from_now=True, headers=GERMAN)
    next(notices), next(feed)

    token = loser.Resign(game_id=game_id).freshness_token

    query = {"player_id": loser.player_id, "freshness_tokens": [token]}
    [listed] = loser.ListGames(**query, headers=GERMAN).games
    notice = next(each for each in notices if each.notice == NOTICE_FINISHED)
    commit = next(x for page in feed for x in page.commits if x.game_id == game_id)
    for summary in (listed, notice.game, commit.summary):
        assert summary.result.description == LAST_ONE
    assert commit.events[-1].description == LAST_ONE
    assert loser.ListGames(**query).games[0].result.description.endswith("and wins.")


def test_the_campaign_is_told_in_german(guest):
    client = guest("de")

    info = client.describe_game_type("duel")
    progress = client.get_campaign_progress("duel")
    game = client.join_game(client.create_game("duel", scenario="first-night").id)

    assert info.title == "Duell"
    assert list(info.scenarios) == [each.scenario for each in progress]
    assert info.scenarios[5].objective == "Gewinne mit mindestens 4 Punkten Vorsprung."
    assert not english_in(*(f"{x.title} {x.story} {x.objective}" for x in info.scenarios))
    assert game.view.progress.description == "Gewinne (derzeit 5 vorn)."
    assert guest("").get_game(game.id).view.progress.description == "Win (now 5 ahead)."


def test_the_views_of_single_events_are_translated(api):
    player = api.guest()
    game_id = player.CreateGame(game_type="duel", scenario="first-night").game.id
    player.JoinGame(game_id=game_id)

    stream = player.WatchGame(game_id=game_id, include_views=True, headers=GERMAN)

    assert unpacked(next(stream).events[-1].view).progress.description.startswith("Gewinne")
    stream.cancel()


def test_a_refusal_keeps_its_code_reason_and_metadata(api):
    game_id, players = api.start_game("chase")
    player, fields = next_move(game_id, players)
    fields["move"] = pack(chase.PlayPub())

    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE") as refusal:
        player.SubmitMove(**fields, headers=GERMAN)

    assert refusal.message == "Regel C5: Du musst jetzt fahren."
    assert refusal.metadata == {"rule": "C5"}


def test_the_sdk_gets_refusals_in_its_language_on_streams_too(guest):
    game, client, _ = between(guest("de"), guest("de"))

    with client.play(game.id) as table, pytest.raises(NotNow, match="der deinen Boss bewegt"):
        next(table.turns())
        table.move(duel.AddPoliceman(district=1))
    with pytest.raises(NotFound, match="Diese Partie gibt es nicht"):
        next(client.watch_game("0" * 20))
    with pytest.raises(NotFound, match="There is no such game"):
        guest("日本語").get_game("0" * 20)


@pytest.mark.parametrize(
    ("call", "content_type", "body"),
    [
        ("GetGame", "application/json", {"gameId": "0" * 20}),
        ("WatchGame", "application/connect+json", wire.frame(b'{"gameId": "%s"}' % (b"0" * 20))),
        (
            "GetGame",
            "application/grpc-web+proto",
            wire.frame(pb.GetGameRequest(game_id="0" * 20).SerializeToString()),
        ),
    ],
)
def test_connect_and_grpc_web_read_the_header_and_not_accept_language(
    server, call, content_type, body
):
    def message(**headers):
        return wire.refusal(wire.post(server, wire.GAMES + call, body, content_type, **headers))[2]

    assert message(Rapsheet_Language="DE") == "Diese Partie gibt es nicht; prüfe ihre Kennung."
    assert message(accept_language="de") == "There is no such game; check its id."


def test_another_site_may_send_the_header(start_server):
    origin, path = "https://spiele.example", wire.GAMES + "DescribeGameType"
    server = start_server("--allowed-origins", origin)

    asked = {"origin": origin, "access_control_request_headers": "rapsheet-language"}
    preflight = wire.send(server, "OPTIONS", path, **asked)
    answer = wire.post(server, path, {"gameType": "chase"}, origin=origin, rapsheet_language="de")

    assert "rapsheet-language" in preflight.headers["access-control-allow-headers"]
    assert json.loads(answer.body)["title"] == "Jagd"


def test_a_seat_that_times_out_too_often_is_not_said_to_resign(api):
    game_id, _ = api.start_game("chase", 3, move_timeout=timedelta(seconds=0.1))

    eventually(lambda: api.game(game_id).HasField("result"))

    out = [seat.seat for seat in api.game(game_id).seats if seat.resigned]
    sentences = {event.description for event in api.events(game_id)}
    assert len(out) == 2
    for seat in out:
        assert f"Seat {seat} is out of the game, after 3 timeouts in a row." in sentences
    assert not any("resigns" in each for each in sentences)


@pytest.mark.parametrize("name", ["Starker Bot", "Gelöschter Spieler", "Rot (du)", "Platz 1"])
def test_no_name_passes_for_a_german_label(api, name):
    with refused("INVALID_ARGUMENT", "NAME_RESERVED"):
        api.CreatePlayer(display_name=name)
