"""Each game from the lobby to its end, by clicking on the board, and then its replay."""

import asyncio
from random import Random

from playwright.async_api import expect

from tests.browser.visitor import PHONE
from tests.support.api import unpacked
from tests.support.commands import output_of


async def test_two_browsers_play_duel_to_its_end_and_one_replays_it(visit, server, api, tmp_path):
    host, guest = await visit(server), await visit(server, viewport=PHONE, has_touch=True)
    await host.enter_lobby("Red")
    await guest.page.goto(await host.new_table("Duel", Shadow="Jinx", Recipe="Switch"))
    await guest.come_in("Violet")
    await guest.button("Take a seat").click()

    clicks = await asyncio.gather(host.play(Random(1)), guest.play(Random(2)))

    game = api.game(host.game_id)
    view = unpacked(game.view)
    assert (view.round, view.turns_played) == (3, 6)
    assert min(clicks) >= 18  # nine turns of two dice
    for seat, visitor in enumerate((host, guest)):
        verdict = "You win!" if seat in game.result.winners else "You lose"
        await expect(visitor.prompt).to_contain_text(verdict if game.result.winners else "over")
        await expect(visitor.log).not_to_contain_text("eat 0")
    assert await guest.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    rows = await host.page.get_by_role("table", name="Final score").locator("tr:has(td)").all()
    *parts, total = [list(map(int, await row.locator("td").all_inner_texts())) for row in rows]
    assert len(parts) == 5  # loot, cashed tiles and three bonuses
    assert list(map(sum, zip(*parts, strict=True))) == total == [gang.score for gang in view.gangs]
    await expect(host.log).to_contain_text("Round 1 begins")
    await expect(host.log.locator(".number").first).to_have_text(str(game.version))

    async def shows(then):
        view = unpacked(then.view)
        scores = [str(gang.score) for gang in view.gangs]
        await expect(host.page.locator(".score b")).to_have_text(scores)
        stacks = host.page.locator(".dice .stack:not([data-count='0']) .die")
        dice = () if then.HasField("result") else view.dice  # the final score takes their place
        await expect(stacks).to_have_count(len(set(dice)))

    await scrub(host, api, shows)
    await check_export(host, tmp_path)


async def test_chase_is_played_to_its_end_before_a_spectator_who_replays_it(
    visit, server, api, tmp_path
):
    player, spectator = await visit(server), await visit(server)
    await player.enter_lobby("Red")
    await spectator.page.goto(await player.new_table("Chase", Max_rounds=25))
    await player.button("Greedy").click()

    clicks = await asyncio.gather(player.play(Random(1)), spectator.play(Random(2)))

    game = api.game(player.game_id)
    assert game.result.reason in ("arrest", "escaped")
    assert (clicks[0] > 0, clicks[1]) == (True, 0)
    await spectator.reaches(game.version)
    await expect(spectator.prompt).to_contain_text("Game over")
    await expect(spectator.log).to_contain_text("Greedy bot drives to")

    async def shows(then):
        mats = spectator.page.locator(".mat")
        for seat, each in enumerate(unpacked(then.view).players):
            await expect(mats.nth(seat)).to_contain_text(
                f"At {each.space.replace('-', ' ')}", ignore_case=True
            )
            await expect(mats.nth(seat).get_by_text("Holds")).to_have_count(min(1, len(each.cards)))

    await scrub(spectator, api, shows)
    await check_export(spectator, tmp_path)


async def scrub(visitor, api, shows):
    """Drags the slider to and fro, and has `shows` compare the page with the server's view."""
    await visitor.page.get_by_role("link", name="Watch the replay").click()
    slider = visitor.page.get_by_role("slider")
    first, last = [int(await slider.get_attribute(bound)) for bound in ("min", "max")]
    assert last == api.game(visitor.game_id).version
    between = range(first, last, (last - first) // 8)
    for version in [last, last - 1, first, first + 1, *between, last // 2]:
        await slider.fill(str(version))
        await visitor.reaches(version)
        then = api.GetGame(game_id=visitor.game_id, at_version=version, reveal=True).game
        await shows(then)
    await slider.press("ArrowLeft")
    await visitor.reaches(last // 2 - 1)
    await slider.fill(str(last - 1))
    await visitor.button("Play").click()
    await visitor.reaches(last)


async def check_export(visitor, folder):
    async with visitor.page.expect_download() as started:
        await visitor.button("Download the export").click()
    download = await started.value
    await download.save_as(file := folder / download.suggested_filename)
    output_of("verify", file)
