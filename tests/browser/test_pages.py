"""Every page is inspected, in both languages. To add a page or a state, add a line to `pages`."""

import json
from random import Random

import pytest

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.browser.inspection import faults_of
from tests.browser.visitor import LAPTOP, SMALL_PHONE
from tests.ledger.scenes import start_rated
from tests.support.api import Api, play
from tests.support.positions import reach, reach_position
from tests.support.servers import Server

TERMS = {"clock": {"bank": {"seconds": 3000}}, "allow_takebacks": True, "allow_autopilot": True}
FIND, CREATE = ".box [aria-expanded] >> nth=0", ".box [aria-expanded] >> nth=3"


@pytest.fixture(scope="module")
def site():
    with Server("--guest-rate", "1000") as server, Api(server.address) as api:
        yield server, pages(api)


def pages(api):
    """By name: the address, who opens it, what it shows once loaded, and what they then click."""
    red, blue = api.guest("Alexandra"), api.guest("Bartholomew")
    play(rated := start_rated([red, blue]), [red, blue], Random(1))
    chased, cars = api.start_game("chase", 6, options=pack(chase.Options(max_rounds=3)))
    play(chased, cars, Random(1))
    chapter = red.CreateGame(game_type="duel", scenario="first-night").game.id
    table = red.CreateGame(game_type="chase", seat_count=4, **TERMS).game.id
    for game_id in chapter, table:
        red.JoinGame(game_id=game_id)
    red.AddBot(game_id=table, bot="random")
    private = blue.CreateGame(game_type="duel", seat_count=2, private=True).game
    called_off = blue.CreateGame(game_type="duel", seat_count=2).game.id
    blue.CancelGame(game_id=called_off)

    def at(game_type, move_type, seat_count=2):
        terms = TERMS | {"seat_count": seat_count}
        game, players = reach(api, game_type, lambda move: isinstance(move, move_type), **terms)
        return f"games/{game.id}", players[game.your_seat], ".asking"

    dice = at("duel", duel.PickDie)
    # A seat has picked one die of the second turn, so its rival needs consent for a takeback.
    undo, two = reach_position(api, "duel", lambda now: len(now.view.dice) == 10, **TERMS)
    assert two[1 - undo.your_seat].RequestTakeback(game_id=undo.id).game.HasField("takeback")
    return {
        "door": ("", None, ".name-form"),
        "lobby": ("", red, ".campaign li"),
        "find": ("", red, ".campaign li", FIND, ".create [type=submit]"),
        "new-table": ("", red, ".campaign li", CREATE),
        "forget-me": ("", red, ".campaign li", ".actions button"),
        "account": ("account", blue, ".account", ".account button >> nth=0", ".qr:has(path[d])"),
        "enter-code": ("code", None, ".account input"),
        "switch": (f"code/{blue.CreateRecoveryCode().code}", red, ".warning"),
        "player": (f"players/{red.player_id}", blue, ".chart"),
        "no-player": ("players/nobody", None, ".sheet"),
        "no-game": (f"games/{'0' * 20}", None, ".sheet"),
        "waiting-room": (f"games/{table}", red, ".facts"),
        "invitation": (f"games/{private.id}?invite={private.invite_code}", None, ".facts"),
        "called-off": (f"games/{called_off}", blue, ".sheet"),
        "chapter": (f"games/{chapter}", red, ".asking", ".chapter summary"),
        "duel-dice": (*dice, ".all-moves summary", ".actions button >> nth=-1"),
        "duel-potion": (*dice, ".flask .stack"),
        "duel-takeback": (f"games/{undo.id}", two[undo.your_seat], ".asking"),
        "duel-reinforce": at("duel", duel.Reinforce),
        "duel-tile": (*at("duel", duel.TakeTile), ".badge"),
        "duel-draw": (*dice, ".roll >> nth=-1"),
        "duel-end": (f"games/{rated}", red, "ul.changes"),
        "duel-replay": (f"games/{rated}/replay", None, ".scrubber"),
        "chase-drive": at("chase", chase.Drive, seat_count=6),
        "chase-barrier": at("chase", chase.PlaceBarrier),
        "chase-arrest": at("chase", chase.AnnounceArrest),
        "chase-pub": at("chase", chase.DeclinePub, seat_count=3),
        "chase-end": (f"games/{chased}", cars[0], ".result button"),
    }


@pytest.mark.parametrize(("locale", "screen"), [("en-GB", LAPTOP), ("de-DE", SMALL_PHONE)])
async def test_every_page_passes_inspection(visit, site, locale, screen):
    server, pages = site
    visitor, faults = await visit(server, locale=locale, viewport=screen), []
    page = visitor.page

    for name, (address, player, loaded, *clicks) in pages.items():
        await page.goto(f"{visitor.url}/licenses.txt")
        await page.evaluate("sessionStorage.clear(), localStorage.clear()")
        if player:
            guest = {"id": player.player_id, "token": player.token, "renewAt": 2**50}
            stored = json.dumps(guest | {"name": player.GetPlayer().display_name})
            await page.evaluate("(it) => localStorage.setItem('rapsheet.player', it)", stored)
        await page.goto(f"{visitor.url}/#/{address}")
        await page.locator(loaded).first.wait_for()
        for selector in clicks:
            await page.locator(selector).click()
        faults += await faults_of(visitor, name)

    visitor.excuse_failed_requests()
    assert not faults, "\n".join(faults)
