"""Clocks, takebacks, stand-ins, rematches and simultaneous moves at the web table."""

import re
import time

from playwright.async_api import expect

from tests.browser.inspection import inspect
from tests.client.games import finish_turn
from tests.support.plugins import with_plain
from tests.support.site import Site


def clock_of(visitor, name):
    return visitor.page.get_by_role("timer", name=f"Clock of {name}")


async def test_a_blitz_table_counts_down_by_the_servers_time(visit, server, api):
    host = await visit(server)
    await host.page.clock.install(time=time.time() + 3600)
    await host.enter_lobby("Red")
    box = host.region("Chase")
    await box.get_by_role("button", name="New table").click()
    await box.get_by_label("Seats").select_option("3")
    await box.get_by_label("Pace").select_option("Blitz")
    await box.get_by_label("When time is up").select_option("A bot plays on")
    await box.get_by_label("Allow takebacks").check()
    await host.button("Open the table").click()
    await expect(host.page.get_by_role("main")).to_contain_text("3 minutes, plus 3 seconds")

    await host.button("Greedy").click()
    await host.button("Remove Greedy bot").click()
    await expect(host.page.get_by_role("listitem")).to_have_text(["Red (you)", "free", "free"])
    await host.button("Random").click()
    await host.button("Start now").click()

    await expect(clock_of(host, "Red")).to_have_text(re.compile(r"2:\d\d"))
    game = api.game(host.game_id)
    assert (game.clock.bank.seconds, game.clock.bot) == (180, "greedy")
    assert (game.allow_takebacks, game.allow_autopilot) == (True, False)


async def test_a_takeback_is_asked_seen_declined_and_allowed(sit):
    game_id, mover, rival = await sit(allow_takebacks=True, clock={"bank": 600})

    await expect(mover.button("Take back")).to_be_disabled()
    finish_turn(mover.client, game_id)
    finish_turn(rival.client, game_id)
    await mover.reaches(mover.client.get_game(game_id).version)
    await mover.button("Take back").click()
    await expect(mover.notice).to_contain_text(f"{rival.name} has yet to agree.")
    await expect(rival.notice).to_contain_text(f"{mover.name} asks to take back")
    await rival.button("Decline").click()
    await expect(mover.notice).to_have_text(f"{rival.name} declined the takeback.")

    game = mover.client.get_game(game_id)
    mover.client.submit_move(game, game.legal_moves[0])
    await rival.button("Take back").click()
    await mover.button("Allow").click()

    await expect(rival.notice).to_have_text("Your move is taken back.")
    await expect(rival.prompt).to_contain_text("Your move")
    await expect(mover.page.get_by_role("main")).to_contain_text("A casual game: a move was taken")
    await expect(mover.log.locator("s").first).to_be_visible()


async def test_a_player_is_told_what_was_done_at_a_timeout(sit):
    clock = {"bank": 2, "increment": 600, "on_expiry": "default_moves"}
    game_id, late, rival = await sit(clock=clock, allow_autopilot=True)
    rival.client.set_autopilot(game_id, "random")  # so that only one seat runs out of time

    await expect(late.notice).to_contain_text(f"the server moved for you. {late.name} ")
    await expect(late.notice).to_contain_text("it chooses your moves for the rest of that turn")
    await inspect(late, "timeout")
    rival.client.set_autopilot(game_id, "")
    late.client.set_autopilot(game_id, "random")
    await late.button("Take my seat back").click()
    await expect(late.notice).to_have_count(0)

    rival.client.resign(game_id)
    await expect(late.prompt).to_contain_text(f"{late.name} ran out of time once, and the server")
    await expect(late.prompt).to_contain_text(f"Random bot played for {late.name}.")


async def test_a_seat_is_taken_back_from_the_bot_that_a_timeout_put_in(sit):
    game_id, rival, late = await sit(clock={"bank": 3, "increment": 600, "on_expiry": "bot"})
    finish_turn(rival.client, game_id)  # which earns the time to outlast the test
    await expect(late.notice).to_contain_text("Your time ran out. Greedy bot is playing")
    await expect(rival.page.get_by_role("main")).to_contain_text("on autopilot")
    await rival.choices.first.wait_for()

    await late.button("Take my seat back").click()

    await expect(late.notice).to_have_count(0)
    assert not any(seat.autopilot for seat in late.client.get_game(game_id).proto.seats)
    rival.client.resign(game_id)
    await expect(rival.prompt).to_contain_text(
        f"{late.name} ran out of time, and Greedy bot played"
    )


async def test_autopilot_is_switched_on_and_off(sit):
    _, _, waiter = await sit(allow_autopilot=True)

    await waiter.button("Autopilot").click()
    await waiter.button("Let a bot play?").click()
    await expect(waiter.notice).to_contain_text("Greedy bot is playing for you.")
    await waiter.button("Take my seat back").click()

    await expect(waiter.notice).to_have_count(0)


async def test_a_loss_on_time_is_followed_by_a_rematch(sit, start_server):
    game_id, loser, winner = await sit(on=(server := start_server()), clock={"bank": 600})
    for each in loser, winner:
        finish_turn(each.client, game_id)
    if winner.client.get_game(game_id).legal_moves:
        loser, winner = winner, loser
    server.clock.advance(600)
    await expect(loser.prompt).to_contain_text("You lose on time")

    await loser.button("Rematch").click()
    await expect(winner.prompt).to_contain_text(f"{loser.name} wants a rematch.")
    await winner.button("Accept the rematch").click()

    await winner.page.wait_for_url(loser.page.url)
    assert winner.client.get_game(winner.game_id).proto.rematch_of == game_id
    await expect(loser.log).to_contain_text("The game starts")


async def test_seats_bid_at_the_same_time_at_the_plain_table(sit, start_process, tmp_path):
    server = start_process(env=with_plain(tmp_path, "gavel"))
    names = "Red", "Blue", "Green"
    _, red, blue, green = await sit("gavel", names, on=server, clock={"bank": 600})
    await expect(red.page.locator(".seat-clock.running")).to_have_count(3)
    await inspect(red, "plain-table")

    await red.prompt.get_by_role("button", name="Bid 7").click()
    await expect(red.prompt).to_contain_text("Waiting for Blue and Green…")
    await expect(blue.page.locator(".seat-clock.running")).to_have_count(2)
    await blue.prompt.get_by_role("button", name="Bid 1").click()
    await green.prompt.get_by_role("button", name="Bid 2").click()

    await expect(blue.log).to_contain_text("Red takes the prize")
    await expect(green.choices).to_have_count(6)


async def test_a_site_that_arranges_all_games_offers_none_and_can_replace_a_player(visit, stack):
    site = Site(stack, "--no-player-tables")
    red, blue = site.user(name="Red"), site.user(name="Blue")
    game = site.arrange(red, blue, start=True).game
    visitor = await visit(site.server)
    await visitor.become(red, "Red")

    await visitor.page.goto(visitor.url)
    await expect(visitor.page.get_by_role("main")).to_contain_text("This site arranges the games.")
    for name in ("New table", "Play a bot", "Play"):
        assert await visitor.button(name).count() == 0

    await visitor.open(game.id)
    await visitor.button("Resign").wait_for()
    site.admin.ReplaceSeat(game_id=game.id, seat=0, bot="random")
    await expect(visitor.notice).to_contain_text("An operator gave your seat away.")
    assert await visitor.button("Resign").count() == 0
