"""What stays while the game moves on: the focus, a half-made move, and notices."""

from playwright.async_api import expect

from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.browser.visitor import CHOICES
from tests.client.games import finish_turn
from tests.support.api import next_move, play
from tests.support.positions import reach


def move_until(api, game_id, players, seat):
    while api.game(game_id).waiting_for != [seat]:
        player, move = next_move(game_id, players)
        player.SubmitMove(**move)


async def test_the_focus_waits_in_the_bar_for_the_next_choice(api, take_over):
    game, players = reach(api, "duel", lambda _: True)
    visitor = await take_over(game, players)
    await visitor.region("Dice").get_by_role("button").first.focus()
    await visitor.page.keyboard.press("Enter")
    await expect(visitor.prompt).to_contain_text("Pick a die for your action")

    move_until(api, game.id, players, 1 - game.your_seat)
    await expect(visitor.prompt.get_by_text("Waiting for")).to_be_focused()

    move_until(api, game.id, players, game.your_seat)
    await expect(visitor.page.locator(f":is({CHOICES}):focus")).to_have_count(1)


async def test_a_player_who_moves_in_words_stays_in_that_list(api, take_over):
    visitor = await take_over(*reach(api, "duel", lambda _: True))
    await visitor.page.get_by_text("Your moves, in words").press("Enter")
    moves = visitor.page.locator(".all-moves button")

    await moves.first.press("Enter")

    await expect(visitor.prompt).to_contain_text("Pick a die for your action")
    await expect(moves.first).to_be_focused()


async def test_a_half_made_move_lasts_as_long_as_its_decision(api, take_over):
    game, players = reach(
        api, "duel", lambda move: isinstance(move, duel.AddHenchmen), allow_autopilot=True
    )
    visitor = await take_over(game, players)
    picked = visitor.page.locator("[data-target=picked]")
    await visitor.page.locator(".board [data-target=open][aria-label*=istrict]").first.click()
    await expect(picked).to_have_count(1)

    for bot in ("random", ""):
        players[1 - game.your_seat].SetAutopilot(game_id=game.id, bot=bot)
    await visitor.reaches(game.version + 2)
    await expect(picked).to_have_count(1)

    play(game.id, players, None, moves=1)
    await visitor.reaches(api.game(game.id).version)
    await expect(picked).to_have_count(0)


async def test_what_became_of_a_takeback_is_shown_until_ones_next_move(sit):
    game_id, mover, rival = await sit(allow_takebacks=True)
    finish_turn(mover.client, game_id)
    game = rival.client.get_game(game_id)
    rival.client.submit_move(game, game.legal_moves[0])

    await mover.reaches(mover.client.get_game(game_id).version)
    await mover.button("Take back").click()
    await rival.button("Allow").click()
    await expect(rival.notice).to_have_text(f"{mover.name} took a move back.")
    finish_turn(mover.client, game_id)
    await rival.reaches(rival.client.get_game(game_id).version)
    await expect(rival.notice).to_have_text(f"{mover.name} took a move back.")
    await expect(mover.notice).to_have_count(0)

    game = rival.client.get_game(game_id)
    game = rival.client.submit_move(game, game.legal_moves[0])
    await mover.reaches(game.version)
    await mover.button("Take back").click()
    await rival.button("Allow").wait_for()
    finish_turn(rival.client, game_id)
    await expect(mover.notice).to_have_text("Play went on, so your move is not taken back.")
