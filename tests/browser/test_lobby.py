"""Everything around a game: tables, invitations, lists and names."""

from playwright.async_api import expect

from tests.ledger.scenes import let_all_move
from tests.support.site import Site

MARKUP = "<img src=x onerror=alert(1)> Seat 1 <b>"


async def test_a_private_table_is_joined_by_its_link_and_started_early(visit, server, api):
    host, guest = await visit(server), await visit(server)
    await host.enter_lobby("Red")
    link = await host.new_table("Chase", Seats="5", Time_for_a_move="1 day", private=True)

    await guest.open(host.game_id)
    await expect(guest.page.get_by_role("heading")).to_have_text("That did not work")
    await guest.page.goto(link)
    await guest.come_in("Violet")
    await guest.button("Take a seat").click()
    await host.button("Random").click()
    await expect(guest.page.get_by_role("listitem")).to_have_text(
        ["Red", "Violet (you)", "Random bot", "free", "free"]
    )
    await host.button("Start now").click()

    await expect(guest.page.locator(".patrol")).to_have_count(3)
    await expect(guest.page.get_by_role("timer")).to_contain_text("hours left")
    guest.excuse_failed_requests()


async def test_an_open_table_is_found_left_and_called_off(visit, start_server):
    server = start_server()
    host, guest = await visit(server), await visit(server)
    await guest.enter_lobby("Violet")
    await host.enter_lobby("Red")
    await host.new_table("Chase", Seats="3")

    await guest.region("Open tables").get_by_role("link", name="2 seats free").click()
    await guest.button("Take a seat").click()
    await expect(host.page.get_by_role("listitem")).to_have_text(["Red (you)", "Violet", "free"])
    await guest.button("Leave").click()
    await expect(guest.region("Your games")).to_contain_text("no games yet")
    await host.button("Call it off").click()
    await host.button("Really call it off?").click()

    await expect(host.page.get_by_role("heading")).to_have_text("This game never started")
    await expect(guest.region("Open tables")).to_contain_text("Nobody is waiting")


async def test_a_name_made_of_html_is_text_everywhere(visit, start_server, connect):
    server = start_server()
    api, rival = connect(server), await visit(server)
    named, red = api.guest(MARKUP), api.guest("Red")
    game_id = named.CreateGame(game_type="duel", seat_count=2).game.id
    named.JoinGame(game_id=game_id)

    async def shows_it_as_text(part):
        await expect(part).to_contain_text(MARKUP)
        await expect(rival.page.locator("main img, bdi *")).to_have_count(0)

    await rival.become(red, "Red")
    await rival.page.goto(rival.url)
    await shows_it_as_text(rival.region("Open tables"))
    await rival.open(game_id)
    await shows_it_as_text(rival.page.get_by_role("list", name="Seats"))
    await rival.button("Take a seat").click()
    await shows_it_as_text(rival.page.get_by_role("list", name="Players"))
    let_all_move(game_id, [named, red])
    await rival.button("Resign").click()
    await rival.button("Really resign?").click()
    await expect(rival.prompt).to_contain_text("You lose")
    await shows_it_as_text(rival.log)
    await rival.page.get_by_role("link", name="Back to the lobby").click()
    await expect(rival.region("Your games")).to_contain_text("Lost")
    await rival.region("Leaderboard").get_by_label("Game").select_option("Duel")
    await shows_it_as_text(rival.region("Leaderboard"))


async def test_a_name_in_any_script_is_shown_as_typed_and_kept_apart(visit, server, api):
    persian, family = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\U0001f469\u200d\U0001f467 Mum"
    names = [persian, family, "Red, Blue", "Clever bot"]
    players, visitor = [api.guest(name) for name in names], await visit(server)
    game_id = players[0].CreateGame(game_type="chase", seat_count=5).game.id
    for player in players:
        player.JoinGame(game_id=game_id)

    await visitor.open(game_id.upper())

    shown = visitor.page.get_by_role("list", name="Seats").locator("bdi")
    await expect(shown).to_have_count(len(names))
    assert await shown.all_text_contents() == names
    marks = await shown.evaluate_all("all => all.map(e => getComputedStyle(e, '::before').content)")
    assert marks == ["none", "none", '"“"', '"“"']


async def test_a_bad_option_is_explained_and_the_form_keeps_its_values(visit, server):
    visitor = await visit(server)
    await visitor.enter_lobby("Red")
    await visitor.region("Chase").get_by_role("button", name="New table").click()
    rounds = visitor.page.get_by_label("Max rounds")
    complaints = {text: f"Max rounds cannot be “{text}”." for text in ("many", "0", "1.000", "-1")}

    for text, complaint in (complaints | {"5000": "1000 at most"}).items():
        await rounds.fill(text)
        await visitor.button("Open the table").click()
        await expect(visitor.page.get_by_role("alert")).to_contain_text(complaint)
        await expect(rounds).to_have_value(text)
    visitor.excuse_failed_requests()


async def test_a_reserved_seat_is_offered_to_its_player_alone(visit, stack):
    site = Site(stack)
    red, blue = site.api.guest("Red"), site.api.guest("Blue")
    game_id = site.arrange(red, blue).game.id
    player, stranger = await visit(site.server), await visit(site.server)
    await player.become(red, "Red")
    await stranger.enter_lobby("Violet")

    await expect(stranger.region("Open tables")).to_contain_text("Nobody is waiting.")
    await stranger.open(game_id)
    await player.open(game_id)
    await player.button("Take a seat").click()

    await expect(stranger.page.get_by_role("listitem")).to_have_text(["Red", "Blue is expected"])
    await expect(stranger.button("Take a seat")).to_have_count(0)
