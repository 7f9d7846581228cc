"""A game that uses no new feature is stored and exported as a release would have done it.

A released replica ignores fields that it does not know, and would play such a game wrongly.
"""

import json
from datetime import timedelta
from random import Random

import pytest
from google.protobuf.json_format import ParseDict
from google.protobuf.unknown_fields import UnknownFieldSet

from tests.compatibility.calls import export
from tests.compatibility.release import output_of
from tests.support.api import play
from tests.support.waiting import eventually


def read(release, name, data):
    """Parses a message with the release's descriptors, which must cover every byte."""
    try:
        message = release.message_class(name).FromString(data)
    except KeyError:
        pytest.fail(f"Release {release} has no message {name}.")
    check_known(release, message)
    return message


def check_known(release, message):
    name = message.DESCRIPTOR.full_name
    unknown = [field.field_number for field in UnknownFieldSet(message)]
    assert not unknown, f"Release {release} has no field {unknown} in {name}."
    if name == "google.protobuf.Any":
        read(release, message.TypeName(), message.value)
    for field, value in message.ListFields():
        for each in value if field.is_repeated else [value]:
            if field.enum_type:
                assert each in field.enum_type.values_by_number, f"{field.full_name} is {each}."
            elif hasattr(each, "DESCRIPTOR"):
                check_known(release, each)


def shape(line):
    """The keys of an export's line, at every depth outside `readable`."""
    if isinstance(line, list):
        return {key for each in line for key in shape(each)}
    if not isinstance(line, dict):
        return {type(line).__name__}
    inner = {f"{key}.{each}" for key in line.keys() - {"readable"} for each in shape(line[key])}
    return {*line, *inner}


def play_plain_games(api, admin):
    """Sends every released command, and gives the ids of the games."""
    random = Random(3)
    duel, players = api.start_game("duel")
    play(duel, players, random)

    chase, players = api.start_game("chase", 3, private=True)
    play(chase, players, random, moves=150)
    if not players[0].game(chase).HasField("result"):
        players[1].Resign(game_id=chase)
        admin.VoidGame(game_id=chase, note="A test.")

    host, leaver = api.guest(), api.guest()
    terms = {"seat_count": 4, "move_timeout": timedelta(seconds=0.1)}
    timed = host.CreateGame(game_type="chase", **terms).game.id
    leaver.JoinGame(game_id=timed)
    leaver.LeaveGame(game_id=timed)
    host.JoinGame(game_id=timed, client_seed=random.randbytes(32))
    host.AddBot(game_id=timed, bot="random")
    host.StartGame(game_id=timed)
    eventually(lambda: host.game(timed).HasField("result"))

    scenario = api.DescribeGameType(game_type="duel").scenarios[0].id
    campaign = host.CreateGame(game_type="duel", scenario=scenario).game.id
    host.JoinGame(game_id=campaign)
    host.Resign(game_id=campaign)

    cancelled = host.CreateGame(game_type="duel", seat_count=2).game.id
    host.CancelGame(game_id=cancelled)
    return duel, chase, timed, campaign, cancelled


def test_a_plain_game_has_only_released_types_and_fields(
    release, start_redis, start_server, connect
):
    redis = start_redis()
    api = connect(start_server("--redis", redis.url))
    admin = api.with_token(output_of("token", "--admin", "--redis", redis.url).strip())
    released = [json.loads(x) for game in release.clients["games"].values() for x in game["export"]]

    for game_id in play_plain_games(api, admin):
        [key] = redis.client.keys(f"rapsheet:{{*}}:game:{game_id}")
        entries = redis.client.xrange(key)
        assert len(entries) == admin.game(game_id).version
        for _, fields in entries:
            assert list(fields) == [b"type", b"hash", b"event"]
            stored = read(release, "rapsheet.storage.v1.StoredEvent", fields[b"event"])
            payload = read(release, "rapsheet.v1.Envelope", stored.public_bytes).payload
            for part in stored.hidden_parts:
                hidden = read(release, "rapsheet.v1.HiddenFields", part.data)
                read(release, payload.TypeName(), hidden.payload)

        header, *events, seal = lines = [json.loads(line) for line in export(admin, game_id)]
        assert shape(lines) == shape(released)
        assert header == released[0] | {"game_id": game_id, "game_type": header["game_type"]}
        assert list(seal) == ["seal"]
        for event in events:
            envelope = release.message_class("rapsheet.v1.Envelope")()
            ParseDict(event["readable"], envelope, descriptor_pool=release.descriptors)
