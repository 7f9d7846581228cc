"""The lobby's lists: their order, and what they say of each game."""

import re

from playwright.async_api import expect

from tests.ledger.scenes import cancelled_game


def start(players, game_type="duel"):
    game_id = players[0].CreateGame(game_type=game_type, seat_count=len(players)).game.id
    for player in players:
        game = player.JoinGame(game_id=game_id).game
    return game


async def in_lobby(visit, server, player):
    visitor = await visit(server)
    await visitor.become(player)
    await visitor.page.goto(visitor.url)
    return visitor


async def test_a_game_that_waits_for_you_comes_first_and_is_counted(visit, server, api):
    players = [api.guest("Red"), api.guest("Blue")]
    oldest = start(players)
    player = players[oldest.waiting_for[0]]
    for _ in range(6):
        player.Resign(game_id=start(players).id)

    visitor = await in_lobby(visit, server, player)

    tags = visitor.region("Your games").locator(".tag")
    await expect(tags).to_have_text(["Your move", *["Lost"] * 4])
    await expect(visitor.page).to_have_title("(1) Lobby · rapsheet")
    await visitor.region("Your games").get_by_role("button", name="Next").click()
    await expect(tags).to_have_text(["Lost"] * 2)
    player.Resign(game_id=oldest.id)
    await expect(visitor.page).to_have_title("Lobby · rapsheet")


async def test_each_game_is_labelled_with_what_became_of_it(visit, start_server, connect):
    api = connect(server := start_server())
    player, red, blue = (api.guest(name) for name in ("Violet", "Red", "Blue"))
    blue.Resign(game_id=start([red, blue]).id)
    chapter = player.CreateGame(game_type="duel", scenario="first-night").game
    player.JoinGame(game_id=chapter.id)
    player.Resign(game_id=chapter.id)
    cancelled_game(player)
    for _ in range(15):
        cancelled_game(red)
    player.Resign(game_id=start([player, red, blue], "chase").id)

    visitor = await in_lobby(visit, server, player)

    yours, finished = (visitor.region(name).locator(".tag") for name in ("Your games", "Finished"))
    await expect(yours).to_have_text(["You are out", "Called off", "Objective missed"])
    await expect(finished).to_have_text(["Objective missed", "Red won"])


async def test_the_leaderboard_stays_on_the_game_that_was_chosen(visit, server, api):
    visitor = await in_lobby(visit, server, api.guest())
    chosen = visitor.region("Leaderboard").get_by_label("Game")
    await chosen.select_option("Duel")

    await visitor.page.reload()

    await expect(chosen).to_have_value("duel")


async def test_being_cut_off_from_a_bot_leaves_no_table_for_others(visit, start_server, connect):
    api = connect(server := start_server())
    visitor, other = await in_lobby(visit, server, api.guest("Red")), api.guest("Blue")
    await visitor.page.route("**/JoinGame", lambda route: route.abort())
    async with visitor.page.expect_request("**/JoinGame"):
        await visitor.region("Duel").get_by_role("button", name="Play a bot").click()
    other.CreateGame(game_type="chase", seat_count=2)

    await visitor.page.reload()
    await visitor.page.unroute("**/JoinGame")

    await expect(visitor.region("Open tables").get_by_role("link")).to_have_text(
        [re.compile("Chase")]
    )
    await visitor.region("Your games").get_by_text("Take your seat").click()
    await visitor.button("Take a seat").click()
    await expect(visitor.log).to_contain_text("The game starts")
    visitor.excuse_failed_requests()
