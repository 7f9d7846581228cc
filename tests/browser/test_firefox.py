"""What matters most, in a second browser engine: whole games, the guard, keys and an outage."""

from random import Random

import pytest
from selenium.webdriver import ActionChains, Keys

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from tests.browser.firefox import ARMED, FirefoxVisitor, launch
from tests.browser.visitor import CHOICES

DIE = f".dice [data-target=open]{ARMED}"


@pytest.fixture(scope="module")
def driver():
    with launch() as driver:
        yield driver


@pytest.fixture
def visitor(driver, server):
    visitor = FirefoxVisitor(driver, server.http_url)
    yield visitor
    assert visitor.errors() == []


def play_a_bot(visitor, api, game_type="duel", language="en", **terms):
    player = api.guest()
    game_id = player.CreateGame(game_type=game_type, seat_count=2, **terms).game.id
    player.JoinGame(game_id=game_id)
    player.AddBot(game_id=game_id, bot="random")
    visitor.load(f"/?lang={language}#/games/{game_id}", player)
    return game_id


def play(visitor):
    """Clicks on whatever is offered, until the game is over."""
    random = Random(1)

    def click():
        choices = visitor.all(CHOICES)
        if choices:
            choice = random.choice(choices)
            script = "arguments[0].scrollIntoView({ block: 'center' })"
            visitor.driver.execute_script(script, choice)
            ActionChains(visitor.driver, duration=0).click(choice).perform()
        return choices or visitor.all(".result")

    visitor.set_arming_delay(0)
    while not visitor.all(".result"):
        visitor.until(click)


def test_duel_is_played_from_the_door_to_its_checked_replay(visitor):
    visitor.load("/")
    visitor.find(".name-form input").send_keys("Red", Keys.ENTER)
    visitor.find(".masthead", "Red")
    visitor.find(f"[aria-label=Duel] button:enabled{ARMED}", "Play a bot").click()

    play(visitor)

    visitor.find(".badge.passed", "signature")
    visitor.find(".result a", "Watch the replay").click()
    visitor.find(".scrubber input").send_keys(Keys.END)
    visitor.find(".scrubber p", "win")


def test_chase_is_played_to_its_end_in_german(visitor, api):
    game_id = play_a_bot(visitor, api, "chase", "de", options=pack(chase.Options(max_rounds=10)))

    play(visitor)

    assert api.game(game_id).result.reason in ("arrest", "escaped")
    visitor.find(".result", "Wiederholung ansehen")
    visitor.find(".log", "würfelt")


def test_a_double_click_picks_one_die_and_confirms_nothing(visitor, api):
    play_a_bot(visitor, api)
    die = visitor.find(DIE)
    visitor.set_arming_delay(600_000)  # so that the second click is early on any machine

    ActionChains(visitor.driver).click(die).perform()
    visitor.find(".prompt", "Pick a die for your action")
    visitor.find(".dice [data-target=open]").click()
    assert visitor.calls("SubmitMove") == 1

    leave = visitor.find(".actions > button:last-child")  # Abort, or Resign once both have moved
    ActionChains(visitor.driver).double_click(leave).perform()
    assert leave.text.startswith("Really ")
    assert visitor.calls("Resign") == visitor.calls("Propose") == 0


def test_enter_alone_makes_move_after_move(visitor, api):
    play_a_bot(visitor, api)
    visitor.find(DIE).send_keys(Keys.ENTER)

    while visitor.calls("SubmitMove") < 8:
        visitor.find(f":is({CHOICES}):focus{ARMED}")
        ActionChains(visitor.driver).send_keys(Keys.ENTER).perform()

    visitor.find(".log", "Guest places")


def test_a_game_goes_on_after_a_crash(driver, start_process, connect):
    server = start_process()
    visitor, api = FirefoxVisitor(driver, server.http_url), connect(server)
    play_a_bot(visitor, api)
    visitor.find(DIE)

    server.kill()
    visitor.find(".outage", "Reconnecting")
    server.start()
    visitor.until(lambda: not visitor.all(".outage"))

    visitor.find(DIE).click()
    visitor.find(".log", "Guest places")
