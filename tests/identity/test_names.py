"""Display names, and ids and names as people type them."""

import time

import pytest

from tests.support.api import refused
from tests.support.site import Site, new_subject


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "李雷",
        "محمد",
        "می\u200cشود",
        "हिन्दी",
        "👩\u200d🚀",
        "Стронг",
        "Strong",
        "Player 2",
        "@x",
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(api, site, name):
    assert api.guest(name).GetPlayer().display_name == name
    assert site.user(name=name).GetPlayer().display_name == name


@pytest.mark.parametrize(
    ("reason", "names"),
    [
        ("MISSING_FIELD", ["\u200b", "\u2060", "\u3164", "\u2800", "\ufe0f \u00ad", "\U000e0041"]),
        ("MALFORMED", ["a\u202eb", "a\nb", "a\u2066b"]),
        ("NAME_RESERVED", ["Seat 1", "s\u0435at\u200b 0", "Greedy bot", "random (bot)", "A (you)"]),
    ],
)
def test_a_name_is_visible_and_passes_for_nothing_else(site, reason, names):
    guest = site.api.guest()
    for name in names:
        with refused("INVALID_ARGUMENT", reason):
            site.api.guest(name)
        with refused("INVALID_ARGUMENT", reason):
            guest.UpdatePlayer(display_name=name)


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"preferred_username": "red@example.com"}, "Player"),
        ({"name": "Red <red@example.com>", "preferred_username": "red"}, "red"),
        ({"name": "x" * 64 + "@example.com"}, "Player"),
        ({"name": "red@corp", "email": "red@corp"}, "Player"),
        ({"name": "\u3164", "preferred_username": "red"}, "red"),
        ({"name": {"given": "Red"}}, "Player"),
        ({"name": "Red\nRidge\u202e"}, "Red Ridge"),
        ({"name": "x" * 62 + "👩\u200d🚀"}, "x" * 62),
    ],
)
def test_a_claim_that_is_no_fit_name_is_skipped_or_mended(site, claims, name):
    assert site.user(**claims).GetPlayer().display_name == name


def test_an_address_that_a_release_stored_as_a_name_is_not_shown(site):
    seats = [{"subject": new_subject()}, {"bot": "random"}]
    seat = site.admin.ArrangeGame(game_type="duel", seats=seats).game.seats[0]
    [key] = site.redis.client.keys(f"*:player:{seat.player_id}")
    site.redis.client.hset(key, "name", "red@example.com")

    assert site.b.GetPlayerStats(player_id=seat.player_id).display_name == "Player"


def test_a_setting_picks_the_claim(stack):
    site = Site(stack, "--issuer-name-claim", "https://site.example/nick, profile.nick")

    def name(claims):
        return site.user(name="Real Name", **claims).GetPlayer().display_name

    assert name({"https://site.example/nick": "Red", "profile": {"nick": "Blue"}}) == "Red"
    assert name({"profile": {"nick": "Blue"}}) == "Blue"
    assert name({}) == "Player"


def test_the_newest_token_names_the_player_unless_an_admin_has(site):
    subject, now = new_subject(), int(time.time())

    def name_after(name, age):
        return site.caller(subject, name=name, iat=now - age).GetPlayer().display_name

    assert name_after("Red", 30) == "Red"
    assert name_after("Rude", 20) == "Rude"
    assert name_after("Red", 30) == "Rude"
    player_id = site.admin.FindPlayer(subject=subject).player_id
    site.admin.UpdatePlayer(player_id=player_id, display_name="Polite")
    assert name_after("Rude", 10) == "Polite"
    site.admin.ReleaseName(player_id=player_id)
    assert name_after("Blue", 9) == "Blue"
    with refused("PERMISSION_DENIED", "NOT_A_GUEST"):
        site.caller(subject).UpdatePlayer(display_name="Rude")


def test_a_guest_changes_their_own_name_and_nobody_elses(api):
    guest, other = api.guest("Red"), api.guest()

    guest.UpdatePlayer(display_name="Blue")

    assert guest.GetPlayer().display_name == "Blue"
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        other.UpdatePlayer(player_id=guest.player_id, display_name="Rude")


def test_ids_and_names_are_taken_as_people_type_them(api):
    host, rival = api.guest(), api.guest()
    game = host.CreateGame(game_type="chase", seat_count=3, private=True).game
    pasted = f" {game.id.upper()}\u200b\n"

    assert host.AddBot(game_id=pasted, bot=" Greedy").game.seats[0].bot == "greedy"
    assert rival.JoinGame(game_id=pasted, invite_code=f"{game.invite_code.upper()} ").seat == 1
    assert host.game(pasted).id == next(host.WatchGame(game_id=pasted)).game.id == game.id
    assert api.GetPlayerStats(player_id=f" {host.player_id} ").player_id == host.player_id
    with refused("NOT_FOUND", "GAME_NOT_FOUND") as refusal:
        host.game(f"https://example.com/#/games/{game.id}")
    assert "That is a link" in refusal.message
    scenario = api.DescribeGameType(game_type="duel").scenarios[0].id
    made = [
        host.CreateGame(command_id="once", game_type="duel", scenario=spelling).game
        for spelling in (f"{scenario.upper()} ", scenario)
    ]
    assert made[0] == made[1]
    assert made[0].scenario == scenario
    rival.DeletePlayer(player_id=f"{rival.player_id}\n")
