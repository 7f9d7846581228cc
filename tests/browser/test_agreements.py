"""Draws, aborts, pauses and gifts of time at the web table."""

import pytest
from playwright.async_api import expect

from rapsheet.v1.game_pb2 import PROPOSAL_KIND_ABORT, PROPOSAL_KIND_DRAW, PROPOSAL_KIND_PAUSE
from tests.browser.inspection import inspect
from tests.browser.visitor import SMALL_PHONE
from tests.ledger.scenes import let_all_move
from tests.support.api import play

TERMS = {"clock": {"bank": {"seconds": 3600}}, "allow_takebacks": True, "allow_autopilot": True}
WORDS = {
    "en": ("More…", "Ask for a pause", "Resume", "Accept the draw", "Really a draw?", "A draw"),
    "de": (
        "Mehr…",
        "Um Pause bitten",
        "Weiterspielen",
        "Annehmen",
        "Wirklich unentschieden?",
        "Unentschieden",
    ),
}


@pytest.fixture
def start(api, take_over):
    """Starts a Duel. Returns its id, its players, the visitor who is on turn, and their rival."""

    async def start(*, first_round=True, **options):
        game_id, players = api.start_game(**TERMS)
        if first_round:
            let_all_move(game_id, players)
        [seat] = api.game(game_id).waiting_for
        visitor = await take_over(players[seat].game(game_id), players, **options)
        return game_id, players, visitor, players[1 - seat]

    return start


async def assert_in_view(visitor):
    for button in await visitor.page.locator(":is(.actions, .bars) button").all():
        await expect(button).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("language", WORDS)
async def test_a_pause_and_a_draw_on_a_phone(start, api, language):
    more, ask, resume, accept, confirm, drawn = WORDS[language]
    game_id, _, visitor, rival = await start(locale=language, viewport=SMALL_PHONE)
    await visitor.button(more).click()
    await visitor.page.get_by_role("dialog").get_by_role("combobox").select_option("86400")
    await assert_in_view(visitor)
    await inspect(visitor, "offers")

    await visitor.button(ask).click()
    await visitor.notice.wait_for()
    assert api.game(game_id).proposal.duration.seconds == 86_400
    rival.AnswerProposal(game_id=game_id, accept=True)
    await visitor.button(resume).wait_for()
    await expect(visitor.page.locator(".seat-clock.running, [data-target=open]")).to_have_count(0)
    await inspect(visitor, "paused")

    await visitor.button(resume).click()
    await expect(visitor.button(resume)).to_have_count(0)
    rival.Resume(game_id=game_id)
    await visitor.targets.first.wait_for()
    rival.Propose(game_id=game_id, kind=PROPOSAL_KIND_DRAW)
    await visitor.button(accept).wait_for()
    await assert_in_view(visitor)
    await inspect(visitor, "draw-offered")

    await visitor.button(accept).click()
    await visitor.button(confirm).click()
    await expect(visitor.prompt.locator("strong")).to_have_text(drawn)
    await inspect(visitor, "drawn")
    await visitor.page.get_by_role("link", name="rapsheet").click()
    await expect(visitor.page.locator(".list .tag").first).to_have_text(drawn)


async def test_a_question_does_not_outlast_what_it_asked_about(start, api):
    game_id, players, visitor, rival = await start(first_round=False)
    await visitor.button("More…").click()
    await expect(visitor.button("Ask to abort")).to_be_disabled()  # it would not ask
    await visitor.button("Close").click()
    await visitor.button("Abort").click()
    await visitor.button("Really abort?").wait_for()

    let_all_move(game_id, players)
    await visitor.button("Resign").wait_for()
    rival.Propose(game_id=game_id, kind=PROPOSAL_KIND_DRAW)
    await visitor.button("Accept the draw").click()
    play(game_id, players, None, moves=1)
    rival.Propose(game_id=game_id, kind=PROPOSAL_KIND_ABORT)

    await visitor.button("Agree to abort").click()
    await visitor.button("Really abort?").click()
    await expect(visitor.prompt).to_contain_text("Game aborted The players agree to abort")
    await visitor.page.get_by_role("link", name="Back to the lobby").click()
    await expect(visitor.region("Your games")).to_contain_text("Aborted")


async def test_declining_giving_time_and_a_proposal_in_the_lobby(start, api):
    game_id, _, visitor, rival = await start()
    await visitor.button("More…").click()
    await visitor.button("Offer a draw").click()
    await expect(visitor.notice).to_contain_text("You offered a draw.")
    rival.AnswerProposal(game_id=game_id, accept=False)
    await expect(visitor.notice).to_contain_text("declined the proposal.")

    seat = rival.game(game_id).your_seat
    before = api.game(game_id).seats[seat].bank.seconds
    await visitor.button("More…").click()
    await expect(visitor.button("Offer a draw")).to_be_disabled()
    await visitor.button(f"Give player-{seat} 2 minutes").click()
    await expect(visitor.notice).to_contain_text(f"gives player-{seat}")
    assert api.game(game_id).seats[seat].bank.seconds == before + 120

    rival.Propose(game_id=game_id, kind=PROPOSAL_KIND_PAUSE)
    await visitor.page.get_by_role("link", name="rapsheet").click()
    await visitor.region("Your games").get_by_text("A pause?").click()
    await expect(visitor.notice).to_contain_text("asks for a pause of 1 day.")
    await visitor.button("Decline").click()
    await expect(visitor.notice).to_have_count(0)
    assert api.game(game_id).waiting_for == [1 - seat]


async def test_bots_are_offered_nothing_but_a_pause(visit, server, api):
    player, visitor = api.guest(), await visit(server)
    game_id = player.CreateGame(game_type="duel", seat_count=2, **TERMS).game.id
    player.JoinGame(game_id=game_id)
    player.AddBot(game_id=game_id, bot="random")
    await visitor.become(player)
    await visitor.open(game_id)
    await visitor.targets.first.wait_for()

    await visitor.button("More…").click()
    buttons = visitor.page.get_by_role("dialog").get_by_role("button")
    await expect(buttons).to_have_text(["Close", "Pause"])
    await visitor.button("Pause").click()
    await visitor.button("Resume").click()

    await visitor.targets.first.wait_for()
