"""The browser's own check of a game, with an honest server and through a relay that lies."""

import json
import re
from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import expect

from rapsheet.domain.chain import event_hash
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import PlayerJoined
from tests.browser.conftest import CHROMIUM, FLAGS
from tests.browser.inspection import inspect
from tests.browser.relay import HttpRelay
from tests.browser.test_surviving import play_a_bot
from tests.browser.visitor import WIDE, Visitor
from tests.support.api import play, unpacked
from tests.support.commands import rapsheet

# Browsers count 127.0.0.1 as secure, so plain HTTP needs another name for it.
PLAIN_HOST = "table.test"
PLAIN_FLAGS = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]


@pytest_asyncio.fixture(loop_scope="session")
async def on_plain_http(browser, server):
    flags = [*FLAGS, *PLAIN_FLAGS]
    own = await browser.browser_type.launch(executable_path=CHROMIUM, args=flags)
    page = await own.new_page(viewport=WIDE, reduced_motion="reduce")
    visitor = Visitor(page, server.http_url.replace("127.0.0.1", PLAIN_HOST))
    yield visitor
    await own.close()
    assert visitor.errors == []


@pytest.fixture
def relay(server, stack):
    return stack.enter_context(HttpRelay(server))


class Forger:
    """Lets `change` edit one event, and forges every hash from there on to match."""

    def __init__(self, game_id, change):
        self.game_id, self.change = game_id, change
        self.version, self.hashes = None, {0: b""}

    def __call__(self, name, response):
        if name not in ("ListEvents", "WatchGame"):
            return
        for event in response.events:
            envelope = Envelope.FromString(event.public_bytes)
            payload = unpacked(envelope.payload)
            if not self.version and self.change(envelope, payload):
                self.version = event.version
                envelope.payload.value = event.payload.value = payload.SerializeToString()
                event.public_bytes = envelope.SerializeToString()
            digests, before = [p.digest for p in event.hidden_parts], self.hashes[event.version - 1]
            event.hash = event_hash(self.game_id, before, event.public_bytes, digests)
            self.hashes[event.version] = event.hash
        if name == "WatchGame":
            response.game.head_hash = self.hashes[response.game.version]


def badge(visitor):
    return visitor.page.locator(".badge")


async def saved(visitor, label, folder):
    async with visitor.page.expect_download() as started:
        await visitor.button(label).click()
    download = await started.value
    await download.save_as(path := folder / download.suggested_filename)
    return path


async def test_a_player_sees_why_a_roll_was_fair_and_what_is_not_checked(
    on_plain_http, api, tmp_path
):
    visitor = on_plain_http
    await play_a_bot(visitor)
    assert await visitor.page.evaluate("!isSecureContext && !crypto.subtle")
    await visitor.page.reload()  # which must not forget the browser's own seed
    dialog, unchecked = visitor.page.get_by_role("dialog"), visitor.page.get_by_label("Not checked")

    await visitor.log.get_by_role("button", name="The dice are rolled").last.click()

    roll = next(e for e in api.events(visitor.game_id) if hasattr(unpacked(e.payload), "rolled"))
    await expect(dialog).to_contain_text("Why this roll was fair")
    await expect(dialog).to_contain_text("The server says that it tied its hands first.")
    await expect(dialog).to_contain_text("You had a hand in it.")
    await expect(dialog).to_contain_text(Envelope.FromString(roll.public_bytes).draw.nonce.hex())
    sums = await dialog.locator(".sums li").all_inner_texts()
    words = [int(each.split()[0].replace(",", "")) for each in sums]
    assert [word % 6 + 1 for word in words] == unpacked(roll.payload).rolled
    await visitor.page.keyboard.press("Escape")

    await visitor.log.get_by_role("button", name="The Shadow is").click()
    shadow = await visitor.page.locator(".shadow h2").evaluate("(it) => it.lastChild.data")
    await expect(dialog).to_contain_text(f"of 13 Shadows: {shadow}")
    await visitor.page.keyboard.press("Escape")

    await expect(badge(visitor)).to_contain_text("Checked in this browser")
    await badge(visitor).click()
    await expect(unchecked).to_contain_text("That is checked when the game ends.")
    await expect(unchecked).to_contain_text("commitments reached this browser only with the res")
    await expect(dialog).not_to_contain_text("had the commitment before")
    await visitor.button("Close").click()
    await visitor.button("Abort").click()
    await visitor.button("Really abort?").click()

    await expect(badge(visitor)).to_contain_text("Dice, signature and ledger")
    await badge(visitor).click()
    await expect(unchecked).to_contain_text("The rules, and cards dealt face down.")
    await expect(unchecked).not_to_contain_text("when the game ends")
    export = await saved(visitor, "Save the export", tmp_path)
    await saved(visitor, "Save the proof", tmp_path)
    verified = rapsheet("verify", export)
    assert verified.exit_code == 0
    await expect(dialog).to_contain_text(re.search(r"entry \d+ of \d+", verified.output)[0])


async def test_a_spectator_of_a_replay_is_told_that_they_gave_no_seed(visit, server, api):
    game_id, players = api.start_game("chase")
    play(game_id, players, Random(1), moves=10)
    players[0].Resign(game_id=game_id)
    visitor = await visit(server)

    await visitor.open(f"{game_id}/replay")

    await expect(badge(visitor)).to_contain_text("Dice, signature and ledger")
    await visitor.page.get_by_role("slider").press("End")
    await visitor.log.get_by_role("button").first.click()
    await expect(visitor.page.get_by_role("dialog")).to_contain_text("No player had a hand in it.")


@pytest.mark.parametrize(
    ("draw_too", "what"),
    [(False, "its dice are not those of its draw"), (True, "its draw does not follow from its")],
)
async def test_a_relay_that_loads_one_die_is_caught(visit, relay, api, tmp_path, draw_too, what):
    game_id, players = api.start_game("chase")
    honest_until, visitor = api.game(game_id).version, await visit(relay)

    def load_a_die(envelope, payload):
        if loaded := envelope.version > honest_until and hasattr(payload, "rolled"):
            payload.rolled[0] = payload.rolled[0] % 6 + 1
            if draw_too:
                envelope.draw.outcomes[0] = payload.rolled[0] - 1
        return loaded

    relay.meddle = forger = Forger(game_id, load_a_die)
    await visitor.open(game_id)
    await expect(badge(visitor)).to_contain_text("Checked in this browser")

    play(game_id, players, Random(1), moves=10)

    alarm = visitor.page.get_by_role("alert")
    await expect(alarm).to_contain_text("Do not trust this game")
    await expect(alarm).to_contain_text(f"Event {forger.version}: {what}")
    await visitor.reaches(api.game(game_id).version)
    await expect(badge(visitor)).to_contain_text("The check has failed")
    await expect(visitor.log.get_by_text("Failed the check")).to_have_count(1)
    await inspect(visitor, "alarm")
    evidence = json.loads((await saved(visitor, "Save the evidence", tmp_path)).read_text())
    assert evidence["failure"]["version"] == forger.version <= len(evidence["events"])


async def test_a_relay_that_drops_the_players_seed_is_caught(visit, relay, api):
    host, visitor = api.guest(), await visit(relay)
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id

    def drop_the_seed(_, payload):
        return isinstance(payload, PlayerJoined) and not payload.ClearField("client_seed")

    relay.meddle = Forger(game_id, drop_the_seed)
    await visitor.become(api.guest())
    await visitor.open(game_id)

    await visitor.button("Take a seat").click()

    await expect(visitor.page.get_by_role("alert")).to_contain_text("lacks the seed that you gave")


async def test_a_proof_that_is_missing_is_told_from_one_that_is_false(visit, relay, api):
    (game_id, players), (other_id, others) = api.start_game(), api.start_game()
    players[0].Resign(game_id=game_id)
    others[0].Resign(game_id=other_id)
    visitor, proofs = await visit(relay), [api.GetGameProof(game_id=other_id).proof, ""]
    relay.meddle = lambda name, it: name == "GetGameProof" and setattr(it, "proof", proofs.pop())

    await visitor.open(game_id)

    await expect(badge(visitor)).to_contain_text("No proof from the ledger")
    await badge(visitor).click()
    await visitor.button("Try again").click()
    await expect(visitor.page.locator(".alarm")).to_contain_text("does not put this game in the")


async def test_the_badge_is_not_green_while_the_export_hangs(visit, server, api):
    game_id, players = api.start_game()
    visitor, held = await visit(server), []
    await visitor.page.route("**/ExportGame", lambda route: held.append(route))
    await visitor.open(game_id)
    await expect(visitor.page.locator(".badge.passed")).to_be_visible()

    async with visitor.page.expect_request("**/ExportGame"):
        players[0].Resign(game_id=game_id)

    await expect(badge(visitor)).to_contain_text("Still checking")
    await expect(visitor.page.locator(".badge.passed")).to_have_count(0)
    await held[0].continue_()
    await expect(badge(visitor)).to_contain_text("Dice, signature and ledger")
