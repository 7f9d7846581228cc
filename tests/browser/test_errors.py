"""Errors are in a player's words, and go with their cause."""

from playwright.async_api import expect

LONGER_THAN_ANY_PATIENCE = 40_000


async def test_a_refused_name_is_explained_until_it_is_edited(visit, server):
    visitor = await visit(server)
    await visitor.page.goto(visitor.url)
    name, alert = visitor.page.get_by_label("Your name"), visitor.page.get_by_role("alert")
    refusals = {"  ": "Enter a name", "x" * 200: "That name is too long.", "Seat 1": "for a bot"}

    for typed, words in refusals.items():
        await name.fill(typed)
        await expect(alert).to_have_count(0)
        await visitor.button("Come in").click()
        await expect(alert).to_contain_text(words)
    visitor.excuse_failed_requests()


async def test_a_move_that_came_too_late_is_explained_for_a_moment(visit, server, api):
    game_id, players = api.start_game()
    game, visitor = api.game(game_id), await visit(server)
    mover, page = players[game.waiting_for[0]], visitor.page
    await page.clock.install()
    await page.route("**/WatchGame", lambda route: None)  # so the page misses the next move
    await visitor.become(mover)
    await visitor.open(game_id)
    await page.get_by_text("Your moves, in words").click()
    move = mover.game(game_id).legal_moves[0].move
    mover.SubmitMove(game_id=game_id, expected_version=game.version, move=move)

    await page.locator(".all-moves button").last.click()

    await expect(page.get_by_role("alert")).to_contain_text("The game had moved on")
    await page.clock.fast_forward(10_000)
    await expect(page.get_by_role("alert")).to_have_count(0)
    visitor.excuse_failed_requests()


async def test_an_outage_is_explained_until_it_ends(visit, server):
    visitor = await visit(server)
    page, alert = visitor.page, visitor.page.get_by_role("alert")
    await page.clock.install()
    await visitor.enter_lobby("Red")
    play = visitor.region("Duel").get_by_role("button", name="Play a bot")
    await play.wait_for()
    await page.context.set_offline(True)

    await play.click()
    while not await alert.count():
        await page.clock.fast_forward(LONGER_THAN_ANY_PATIENCE)

    await page.clock.fast_forward(LONGER_THAN_ANY_PATIENCE)
    await expect(alert).to_contain_text("The server did not answer")
    await page.context.set_offline(False)
    await expect(alert).to_have_count(0)
    visitor.excuse_failed_requests()
