"""Arranged games, as a site's backend and its players meet them."""

from datetime import timedelta
from itertools import takewhile
from random import Random

import pytest

from rapsheet.domain.audit.verify import Status
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING
from rapsheet.v1.player_service_pb2 import NOTICE_SEAT_RESERVED, NOTICE_STARTED
from tests.support.api import next_move, play, refused
from tests.support.observing import verified
from tests.support.site import Site, new_subject
from tests.support.waiting import eventually

NOBODY = "0" * 20


def test_subjects_who_have_never_called_take_their_own_seats(site):
    subjects = new_subject(), new_subject()
    with refused("NOT_FOUND", "PLAYER_NOT_FOUND"):
        site.admin.FindPlayer(subject=subjects[0])

    game = site.admin.ArrangeGame(game_type="duel", seats=[{"subject": s} for s in subjects]).game

    assert (game.status, game.host) == (GAME_STATUS_OPEN, "")
    assert [(seat.subject, seat.reserved) for seat in game.seats] == [(s, True) for s in subjects]
    assert site.admin.FindPlayer(subject=f" {subjects[0]}\n").player_id == game.seats[0].player_id
    with refused("FAILED_PRECONDITION", "SEATS_RESERVED"):
        site.api.guest().JoinGame(game_id=game.id)
    red, blue = site.user(subjects[0], name="Red"), site.user(subjects[1], name="Blue")
    assert blue.through(site.b).JoinGame(game_id=game.id, client_seed=bytes(32)).seat == 1
    started = red.JoinGame(game_id=game.id).game
    assert (started.status, started.your_seat) == (GAME_STATUS_RUNNING, 0)
    assert [seat.display_name for seat in started.seats] == ["Red", "Blue"]
    play(game.id, [red, blue], Random(1), moves=5)
    red.Resign(game_id=game.id)
    verdict = verified(site.api, game.id)
    assert (verdict.status, verdict.started_at_once) == (Status.HOLDS, False)


def test_a_game_that_starts_at_once_has_its_bots_play(site):
    user = site.user()
    seats = [{"bot": " Random"}, {"subject": user.subject}, {"bot": "GREEDY"}]

    game = site.admin.ArrangeGame(game_type="Chase", seats=seats, start=True).game

    assert [seat.bot for seat in game.seats] == ["random", "", "greedy"]
    eventually(lambda: user.game(game.id).legal_moves)
    verdict = verified(user, game.id)
    assert (verdict.status, verdict.started_at_once) == (Status.UNFINISHED, True)


def test_a_retry_gets_the_same_game_on_any_replica_in_any_spelling(site):
    subject = new_subject()
    request = {"command_id": subject, "labels": {"a": "1", "b": "2"}}
    first = site.admin.ArrangeGame(
        game_type="duel", seats=[{"subject": subject}, {"bot": "random"}], **request
    )
    request |= {"game_type": "Duel", "seats": [{"subject": f"{subject} "}, {"bot": "Random"}]}

    again = site.admin.through(site.b).ArrangeGame(**request)

    assert (again.game, again.events) == (first.game, first.events)
    with refused("ALREADY_EXISTS", "COMMAND_ID_REUSED"):
        site.admin.ArrangeGame(**request | {"labels": {"a": "1"}})


@pytest.mark.parametrize(
    ("code", "reason", "changes"),
    [
        ("INVALID_ARGUMENT", "TOO_MANY_LABELS", {"labels": dict.fromkeys("abcdefghi", "x")}),
        ("INVALID_ARGUMENT", "TOO_LONG", {"labels": {"a": "x" * 65}}),
        ("INVALID_ARGUMENT", "MALFORMED", {"labels": {"": "x"}}),
        ("INVALID_ARGUMENT", "MALFORMED", {"labels": {"a": "\x1b[2J"}}),
        ("INVALID_ARGUMENT", "BAD_TIMEOUT", {"join_timeout": timedelta(seconds=-1)}),
        ("INVALID_ARGUMENT", "DUPLICATE_PLAYER", {"rivals": [{"subject": "refused "}]}),
        ("INVALID_ARGUMENT", "UNKNOWN_BOT", {"rivals": [{"bot": "nobody"}]}),
        ("INVALID_ARGUMENT", "MISSING_FIELD", {"rivals": [{}]}),
        ("INVALID_ARGUMENT", "BAD_SEAT_COUNT", {"rivals": []}),
        ("INVALID_ARGUMENT", "BAD_SEAT_COUNT", {"rivals": [{"bot": "random"}] * 500}),
        ("NOT_FOUND", "PLAYER_NOT_FOUND", {"rivals": [{"player_id": NOBODY}]}),
    ],
)
def test_a_refused_arrangement_stores_no_game_and_no_player(site, code, reason, changes):
    def stored():
        return {*site.redis.client.keys("*}:game:*"), *site.redis.client.keys("*}:player:*")}

    terms, before = dict(changes), stored()
    seats = [{"subject": "refused"}, *terms.pop("rivals", [{"bot": "random"}])]

    with refused(code, reason):
        site.admin.ArrangeGame(game_type="duel", seats=seats, **terms)

    assert stored() == before


def test_one_player_is_not_seated_twice_by_subject_and_by_id(site):
    user = site.user()
    seats = [{"subject": user.subject}, {"player_id": user.player_id}]
    with refused("INVALID_ARGUMENT", "DUPLICATE_PLAYER"):
        site.admin.ArrangeGame(game_type="duel", seats=seats)


@pytest.mark.parametrize("start", [False, True])
def test_a_private_one_is_not_found_by_strangers_or_without_a_token(site, start):
    users, labels = (site.user(), site.user()), {"match": new_subject()}
    made = site.arrange(*users, private=True, start=start, labels=labels)
    game, stranger = {"game_id": made.game.id}, site.user()
    listing = {"labels": labels, "freshness_tokens": [made.freshness_token]}

    assert users[0].game(made.game.id).invite_code == ""
    assert len(users[0].ListGames(**listing).games) == 1
    for caller in site.api, stranger:
        assert not caller.ListGames(**listing).games
        for name in "GetGame", "ListEvents", "DescribeGameType", "WatchGame", "ExportGame":
            with refused("NOT_FOUND", "GAME_NOT_FOUND"):
                next(getattr(caller, name)(**game))
    for name in "JoinGame", "LeaveGame", "StartGame", "CancelGame", "Resign":
        with refused("NOT_FOUND", "GAME_NOT_FOUND"):
            getattr(stranger, name)(**game)


def test_coming_and_going_cannot_lock_a_rival_out(site):
    pest, rival = site.user(), site.user()
    game_id = site.arrange(pest, rival).game.id

    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_JOINS"):
        for _ in range(101):
            pest.JoinGame(game_id=game_id)
            pest.LeaveGame(game_id=game_id)

    assert rival.JoinGame(game_id=game_id).game.status == GAME_STATUS_RUNNING


def test_a_reserved_player_is_told_live_and_on_connecting(site):
    early, late = site.user(), site.user()
    listening = early.through(site.b).WatchPlayer()
    assert not next(listening).notice

    game_id = site.arrange(early, late, private=True).game.id

    connecting = late.WatchPlayer()
    for stream in listening, connecting:
        told = next(message for message in stream if message.notice)
        assert (told.notice, told.game.id) == (NOTICE_SEAT_RESERVED, game_id)
    connecting.cancel()
    early.ListGames(freshness_tokens=[early.JoinGame(game_id=game_id).freshness_token])
    assert not list(takewhile(lambda message: message.notice, early.WatchPlayer()))
    late.JoinGame(game_id=game_id)
    assert next(listening).notice == NOTICE_STARTED
    listening.cancel()


def test_the_table_expires_and_says_who_did_not_come(site):
    users = site.user(), site.user()
    seats = [{"bot": "random"}, *({"subject": user.subject} for user in users)]
    terms = {"game_type": "chase", "join_timeout": timedelta(seconds=0.2)}

    game = site.admin.ArrangeGame(seats=seats, **terms).game

    assert game.HasField("deadline")
    result = eventually(lambda: (r := site.api.game(game.id).result).reason and r)
    assert (result.reason, result.description) == (
        "expired",
        "Seat 1 and seat 2 did not join in time.",
    )
    assert verified(site.api, game.id).status is Status.HOLDS


def test_games_are_listed_by_every_one_of_some_labels(site):
    users, cup = (site.user(), site.user()), new_subject()
    made = [site.arrange(*users, labels={"cup": cup, "round": f"{n}/*"}) for n in (1, 2, 2)]
    ids, fresh = [each.game.id for each in made], [each.freshness_token for each in made]
    fresh.append(site.admin.VoidGame(game_id=ids[1]).freshness_token)

    def listed(**filters):
        return {game.id for game in site.api.ListGames(freshness_tokens=fresh, **filters).games}

    assert listed(labels={"cup": cup}) == {*ids}
    assert listed(labels={"cup": cup, "round": "2/*"}) == {*ids[1:]}
    assert listed(labels={"cup": cup, "round": "2/*"}, status=GAME_STATUS_OPEN) == {ids[2]}
    assert listed(labels={"round": "1/*"}, player_id=users[0].player_id) == {ids[0]}
    assert listed(labels={"cup": cup, "round": "3"}) == set()


def test_a_listed_game_has_its_current_deadline_and_then_its_finish_time(site):
    users = site.user(), site.user()
    game_id = site.arrange(*users, start=True, move_timeout=timedelta(hours=1)).game.id

    def listed(answer):
        fresh = [answer.freshness_token]
        return site.api.ListGames(player_id=users[0].player_id, freshness_tokens=fresh).games[0]

    for _ in range(8):  # some of them within one turn, which stores no new summary
        user, fields = next_move(game_id, users)
        moved = user.SubmitMove(**fields)
        assert listed(moved).deadline == moved.game.deadline
    resigned = users[0].Resign(game_id=game_id)
    assert listed(resigned).finish_time == resigned.events[-1].time
    assert not listed(resigned).HasField("deadline")


def test_only_admins_see_subjects_and_no_log_holds_one(site):
    users = site.user(), site.user()
    feed = site.admin.WatchFeed(from_now=True)
    next(feed)
    made = site.arrange(*users, start=True)
    listing = {"player_id": users[0].player_id, "freshness_tokens": [made.freshness_token]}

    def seen_by(caller):
        watched = next(caller.WatchGame(game_id=made.game.id)).game
        games = caller.game(made.game.id), watched, caller.ListGames(**listing).games[0]
        return {game.seats[0].subject for game in games}

    assert seen_by(site.admin) == {users[0].subject}
    assert seen_by(users[0]) == seen_by(site.api) == {""}
    commit = next(c for message in feed for c in message.commits if c.game_id == made.game.id)
    feed.cancel()
    assert commit.summary.seats[0].subject == users[0].subject
    for key in site.redis.client.scan_iter(_type="stream"):
        assert users[0].subject not in str(site.redis.client.xrange(key))
    assert not site.logged(users[0].subject)


def test_without_player_tables_only_the_backend_creates_games(stack):
    site = Site(stack, "--no-player-tables")
    users = site.user(), site.user()

    with refused("PERMISSION_DENIED", "PLAYER_TABLES_DISABLED"):
        users[0].CreateGame(game_type="duel", seat_count=2)
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        users[0].ArrangeGame(game_type="duel")
    assert users[0].JoinGame(game_id=site.arrange(*users).game.id).seat == 0


def test_an_admin_finds_private_games_by_label(site):
    users, labels = (site.user(), site.user()), {"cup": new_subject(), "round": "1"}
    made = [site.arrange(*users, labels=labels, private=private) for private in (False, True)]

    listed = site.admin.ListGames(labels=labels, freshness_tokens=[m.freshness_token for m in made])

    assert {game.id for game in listed.games} == {each.game.id for each in made}
