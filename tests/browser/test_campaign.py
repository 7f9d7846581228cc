"""A campaign game: its chapter, its opponent, and the way on from it."""

from random import Random

from playwright.async_api import expect

from rapsheet.domain.messages import pack
from rapsheet.domain.rules import Position, Setup
from rapsheet.support.plugins import installed_games
from tests.support.api import unpacked

MOST_ATTEMPTS = 30


def win_first_chapter(player):
    """Has the strong bot play for the player until it meets the objective. Returns the game."""
    bot, random = installed_games().newest("duel").rules.bots["strong"], Random(1)
    for _ in range(MOST_ATTEMPTS):
        game_id = player.CreateGame(game_type="duel", scenario="first-night").game.id
        version = player.JoinGame(game_id=game_id).game.version
        described = player.DescribeGameType(game_id=game_id)
        setup = Setup(2, unpacked(described.options), unpacked(described.content), "first-night")
        for update in player.WatchGame(game_id=game_id, after_version=version):
            if (game := update.game).legal_moves:
                moves = [unpacked(each.move) for each in game.legal_moves]
                move = pack(bot(Position(setup, 0, unpacked(game.view), moves), random))
                player.SubmitMove(game_id=game_id, expected_version=game.version, move=move)
        if game.result.objective_met:
            return game
    raise AssertionError(f"No win in {MOST_ATTEMPTS} games.")


async def test_a_chapter_is_begun_continued_and_tried_again(visit, server, api):
    visitor = await visit(server)
    await visitor.enter_lobby("Red")
    page, campaign = visitor.page, visitor.region("Duel campaign")
    chapters = len(api.DescribeGameType(game_type="duel").scenarios)
    await expect(campaign.get_by_text("· locked")).to_have_count(chapters - 1)

    await campaign.get_by_role("button").click()

    await expect(page.get_by_role("heading", name="Chapter 1: First Night")).to_be_visible()
    await expect(page.get_by_role("list", name="Players")).to_contain_text("The Syndicate")
    await expect(page.get_by_role("main")).not_to_contain_text("Strong bot", ignore_case=False)
    first_try = visitor.game_id

    await page.get_by_role("link", name="rapsheet").click()
    await expect(visitor.region("Your games")).to_contain_text("First NightRedThe Syndicate")
    await visitor.button("Continue").click()
    await visitor.button("Resign").click()
    await visitor.button("Really resign?").click()
    assert visitor.game_id == first_try

    await visitor.button("Try again").click()
    await visitor.button("Resign").wait_for()
    assert visitor.game_id != first_try
    assert api.game(visitor.game_id).scenario == "first-night"


async def test_a_chapter_that_is_won_leads_to_the_next(visit, server, api):
    player, visitor = api.guest("Red"), await visit(server)
    await visitor.become(player)
    await visitor.open(win_first_chapter(player).id)

    await visitor.button("Next chapter").click()

    await expect(visitor.page.get_by_role("heading", name="Chapter 2: Town Hall")).to_be_visible()
