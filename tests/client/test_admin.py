"""The SDK's calls for a site's backend."""

import json
from datetime import timedelta
from uuid import uuid4

import pytest

from rapsheet.client import Client, Invalid, NotFound
from rapsheet.v1.player_service_pb2 import NOTICE_SEAT_RESERVED
from tests.client.games import play_out
from tests.client.relay import Relay
from tests.support.site import new_subject, signed

BOT = {"bot": "random"}


@pytest.fixture
def user(site, stack):
    def user(name="Red"):
        subject = new_subject()
        client = stack.enter_context(Client(site.server.address, signed(subject, name=name)))
        return client, {"subject": subject}

    return user


@pytest.mark.parametrize("start", [False, True])
def test_an_arranged_game_is_played_and_witnessed_to_its_end(admin, user, start):
    (client, seat), labels = user(), {"match": uuid4().hex}
    terms = {"labels": labels, "start": start, "private": True, "command_id": uuid4().hex}
    terms |= {"join_timeout": timedelta(minutes=10), "options": {"shadow": "SHADOW_REAPER"}}

    game = admin.arrange_game("duel", [BOT, seat], **terms)
    if not start:
        assert next(client.watch_player()).notice == NOTICE_SEAT_RESERVED
        assert client.join_game(game.id).your_seat == 1
    ended, moves = play_out(client, game.id)

    assert (ended.finished, ended.labels, ended.host, moves > 0) == (True, labels, "", True)
    assert admin.arrange_game("duel", [BOT, seat], **terms).id == game.id
    assert [each.id for each in admin.list_games(labels=labels)] == [game.id]


@pytest.mark.parametrize("seat", ["user-1", {}, {"name": "x"}, {"subject": "x", "bot": "random"}])
def test_a_seat_in_another_form_is_refused(admin, seat):
    with pytest.raises(Invalid, match="Give each seat as"):
        admin.arrange_game("duel", [seat, BOT])


def test_support_work(admin, user):
    (client, seat), (_, rival) = user(), user()
    with pytest.raises(NotFound):
        admin.find_player(seat["subject"])
    game = admin.arrange_game("duel", [seat, rival], start=True)
    player_id = admin.find_player(seat["subject"]).player_id

    assert client.get_player().player_id == player_id
    assert admin.get_game(game.id, as_seat=game.waiting_for[0]).legal_moves
    assert admin.update_player("Blue", player_id=player_id).display_name == "Blue"
    lines = list(map(json.loads, admin.export_player(player_id).splitlines()))
    assert (lines[1]["profile"]["display_name"], lines[-1]) == ("Blue", {"end": {"games": 1}})
    assert list(map(json.loads, client.export_player().splitlines())) == lines


@pytest.mark.parametrize("summaries_only", [False, True])
def test_a_commit_has_its_summary(admin, user, summaries_only):
    _, seat = user()
    game = admin.arrange_game("duel", [seat, BOT], labels={"cup": "7"})

    pages = admin.watch_feed(summaries_only=summaries_only)
    commit = next(each for page in pages for each in page.commits if each.game_id == game.id)

    assert (commit.game_type, len(commit.events)) == ("duel", 0 if summaries_only else game.version)
    assert (commit.version, commit.unreadable) == (game.version, "")
    assert commit.summary.seats[0].subject == seat["subject"]


def test_the_feed_passes_a_game_that_the_server_cannot_read(site, admin, user, stack):
    def of_unknown_rules(name, page):
        for commit in page.commits:
            commit.unreadable = "unknown rules"
            commit.events[0].payload.type_url = "type.googleapis.com/other.Event"

    admin.arrange_game("duel", [user()[1], BOT])
    relay = stack.enter_context(Relay(site.server.address))
    relay.meddle = of_unknown_rules

    with Client(relay.address, admin.token) as client:
        assert next(client.watch_feed()).commits[0].unreadable == "unknown rules"
    assert not relay.sent("DescribeGameType")
