"""The moves that take more than one click or come rarely, and what is shown between moves."""

import json
import re
import time
from random import Random

import pytest
from playwright.async_api import expect

from rapsheet.domain.chase import Chase
from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.browser.visitor import PHONE, SMALL_PHONE
from tests.support.api import play, unpacked
from tests.support.positions import event_after, reach
from tests.support.waiting import eventually

SPACES = json.loads(Chase.builtin_content["standard"])["spaces"]
NEWS = {space["id"] for space in SPACES if space.get("kind") == "news"}
# Nothing happens on these, so the next turn follows at once.
QUIET = {space["id"] for space in SPACES if "kind" not in space}

PIPS_UNDER = """(badges) => badges.flatMap((badge) => {
    const a = badge.getBoundingClientRect();
    return [...badge.closest(".dice").querySelectorAll(".die circle")]
        .map((pip) => pip.getBoundingClientRect())
        .filter((b) => a.left < b.right && b.left < a.right)
        .filter((b) => a.top < b.bottom && b.top < a.bottom);
}).length"""


def with_card(move):
    return isinstance(move, chase.Drive) and move.HasField("card")


async def test_a_card_is_played_by_a_tap_on_it_and_one_on_the_city(api, take_over):
    game, players = reach(api, "chase", with_card)
    visitor = await take_over(game, players, viewport=PHONE, has_touch=True)
    spaces = visitor.page.locator(".city [data-target]")
    drives = [move for each in game.legal_moves if hasattr(move := unpacked(each.move), "card")]
    await expect(spaces).to_have_count(sum(not with_card(move) for move in drives))

    await visitor.region("Your hand").get_by_role("button").first.tap()
    await expect(visitor.prompt).to_contain_text("where the card takes you")
    assert (await spaces.first.bounding_box())["width"] >= 44
    await spaces.first.tap()

    assert event_after(api, game).card.steps > 0


async def test_a_reinforcement_blocks_a_second_route(api, take_over):
    game, players = reach(api, "chase", lambda move: move == chase.AnnounceArrest(routes=[2, 5]))
    visitor = await take_over(game, players)

    await visitor.button("Escape route 5").click()
    await expect(visitor.button("Block escape route 5")).to_be_visible()
    await visitor.button("Escape route 2").click()
    if chase.AnnounceArrest(routes=[1, 2, 5]) in [unpacked(each.move) for each in game.legal_moves]:
        await visitor.button("Block escape routes 2 and 5").click()

    assert event_after(api, game) == chase.ArrestAnnounced(seat=game.your_seat, routes=[2, 5])


async def test_the_pub_prompt_and_its_deadline_are_plain_to_see(api, take_over):
    terms = {"seat_count": 3, "move_timeout": {"seconds": 600}}
    game, players = reach(api, "chase", lambda move: move == chase.PlayPub(), **terms)
    visitor = await take_over(game, players, viewport=PHONE)

    turn = unpacked(game.view).turn
    await expect(visitor.prompt).to_contain_text(f"player-{turn} is about to arrest Ede")
    await expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d left"))
    await expect(visitor.page.get_by_role("timer")).to_be_in_viewport()
    await expect(visitor.page).to_have_title(re.compile("^Your move"))
    await visitor.button("Play a pub card to foil the arrest").click()

    assert event_after(api, game) == chase.PubPlayed(seat=game.your_seat)


async def test_a_half_made_move_can_be_taken_back(api, take_over):
    options = pack(duel.Options(recipe=duel.RECIPE_NUDGE))
    wanted = duel.AlterDie(value=3, new_value=2)
    game, players = reach(api, "duel", lambda move: move == wanted, "random", options=options)
    visitor = await take_over(game, players)

    await visitor.button("Pick a 3").click()
    await visitor.button("Back").click()
    await expect(visitor.page.locator(".prompt button")).to_have_count(0)
    await visitor.button("Pick a 3").click()
    await visitor.prompt.get_by_role("button", name="2").click()

    assert event_after(api, game) == duel.DieAltered(seat=game.your_seat, value=3, new_value=2)


async def test_a_potion_is_drunk_only_once_confirmed_and_then_shows_as_active(api, take_over):
    options = pack(duel.Options(recipe=duel.RECIPE_SWARM))
    game, players = reach(api, "duel", lambda move: move == duel.DrinkPotion(), options=options)
    visitor = await take_over(game, players)
    potion = visitor.region("Dice").get_by_role("button", name="Drink a potion")

    await potion.click()
    await visitor.button("Back").click()
    await expect(visitor.prompt).to_contain_text("Pick a die")
    assert api.game(game.id).version == game.version
    await potion.click()
    await visitor.prompt.get_by_role("button", name="Swarm").click()

    assert isinstance(event_after(api, game), duel.PotionDrunk)
    await expect(visitor.region("Dice")).to_contain_text("Potion active")
    await expect(visitor.prompt).to_contain_text("Place 3, 3, 2")
    await visitor.region("Dice").get_by_role("button").first.click()
    await expect(visitor.region("Dice")).not_to_contain_text("Potion active")


async def test_equal_dice_are_one_stop_for_the_keyboard(api, take_over):
    game, players = reach(api, "duel", lambda move: True)
    visitor = await take_over(game, players)

    stops = visitor.page.locator("[data-target]:not([tabindex='-1'])")

    await expect(stops).to_have_count(len(game.legal_moves))
    values = sorted(set(unpacked(game.view).dice))
    labels = await stops.evaluate_all("(stops) => stops.map((stop) => stop.ariaLabel)")
    assert labels[:-1] == [f"Pick a {value}" for value in values]


def collect_two_equal_cards(api):
    """Drives to the news and plays no card, until a player may play one of two equal cards."""
    game_id, players = api.start_game("chase")
    random = Random(1)
    while waiting_for := api.game(game_id).waiting_for:
        player = players[waiting_for[0]]
        game = player.game(game_id)
        cards = list(unpacked(game.view).players[game.your_seat].cards)
        moves = [unpacked(each.move) for each in game.legal_moves]
        if any(with_card(move) and cards.count(move.card) > 1 for move in moves):
            return game, players
        moves = [move for move in moves if not with_card(move)]
        to_news = [move for move in moves if getattr(move, "destination", "") in NEWS]
        move = pack(random.choice(to_news or moves))
        player.SubmitMove(game_id=game_id, expected_version=game.version, move=move)
    return collect_two_equal_cards(api)


async def test_one_of_several_equal_cards_is_lifted_alone(api, take_over):
    visitor = await take_over(*collect_two_equal_cards(api))
    hand = visitor.region("Your hand")

    await hand.locator(".stack:has(.copies)").get_by_role("button").first.click()

    await expect(hand.locator("[data-target=picked]")).to_have_count(1)


async def test_a_districts_pieces_stay_with_their_places_while_a_tile_is_chosen(api, take_over):
    game, players = reach(api, "duel", lambda move: isinstance(move, duel.TakeTile))
    events = [unpacked(event.payload) for event in api.events(game.id)]
    *_, ranked = [event for event in events if isinstance(event, duel.DistrictSettled)]
    visitor = await take_over(game, players)

    district = visitor.page.locator(".close-up")

    red, violet, police = ranked.pieces
    counts = [str(count) for count in (red, police, violet) if count]
    await expect(district.locator(".arriving text")).to_have_text(counts)
    await expect(district.locator(".medal")).to_have_count(len(ranked.ranking))


async def test_how_to_play_tells_of_the_bonus_potions_ties_and_the_centre(api, take_over):
    game, players = reach(api, "duel", lambda move: True)
    bonus = unpacked(api.DescribeGameType(game_id=game.id).content).bonus
    visitor = await take_over(game, players)

    await visitor.page.get_by_text("How to play").click()

    for words in f"scores {bonus}, or {2 * bonus}", "may drink", "tie for second", "third place":
        await expect(visitor.page.locator("details[open]")).to_contain_text(words)


@pytest.mark.parametrize("title", ["Chase", "Duel"])
async def test_the_keyboard_alone_gets_from_the_door_to_the_tenth_move(visit, server, api, title):
    visitor = await visit(server)
    keys, focused = visitor.page.keyboard, visitor.page.locator(":focus")
    await visitor.page.goto(server.http_url)
    await visitor.page.get_by_label("Your name").wait_for()

    async def tab_to(control):
        await control.wait_for()
        for _ in range(40):
            await keys.press("Tab")
            if await control.and_(focused).count():
                return
        pytest.fail("Tab does not lead there.")

    await tab_to(visitor.page.get_by_label("Your name"))
    await keys.type("Red\n")
    await visitor.button("Forget me").wait_for()
    await tab_to(visitor.region(title).get_by_role("button", name="Play a bot"))
    await keys.press("Enter")

    choice = visitor.page.locator("[data-target=open]:focus, .prompt .move:focus")
    for _ in range(10):
        await choice.or_(visitor.page.locator(".result")).wait_for()
        await keys.press("Enter")
    await expect(visitor.log).to_contain_text(re.compile("Red (drives|places)"))


async def test_arrows_move_between_the_choices(api, take_over):
    visitor = await take_over(*reach(api, "duel", lambda move: True), viewport=PHONE)
    dice = visitor.region("Dice").get_by_role("button")
    await dice.first.focus()

    await visitor.page.keyboard.press("ArrowRight")
    await expect(dice.nth(1)).to_be_focused()
    await visitor.page.keyboard.press("ArrowLeft")
    await expect(dice.first).to_be_focused()


async def test_a_car_drives_along_its_route_and_then_the_next_die_tumbles(api, take_over):
    game, players = reach(api, "chase", lambda move: getattr(move, "destination", "") in QUIET)
    visitor = await take_over(game, players, reduced_motion="no-preference")
    await visitor.page.evaluate("""() => {
        window.seen = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            seen.push(`${frames.length} spaces`);
            return animate.call(this, frames, timing);
        };
        new MutationObserver(() => document.querySelector(".rolling") && seen.push("die"))
            .observe(document.body, { subtree: true, attributes: true, childList: true });
    }""")
    plain = re.compile(r"^(?!Start).*\d$")

    await visitor.page.locator(".city").get_by_role("button", name=plain).first.click()

    await expect(visitor.prompt).to_contain_text("Waiting for")
    seen = await visitor.page.evaluate("[...new Set(seen)]")
    assert seen == [f"{len(event_after(api, game).route)} spaces", "die"]


async def test_bots_are_acted_out_one_event_at_a_time_until_that_is_skipped(visit, server, api):
    visitor = await visit(server, reduced_motion="no-preference")
    host = api.guest()
    game = host.CreateGame(game_type="duel", seat_count=2).game
    host.JoinGame(game_id=game.id)
    host.AddBot(game_id=game.id, bot="random")
    eventually(lambda: host.game(game.id).legal_moves)
    await visitor.page.clock.install()
    await visitor.become(host)
    await visitor.open(game.id)
    await visitor.targets.first.wait_for()
    lines = visitor.log.locator("p")
    told = await lines.count()
    await visitor.page.clock.pause_at(time.time() + 30)

    for _ in range(3):
        move = eventually(lambda: host.game(game.id).legal_moves)[0].move
        host.SubmitMove(game_id=game.id, expected_version=host.game(game.id).version, move=move)
    eventually(lambda: host.game(game.id).legal_moves)

    await expect(lines).to_have_count(told + 1)
    await expect(visitor.targets).to_have_count(0)
    await visitor.page.clock.run_for(700)
    await expect(lines).to_have_count(told + 2)
    await visitor.button("Skip").click()
    await visitor.page.clock.resume()
    await visitor.reaches(host.game(game.id).version)
    await expect(visitor.prompt).to_contain_text("Your move")


async def test_a_blocked_car_is_not_told_to_drive(api, take_over):
    position = reach(api, "chase", lambda move: move == chase.Stay(), "random", seat_count=6)
    visitor = await take_over(*position)

    await expect(visitor.prompt).to_contain_text("Your car is blocked")
    await expect(visitor.page.locator(".city [data-target]")).to_have_count(0)


async def test_the_dice_and_tiles_show_all_that_is_said_of_them(api, take_over):
    game, players = reach(api, "duel", lambda move: True)
    visitor = await take_over(game, players, viewport=SMALL_PHONE)
    police = sum(tile.police for each in unpacked(game.view).districts for tile in each.tiles)

    await expect(visitor.page.locator(".district .police-dot")).to_have_count(police)
    assert await visitor.page.locator(".dice .copies").evaluate_all(PIPS_UNDER) == 0
    fair = visitor.log.get_by_text("Fair?").first  # beside 13 dice
    assert (await fair.bounding_box())["height"] < 20


async def test_a_long_log_says_that_it_has_more(visit, server, api):
    game_id, players = api.start_game("chase", 6)
    play(game_id, players, Random(1), moves=250)
    visitor = await visit(server)
    await visitor.open(game_id)

    await visitor.log.get_by_role("button", name="earlier events").click()

    await expect(visitor.log).to_contain_text("The game starts")
