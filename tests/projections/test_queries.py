"""QueryService, as a frontend uses it."""

import asyncio
from random import Random

import grpc
import pytest

from rapsheet.domain.table.state import SERVER
from rapsheet.projections import games, leaderboard, records
from rapsheet.projections.model import Add, Projection, Put, Score, Update
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_OPEN,
    GAME_STATUS_RUNNING,
    GameSummary,
)
from tests.projections.waiting import start_waiting_call
from tests.projections.world import every_page
from tests.support.api import play, refusal_of, refused
from tests.support.waiting import eventually


def ids(answer):
    return [game.id for game in answer.games]


def test_a_finished_game_is_listed_with_seats_names_and_result(api):
    game_id, (red, blue) = api.start_game()
    fresh = [blue.Resign(game_id=game_id).freshness_token]

    [game] = api.ListGames(player_id=red.player_id, freshness_tokens=fresh).games

    assert (game.id, game.status, game.result.winners) == (game_id, GAME_STATUS_FINISHED, [0])
    assert [seat.display_name for seat in game.seats] == ["player-0", "player-1"]
    stats = blue.GetPlayerStats(freshness_tokens=fresh)
    assert (stats.games_finished, stats.games_won, stats.games_lost) == (1, 0, 1)


def test_a_query_with_a_token_sees_that_write(api):
    host = api.guest()
    for _ in range(20):
        made = host.CreateGame(game_type="chase", seat_count=3)

        listed = host.ListGames(player_id=host.player_id, freshness_tokens=[made.freshness_token])

        assert made.game.id in ids(listed)


def test_a_query_without_a_token_catches_up(api):
    game_id, players = api.start_game()
    play(game_id, players, Random(1))

    eventually(lambda: players[0].GetPlayerStats().games_finished == 1)


def test_deleting_a_player_takes_their_name_out_of_every_model(api):
    game_id, (red, blue) = api.start_game()
    fresh = {"freshness_tokens": [blue.Resign(game_id=game_id).freshness_token]}

    red.DeletePlayer()

    [game] = api.ListGames(player_id=red.player_id, **fresh).games
    board = every_page(api.GetLeaderboard, "standings", game_type="duel", **fresh)
    names = {standing.player_id: standing.display_name for standing in board}
    assert [seat.display_name for seat in game.seats] == ["", "player-1"]
    assert (names[red.player_id], names[blue.player_id]) == ("", "player-1")
    assert api.GetPlayerStats(player_id=red.player_id, **fresh).display_name == ""


def why_behind(api, **fields):
    """The refusal comes just before the deadline, so a stall can overtake it: then ask again."""

    def ask():
        with pytest.raises(grpc.RpcError) as caught:
            api.ListGames(timeout=1, **fields)
        refusal = refusal_of(caught.value)
        if refusal.code == "DEADLINE_EXCEEDED" or refusal.reason == "TIMED_OUT":
            return None
        assert (refusal.code, refusal.reason) == ("UNAVAILABLE", "PROJECTION_BEHIND")
        return refusal.message

    return eventually(ask, seconds=10)


async def test_a_token_is_waited_for_within_the_deadline(site):
    assert "is not built" in why_behind(site.api)
    await site.settle()
    game_id = await site.world.create(site.players[0])

    assert ids(site.api.ListGames()) == []
    assert "has not caught up" in why_behind(site.api, **site.world.fresh)
    waiting = await start_waiting_call(site, site.api.ListGames, **site.world.fresh)
    await site.settle()
    assert ids(await waiting) == [game_id]


async def test_a_private_game_shows_to_nobody_else(site):
    (red, blue, stranger, *_), world = site.guests, site.world
    await site.settle()

    def seen_by(caller):
        return [
            *(caller.ListGames(player_id=player) for player in ("", red.player_id)),
            caller.GetPlayerStats(player_id=red.player_id),
            caller.GetLeaderboard(game_type="duel"),
            caller.GetStatistics(game_type="duel"),
        ]

    before = seen_by(stranger), seen_by(site.api)
    game_id = await world.win(red.player_id, blue.player_id, private=True)
    await site.settle()

    assert (seen_by(stranger), seen_by(site.api)) == before
    for insider in (red, blue, site.admin):
        assert (
            ids(insider.ListGames()) == ids(insider.ListGames(player_id=red.player_id)) == [game_id]
        )
    assert red.GetPlayerStats().games_won == 1


@pytest.mark.parametrize("private", [False, True])
async def test_a_player_and_a_label_read_only_the_games_with_both(site, private):
    world, (red, blue, green, *_) = site.world, site.players
    await world.arrange(red, blue, private=private, cup="6")
    await world.arrange(green, blue, private=private, cup="7")
    await world.command(
        wanted := await world.arrange(red, blue, private=private, cup="7"), SERVER, pb.Void()
    )
    await site.settle()

    for caller in site.guests[0], site.guests[1], site.admin:
        assert ids(caller.ListGames(player_id=red, labels={"cup": "7"})) == [wanted]
    assert ids(site.guests[2].ListGames(player_id=red, labels={"cup": "7"})) == [wanted] * (
        not private
    )
    search = games.Search(blue, player=red, labels=[("cup", "7")])
    read = await site.runner.live["games"].sort_keys(search.index_prefixes(["duel"]), "", 10)
    assert list(map(games.game_id_of, read)) == [wanted]


async def test_a_model_without_that_index_answers_too_and_is_rebuilt(site):
    def old_fold(update):  # it indexed a label only by itself
        return [
            each
            for each in games.fold(update)
            if isinstance(each, Put) or "#" not in each.entry[1:]
        ]

    red, blue, *_ = site.players
    await site.world.arrange(red, blue, cup="6")
    wanted = [await site.world.arrange(red, blue, private=each, cup="7") for each in (False, True)]

    for version, fold in (1, old_fold), (2, games.fold):
        await site.settle(site.runner_of([Projection("games", version, fold)]))

        assert {*ids(site.guests[1].ListGames(player_id=red, labels={"cup": "7"}))} == {*wanted}
        assert {*ids(site.guests[1].ListGames(labels={"cup": "7"}))} == {*wanted}
        assert (await site.runner.live["games"].checkpoint()).version == version


async def test_leaving_a_private_game_takes_it_off_the_list(site):
    host, guest, *_ = site.guests
    game_id = await site.world.create(host.player_id, private=True)
    await site.world.command(game_id, guest.player_id, pb.Join())
    await site.settle()
    assert ids(guest.ListGames()) == [game_id]

    await site.world.command(game_id, guest.player_id, pb.Leave())
    await site.settle()

    assert (ids(guest.ListGames()), ids(host.ListGames())) == ([], [game_id])


async def test_bots_and_games_that_were_called_off_do_not_rank(site):
    world, (red, blue, *_) = site.world, site.players
    await world.command(await world.start(red), red, pb.Cancel())
    await world.command(await world.start(red, blue), SERVER, pb.Void())
    await world.command(await world.start(red, blue), SERVER, pb.Expire())
    against_bot = await world.start(red)
    await world.command(against_bot, red, pb.AddBot(bot="random"))
    await world.command(against_bot, red, pb.Resign())
    await site.settle()

    assert not site.api.GetLeaderboard(game_type="duel").standings
    assert site.api.GetPlayerStats(player_id=red).games_finished == 1
    assert site.api.GetPlayerStats(player_id=red, game_type="chase").games_finished == 0


def test_a_draw_is_no_win():
    seats = [{"seat": 0, "player_id": "red"}, {"seat": 1, "player_id": "blue"}]
    game = GameSummary(
        status=GAME_STATUS_FINISHED, game_type="duel", seats=seats, result={"reason": "draw"}
    )
    update = Update(game, GAME_STATUS_RUNNING, "red", frozenset())

    assert [*records.fold(update)] == [Add("red/duel/public/drawn"), Add("blue/duel/public/drawn")]
    assert [*leaderboard.fold(update)] == [Score("duel/", "red", -1), Score("duel/", "blue", -1)]


async def test_the_leaderboard_goes_by_wins_then_by_fewest_games(site):
    a, b, c, d, e = site.players
    for winner, loser in [(a, b), (a, e), (b, e), (c, e), (d, e)]:
        await site.world.win(winner, loser)
    await site.settle()

    board = every_page(site.api.GetLeaderboard, "standings", game_type="duel", page_size=2)

    rows = [(each.rank, each.games_won, each.games_finished) for each in board]
    assert rows == [(1, 2, 2), (2, 1, 1), (2, 1, 1), (4, 1, 2), (5, 0, 4)]
    assert (board[0].display_name, board[3].player_id) == ("player-0", b)


async def test_a_running_game_adds_nothing_to_the_statistics(site):
    game_id = await site.world.start(*site.players[:2], game_type="chase")
    await site.world.move(game_id, 20)
    await site.settle()
    assert not site.api.GetStatistics(game_type="chase").tables

    await site.world.move(game_id, 5000)
    await site.settle()

    tables = {each.name: each for each in site.api.GetStatistics(game_type="chase").tables}
    assert {"cards", "dice", "endings", "scenes"} < tables.keys()
    assert [row.name for row in tables["dice"].rows] == list("123456")
    await site.check()


async def test_paging_while_games_come_and_change_repeats_and_skips_none(site):
    world, (red, blue, *_) = site.world, site.players
    existing = await asyncio.gather(*[world.start(red) for _ in range(40)])
    await site.settle()
    listed, token, unstarted = [], "", list(existing)

    while token or not listed:
        page = site.api.ListGames(page_size=3, page_token=token)
        listed, token = listed + ids(page), page.next_page_token
        await world.create(blue)
        await world.command(unstarted.pop(), blue, pb.Join())
        await site.runner.next["games"].begin()
        await site.settle()

    assert sorted(listed) == sorted(existing)


@pytest.mark.parametrize(
    ("method", "fields", "reason"),
    [
        ("ListGames", {"page_size": -1}, "BAD_PAGE_SIZE"),
        ("ListGames", {"page_size": 1001}, "BAD_PAGE_SIZE"),
        ("ListGames", {"page_token": "nonsense"}, "BAD_PAGE_TOKEN"),
        ("ListGames", {"page_token": "\u00e9\x00"}, "BAD_PAGE_TOKEN"),
        ("ListGames", {"page_token": "A" * 50_000}, "BAD_PAGE_TOKEN"),
        ("ListGames", {"status": 9}, "MALFORMED"),
        ("ListGames", {"game_type": "chess"}, "UNKNOWN_GAME_TYPE"),
        ("ListGames", {"player_id": "private"}, "MALFORMED"),
        ("ListGames", {"freshness_tokens": ["soon"]}, "BAD_FRESHNESS_TOKEN"),
        ("ListGames", {"freshness_tokens": ["16.1"]}, "BAD_FRESHNESS_TOKEN"),
        ("ListGames", {"freshness_tokens": ["0.0"] * 1025}, "TOO_LONG"),
        ("GetPlayerStats", {}, "MISSING_FIELD"),
        ("GetPlayerStats", {"player_id": "{x}"}, "MALFORMED"),
        ("GetLeaderboard", {}, "MISSING_FIELD"),
        ("GetLeaderboard", {"game_type": "duel", "page_size": -5}, "BAD_PAGE_SIZE"),
        ("GetLeaderboard", {"game_type": "duel", "page_token": "x"}, "BAD_PAGE_TOKEN"),
        ("GetStatistics", {"game_type": "chess"}, "UNKNOWN_GAME_TYPE"),
    ],
)
def test_a_bad_request_is_invalid(api, method, fields, reason):
    with refused("INVALID_ARGUMENT", reason):
        getattr(api, method)(**fields)


def test_a_page_token_belongs_to_its_filters(api):
    host = api.guest()
    fresh = [host.CreateGame(game_type="duel", seat_count=2).freshness_token for _ in range(2)]
    token = api.ListGames(page_size=1, freshness_tokens=fresh).next_page_token

    assert api.ListGames(page_size=5, page_token=token).games
    with refused("INVALID_ARGUMENT", "BAD_PAGE_TOKEN"):
        api.ListGames(page_token=token, status=GAME_STATUS_OPEN)


def test_a_token_of_a_write_that_the_store_lacks_is_not_waited_for(api):
    with refused("FAILED_PRECONDITION", "HISTORY_DIVERGED"):
        api.ListGames(freshness_tokens=["3.999999999"])


def test_personal_queries_need_the_right_token(api, admin):
    red, blue = api.guest(), api.guest()

    with refused("UNAUTHENTICATED", "TOKEN_REQUIRED"):
        api.ListGames(my_turn=True)
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        blue.GetCampaignProgress(game_type="duel", player_id=red.player_id)
    progress = admin.GetCampaignProgress(game_type="duel", player_id=red.player_id)
    assert progress == red.GetCampaignProgress(game_type="duel")
    assert not red.GetCampaignProgress(game_type="chase").scenarios


def test_a_server_can_require_a_token_for_every_query(start_server, connect):
    api = connect(start_server("--reads-need-token"))

    for query in (api.ListGames, api.GetPlayerStats, api.GetLeaderboard, api.GetStatistics):
        with refused("UNAUTHENTICATED", "TOKEN_REQUIRED"):
            query()
    assert not api.guest().ListGames().games
