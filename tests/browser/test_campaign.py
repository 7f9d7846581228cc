"""A campaign game: its chapter, its opponent, and the way on from it."""

from playwright.async_api import expect

from tests.archive.scenes import append_all, opened
from tests.projections.test_campaign import a_win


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
    await visitor.button("Abort").click()
    await visitor.button("Really abort?").click()
    assert visitor.game_id == first_try

    await visitor.button("Try again").click()
    await visitor.button("Abort").wait_for()
    assert visitor.game_id != first_try
    assert api.game(visitor.game_id).scenario == "first-night"


async def test_a_win_elsewhere_unlocks_the_next_chapter_which_is_begun_only_once(
    visit, server, api
):
    player, visitor = api.guest("Red"), await visit(server)
    await visitor.become(player)
    await visitor.page.goto(visitor.url)
    locked = visitor.region("Duel campaign").get_by_text("Chapter 2 · locked")
    await locked.wait_for()

    commits = a_win(player.player_id, ended_by_bot=False)
    async with opened(server.redis_url, archive="", partitions=16) as store:
        won = await append_all(store, commits)

    await expect(locked).to_have_count(0)
    games = []
    for _ in range(2):
        await visitor.open(won)
        await visitor.button("Next chapter").click()
        await visitor.page.get_by_role("heading", name="Chapter 2: Town Hall").wait_for()
        games.append(visitor.game_id)
    assert games[0] == games[1]
