"""Names that hold, the search by name, and removing a player from one game."""

import time
import uuid

import pytest

from rapsheet.client import Client
from rapsheet.service.players.keyring import parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, Scope, mint
from tests.support.api import refused
from tests.support.commands import output_of
from tests.support.redis import RedisServer
from tests.support.site import TOKEN_KEY, Site
from tests.support.topologies import redis_cluster


@pytest.fixture
def word():
    """One that no other test's player has in their name."""
    return "w" + uuid.uuid4().hex[:8]


def found(site, query, page_size=0):
    names, token = [], ""
    while True:
        page = site.admin.SearchPlayers(query=query, page_size=page_size, page_token=token)
        names += [each.display_name for each in page.players]
        if not (token := page.next_page_token):
            return names


@pytest.mark.parametrize("call", ["BanPlayer", "UnbanPlayer", "ReleaseName", "SearchPlayers"])
def test_only_a_moderator_may_and_an_attempt_is_logged(site, call, word):
    token, _ = mint(
        parse_token_keys(TOKEN_KEY), ADMIN_SUBJECT, 600, name=word, scopes={Scope.ARRANGE}
    )

    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        getattr(site.api.guest(), call)()
    with refused("PERMISSION_DENIED", "SCOPE_REQUIRED"):
        getattr(site.api.with_token(token), call)()

    assert [(x["method"], x["outcome"]) for x in site.logged(word)] == [(call, "SCOPE_REQUIRED")]


def test_a_guest_cannot_rename_back_until_the_name_is_released(site):
    guest = site.api.guest("Rude")

    site.admin.UpdatePlayer(player_id=guest.player_id, display_name="Player 1")

    with refused("PERMISSION_DENIED", "NAME_HELD"):
        guest.through(site.b).UpdatePlayer(display_name="Rude")
    assert guest.GetPlayer().name_held
    assert site.admin.ReleaseName(player_id=guest.player_id).player.display_name == "Player 1"
    assert guest.UpdatePlayer(display_name="Kind").display_name == "Kind"


def test_a_name_holds_against_the_issuers_claim_until_it_is_released(site):
    now = int(time.time())
    user = site.user(name="Rude", iat=now - 3)

    def name_after_signing_in(name, age):
        return site.caller(user.subject, name=name, iat=now - age).GetPlayer().display_name

    site.admin.UpdatePlayer(player_id=user.player_id, display_name="Player 1")

    assert name_after_signing_in("Ruder", 2) == "Player 1"
    site.admin.ReleaseName(player_id=user.player_id)
    assert name_after_signing_in("Ruder", 1) == "Ruder"


def test_a_search_finds_the_start_of_any_word_however_it_is_typed_and_each_player_once(site, word):
    names = [f"{word} {word}a", f"xX_{word.upper()}b_Xx", f"Zoë {word}ç", f"not{word}", f"{word}d"]
    players = [site.api.guest(name) for name in names[:-1]]
    site.user(name=names[-1])
    expected = [name for name in names if not name.startswith("not")]

    assert [found(site, f" {word.title()}", size) for size in (0, 1, 3)] == [expected] * 3
    assert found(site, f"ZOE   {word}c") == found(site, players[2].player_id.upper()) == [names[2]]
    with refused("INVALID_ARGUMENT", "MISSING_FIELD"):
        found(site, " ")


def test_a_name_leaves_the_index_with_a_rename_or_a_deletion(site, word):
    renamed, deleted = site.api.guest(f"One {word}"), site.user(name=f"Two {word}")

    renamed.UpdatePlayer(display_name=f"{word[::-1]} 🎲")
    deleted.DeletePlayer()

    redis = site.redis.client
    entries = [each for key in redis.keys("*:names") for each in redis.zrange(key, 0, -1)]
    assert [each for each in entries if word.encode() in each] == []
    assert found(site, word[::-1]) == found(site, "🎲") == [f"{word[::-1]} 🎲"]


def test_profiles_from_before_the_index_are_found(stack):
    site = Site(stack, partitions=4)
    assert found(site, "old") == []
    redis, names = site.redis.client, [f"Old {number}" for number in range(9)]
    for name in names:
        site.api.guest(name)
    for key in redis.keys("*:player:*"):
        redis.hdel(key, "words")
    redis.delete(*redis.keys("*:names"))

    assert found(site, "old", 4) == names


def test_a_removed_player_of_a_private_table_is_told_and_the_invitation_is_no_use(site):
    host, guest = site.api.guest(), site.api.guest()
    game = host.CreateGame(game_type="chase", seat_count=3, private=True).game
    invited = {"game_id": game.id, "invite_code": game.invite_code}
    guest.JoinGame(**invited)
    next(watch := guest.through(site.b).WatchGame(game_id=game.id))

    assert not host.KickPlayer(game_id=game.id, player_id=guest.player_id).game.seats

    for attempt in (lambda: list(watch), lambda: guest.JoinGame(**invited)):
        with refused("PERMISSION_DENIED", "KICKED"):
            attempt()


def test_a_removed_player_can_watch_the_game_without_a_false_alarm(site, stack):
    host, guest = site.api.guest(), site.api.guest()
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    client = stack.enter_context(Client(site.server.address, guest.token))
    client.join_game(game_id)

    site.admin.KickPlayer(game_id=game_id, player_id=guest.player_id)
    for player in host, site.api.guest():
        player.JoinGame(game_id=game_id)
    site.admin.ForfeitSeat(game_id=game_id, seat=1, note="Abuse")

    *_, last = client.watch_game(game_id)
    assert (last.game.kicked, last.game.result.reason) == (True, "forfeited")
    methods = [line["method"] for line in site.logged(game_id) if "admin" in line]
    assert methods == ["KickPlayer", "ForfeitSeat"]


def test_the_commands(site, word):
    def admin(*arguments):
        where = "--server", site.server.address, "--token", site.admin.token
        return output_of("admin", *arguments, *where)

    user, rival = site.user(name=f"Rude {word}"), site.user()
    who = f"subject:{user.subject}"
    waiting, running = (site.arrange(user, rival, start=start).game.id for start in (False, True))

    assert "finished (cancelled)" in admin("kick", waiting, who)
    assert "(forfeited)" in admin("forfeit", running, "0", "--note", "Abuse")
    admin("rename-player", who, f"Player {word}")
    assert " UTC: Abuse" in admin("ban", who, "--reason", "Abuse", "--duration", "7d")
    first, second = admin("search-players", "player", word).splitlines()
    assert first == f"{user.player_id}  Player {word} (name held)  {who}"
    assert second.startswith("  Banned until")
    assert "Banned" not in admin("unban", who)
    assert "held" not in admin("release-name", user.player_id)


@pytest.mark.slow
def test_the_search_and_a_subjects_ban_work_on_a_cluster_and_outlast_a_restore(stack, tmp_path):
    cluster = stack.enter_context(redis_cluster())
    site = Site(stack, "--data-dir", tmp_path / "old", redis=cluster.nodes[0])
    names = [f"Player {number}" for number in range(10, 40)]
    *_, deleted = [site.user(name=name) for name in [*names, "Player 9"]]
    site.admin.BanPlayer(player_id=deleted.player_id, reason="Abuse", duration={"seconds": 3600})
    deleted.DeletePlayer()
    assert found(site, "player", 7) == names
    assert not site.api.GetLeaderboard(game_type="duel").standings

    output_of("backup", "-o", tmp_path / "backup", *site.where)
    redis = stack.enter_context(RedisServer())
    output_of("restore", tmp_path / "backup", "--redis", redis.url, "--data-dir", tmp_path / "new")
    restored = Site(stack, "--data-dir", tmp_path / "new", redis=redis)

    assert found(restored, "player", 7) == names
    restored.clock.advance(5)
    back = restored.user(deleted.subject, iat=restored.clock.now() // 1000)
    assert back.GetPlayer().ban.reason == "Abuse"
