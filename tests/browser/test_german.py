"""Whole games in German, on a wide screen and on a phone, during which no English shows."""

import asyncio
import re
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import expect

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.browser.visitor import SMALL_PHONE
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]
NAMES = "Rot", "Blau"
OPTIONS = {
    "chase": chase.Options(max_rounds=15),
    "duel": duel.Options(shadow=duel.SHADOW_TRICKSTER, recipe=duel.RECIPE_NUDGE),
}

# Collects all that the page ever says, to the eye or to a screen reader.
RECORD_TEXTS = """{
    const texts = (window.texts = new Set());
    const LABELS = ["aria-label", "title", "alt", "placeholder"];
    function record(node) {
        if (node.nodeType === Node.TEXT_NODE) return texts.add(node.data);
        if (!node.matches?.(":not(noscript, option[lang])")) return;
        for (const label of LABELS) texts.add(node.getAttribute(label) ?? "");
        node.childNodes.forEach(record);
    }
    new MutationObserver((changes) => {
        for (const { type, target, addedNodes } of changes) {
            if (type !== "childList") record(target);
            else if (!target.matches?.("noscript")) addedNodes.forEach(record);
        }
    }).observe(document, {
        subtree: true, childList: true, characterData: true, attributeFilter: LABELS,
    });
}"""


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def german_words():
    """Every word of a German catalogue. Any other word on the page has not been translated."""
    patterns = "clients/web/src/locales/de/*.po", "domain/**/de.po", "service/**/de.po"
    files = [file for pattern in patterns for file in ROOT.glob(pattern)]
    translation = re.compile(r'^msgstr.*(?:\n".*)*', re.MULTILINE)
    # The first of each file is its header.
    texts = [text for file in files for text in translation.findall(file.read_text())[1:]]
    stems = words(re.sub(r"\{.*?\}", " ", " ".join(texts))) - {"seat"}
    return {stem + ending for stem in stems for ending in ("", "e", "em", "en", "er", "es")}


@pytest.mark.parametrize("game_type", OPTIONS)
async def test_no_english_shows_from_the_first_move_to_the_replay(visit, server, api, game_type):
    players = [api.guest(name) for name in NAMES]
    terms = {"clock": {"bank": {"seconds": 3000}}, "allow_takebacks": True, "allow_autopilot": True}
    options = pack(OPTIONS[game_type])
    game = players[0].CreateGame(game_type=game_type, seat_count=2, options=options, **terms).game
    wide = await visit(server, locale="de-DE")
    phone = await visit(server, locale="de-DE", viewport=SMALL_PHONE, has_touch=True)
    for visitor, player, name in zip((wide, phone), players, NAMES, strict=True):
        await visitor.page.add_init_script(RECORD_TEXTS)
        await visitor.become(player, name)
        await visitor.open(game.id)
        await visitor.button("Platz nehmen").click()

    clicks = await asyncio.gather(wide.play(Random(1)), phone.play(Random(2)))

    assert min(clicks) > 0
    known = german_words() | words(" ".join([*NAMES, "rapsheet"]))
    for visitor in wide, phone:
        page = visitor.page
        await expect(page.locator(".badge.passed")).to_be_visible()
        await page.get_by_role("link", name="Wiederholung ansehen").click()
        await visitor.button("Nächstes Ereignis").click()
        await page.get_by_role("slider").press("End")
        await visitor.reaches(api.game(game.id).version)
        await expect(page).to_have_title(re.compile("^Wiederholung"))
        texts = await page.evaluate("[...texts]")
        assert any("Du bist dran" in text for text in texts)
        assert {text: unknown for text in texts if (unknown := words(text) - known)} == {}
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_a_chapters_objective_stays_german_while_events_are_acted_out(visit, server, api):
    player = api.guest("Rot")
    game_id = player.CreateGame(game_type="duel", scenario="first-night").game.id
    player.JoinGame(game_id=game_id)
    eventually(lambda: player.game(game_id).legal_moves)
    visitor = await visit(server, locale="de-DE", reduced_motion="no-preference")
    await visitor.page.add_init_script(RECORD_TEXTS)
    await visitor.become(player, "Rot")
    await visitor.open(game_id)

    await visitor.targets.first.click()
    await expect(visitor.log).to_contain_text(re.compile("Rot (legt|setzt)"))

    texts = await visitor.page.evaluate("[...texts]")
    assert "Überspringen" in texts
    assert [text for text in texts if text.startswith(("Win", "Gewinne"))] == [
        "Gewinne (derzeit 5 vorn)."
    ]
