"""`rapsheet dev` and `LocalServer(seed=)`, as an author uses them."""

from playwright.async_api import expect

from rapsheet.client.local import LocalServer
from rapsheet.testing import LocalGame
from tests.dev.running import copy_of, dev, edit
from tests.kit.pig import Pig, pb


async def move(visitor, name):
    """Through the page's own list of moves, which every table has."""
    moves = visitor.page.locator(".all-moves")
    button = moves.locator("button", has_text=name).first
    await expect(button).to_be_attached()
    await moves.evaluate("list => list.open = true")
    await button.click()


async def test_one_window_plays_every_seat_and_each_save_plays_the_moves_again(
    visit, stack, tmp_path
):
    project, game = copy_of("pig", tmp_path), LocalGame(Pig, seed=1)
    rules, proto = project / "rapsheet_pig/__init__.py", project / "rapsheet_pig/pig.proto"
    author = await visit(stack.enter_context(dev(project, "--seed", 1)))
    page, bar = author.page, author.page.get_by_label("rapsheet dev")
    await page.goto(author.url)
    for each in pb.Roll(), pb.Hold(), pb.Roll():
        await expect(page.get_by_role("banner")).to_contain_text(f"Seat {game.waiting_for[0]}")
        await move(author, type(each).__name__)
        game.move(game.waiting_for[0], each)
        await author.reaches(game.version)
    banked = game.view().hands[0].score

    edit(rules, "banked=state.at_stake)", "banked=state.at_stake + 20)")
    await expect(author.log).to_contain_text(f"banks {banked + 20}")
    await author.reaches(game.version)

    edit(rules, "def greedy(", "def greedy((")
    await expect(bar.get_by_role("alert")).to_contain_text("SyntaxError")
    edit(rules, "def greedy((", "def greedy(")
    edit(rules, "if not state.at_stake:", "if state.at_stake < 99:")
    await expect(bar).to_contain_text("Move 2 of 3 no longer holds. Rule 3")
    edit(rules, "if state.at_stake < 99:", "if not state.at_stake:")
    await author.reaches(game.version)

    edit(proto, "message TurnEnded {", "message TurnEnded { string cheer = 9")
    await expect(bar.get_by_role("alert")).to_contain_text("pig.proto")
    edit(rules, "pb.TurnEnded(seat=state.turn,", 'pb.TurnEnded(cheer="Oink", seat=state.turn,')
    edit(rules, "points=banked or", "points=event.cheer or")
    edit(proto, "cheer = 9", "cheer = 9;")
    await expect(author.log).to_contain_text("banks Oink")

    await author.button("Undo").click()
    await author.reaches(game.version - 1)
    assert (await page.context.storage_state())["origins"] == []  # a guest of `serve` is safe
    # Each save breaks the page's connections, and the old game may be asked for once more.
    author.excuse("")


async def test_a_saved_table_shows_at_once_and_sealed_moves_are_kept(visit, stack, tmp_path):
    project = copy_of("gavel", tmp_path)
    author = await visit(stack.enter_context(dev(project, "--seed", 1)))
    await author.page.goto(author.url)
    await move(author, "3")
    await expect(author.page.get_by_role("banner")).to_contain_text("Seat 1")

    with (project / "rapsheet_gavel/table/table.js").open("a") as table:
        table.write("document.body.dataset.saved = true;")

    await expect(author.page.locator("body")).to_have_attribute("data-saved", "true")
    await author.page.get_by_label("Play as").select_option("Seat 0")
    await expect(author.log).to_contain_text("seals a bid of 3")
    author.excuse("")


async def test_with_one_seed_a_browser_sees_the_same_game_twice(visit, stack):
    async def play(seed):
        with LocalServer(seed=seed) as server:
            visitor = await visit(server)
            await visitor.enter_lobby("Red")
            await visitor.new_table("Duel")
            await visitor.page.get_by_role("button", name="Greedy").click()
            table = visitor.page.locator(".table")
            offered = table.locator(".all-moves button").first
            for _ in range(4):
                await expect(offered).to_be_attached()
                version = await table.get_attribute("data-version")
                await move(visitor, "")
                await expect(table).not_to_have_attribute("data-version", version)
            await expect(offered).to_be_attached()
            seen = visitor.game_id, await visitor.log.inner_text()
            await expect(visitor.page.get_by_role("alert")).to_have_count(0)
            await visitor.page.close()
            return seen

    one, again = await play(7), await play(7)

    assert one == again and "Greedy" in one[1]
