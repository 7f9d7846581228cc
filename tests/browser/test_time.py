"""What a player is told about time: the clock, timeouts, and a prompt that offers only a pass."""

import re
import time

import pytest
from playwright.async_api import expect

from rapsheet.games.chase.v1 import chase_pb2 as chase
from tests.support.api import unpacked
from tests.support.positions import reach

RECORD_NOTICES = """() => {
    const notices = (window.notices = new Set());
    new MutationObserver(() => notices.add(document.querySelector(".aside")?.textContent ?? ""))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


@pytest.mark.parametrize("skew", [-3600, 3600], ids=["slow", "fast"])
async def test_the_time_for_a_move_is_the_servers_on_a_device_that_is(visit, server, api, skew):
    game_id, _ = api.start_game(move_timeout={"seconds": 600})
    visitor = await visit(server)
    await visitor.page.clock.install(time=time.time() + skew)

    await visitor.open(game_id)

    await expect(visitor.prompt.get_by_role("timer")).to_have_text(re.compile(r"^[89]:\d\d left"))


async def test_timeouts_are_announced_and_the_third_is_no_resignation(visit, server, api):
    players = [api.guest(name) for name in ("Red", "Blue")]
    terms = {"game_type": "duel", "seat_count": 2, "move_timeout": {"seconds": 5}}
    game_id = players[0].CreateGame(**terms).game.id
    visitors = [await visit(server) for _ in players]
    for visitor, player in zip(visitors, players, strict=True):
        await visitor.become(player)
        async with visitor.page.expect_request("**/WatchGame"):
            await visitor.open(game_id)
        await visitor.page.evaluate(RECORD_NOTICES)
    for player in players:
        player.JoinGame(game_id=game_id)

    await expect(visitors[0].prompt).to_contain_text("is the last one left")

    late = visitors[1 - api.game(game_id).result.winners[0]]
    await expect(late.prompt).to_contain_text("You lose on time")
    first, second = filter(None, await late.page.evaluate("[...notices]"))
    assert re.fullmatch(r"Your time ran out, so the server moved for you\. \w.* Twice .*", first)
    assert second.endswith("Once more in a row, and you are out.")
    for visitor in visitors:
        await expect(visitor.prompt).to_contain_text("has run out of time three times in a row")
        await expect(visitor.page.get_by_role("main")).not_to_contain_text("resign")


async def test_a_player_who_is_out_is_told_so_while_the_others_play_on(api, take_over):
    game, players = reach(api, "chase", lambda _: True, seat_count=3)
    visitor = await take_over(game, players)

    players[game.your_seat].Resign(game_id=game.id)

    await expect(visitor.prompt).to_contain_text("You are out You have resigned. Waiting for")


def pub_prompt(api, holding):
    """A position in which a player is asked about the pub, and is or is not `holding` its card."""
    wanted = chase.PlayPub() if holding else chase.DeclinePub()
    while True:
        game, players = reach(api, "chase", lambda move: move == wanted, seat_count=3)
        if holding or len(game.legal_moves) == 1:
            return game, players


async def test_a_lone_pass_is_explained_and_made_after_a_pause_if_wanted(api, visit, server):
    game, players = pub_prompt(api, holding=False)
    visitor = await visit(server)
    await visitor.page.clock.install()
    await visitor.become(players[game.your_seat])
    await visitor.open(game.id)
    await expect(visitor.prompt).to_contain_text("You have no pub card")
    await visitor.record_calls()
    await visitor.page.clock.pause_at(time.time() + 30)
    assert await visitor.calls("SubmitMove") == 0

    await visitor.page.get_by_label("do it for me after a random pause").check()
    await visitor.page.clock.run_for(1400)
    assert await visitor.calls("SubmitMove") == 0  # a quick pass would show that there is no card
    await visitor.page.clock.fast_forward(20_000)
    await visitor.page.clock.resume()

    await expect(visitor.page.locator(".table")).not_to_have_attribute(
        "data-version", str(game.version)
    )
    assert unpacked(api.events(game.id)[game.version].payload) == chase.PubDeclined(
        seat=game.your_seat
    )


async def test_the_page_never_passes_for_a_player_who_holds_a_pub_card(api, visit, server):
    game, players = pub_prompt(api, holding=True)
    visitor = await visit(server)
    await visitor.page.add_init_script("localStorage.setItem('rapsheet.autopass', 'true')")
    await visitor.page.clock.install()
    await visitor.become(players[game.your_seat])
    await visitor.open(game.id)
    await expect(visitor.prompt).to_contain_text("A pub card stops it.")
    await visitor.record_calls()

    await visitor.page.clock.run_for(21_000)

    assert await visitor.calls("SubmitMove") == 0
