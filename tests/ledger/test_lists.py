"""Idle and banned players leave the lists, and the ranks close up."""

from random import Random

import pytest

from rapsheet.domain.ledger.ratings import IDLE_MILLIS, RatingsFold, show_rating
from rapsheet.service.backend import open_backend
from rapsheet.service.ledger import rankings
from rapsheet.service.ledger.store import FeedPositions
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.settings import Settings
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.v1.rating_pb2 import RatedResult
from tests.ledger.scenes import kinds, rated_game
from tests.support.site import as_admin
from tests.support.waiting import eventually

DAY = 86_400


async def test_pages_and_ranks_follow_from_the_fold_at_any_time_and_with_any_bans(start_redis):
    random, fold = Random(1), RatingsFold()
    players = [f"{number:020x}" for number in range(24)]
    async with open_backend(start_redis().url, Settings(redis_timeout=30)) as site:
        await site.ledger.begin("rapsheet/test", FeedPositions((), ()))
        writer = LedgerWriter(site.ledger, site.ratings, site.slicer)

        async def play(among, games):
            head, entries = await site.ledger.head(), []
            for index in range(head.size, head.size + games):
                ids = random.sample(among, 2)
                result = RatedResult(game_type="duel", player_ids=ids, places=[1, 2])
                result.finish_time.FromMilliseconds(site.clock.now())
                entries.append(StoredLedgerEntry(game_id=str(index), rated_result=result))
                fold.add(result, index)
            await writer.append(head, entries, b"")

        async def listed(banned):
            idle_time, skills = site.clock.now() - IDLE_MILLIS, fold.skills.items()
            stay = [
                (-skill.ordinal, who)
                for (_, who), skill in skills
                if not (skill.provisional or skill.is_idle(idle_time) or who in banned)
            ]
            expected = {who: rank for rank, (_, who) in enumerate(sorted(stay), start=1)}
            shown, after = [], ""
            while (page := await site.rankings.page("duel", False, after, 2, banned)).ratings:
                shown, after = shown + page.ratings, page.sort_keys[-1]
            assert [(each.player_id, each.rank) for each in shown] == list(expected.items())
            for key, skill in skills:
                await site.rankings.place(rating := show_rating(*key, skill), skill, banned)
                assert (rating.rank, rating.idle) == (
                    expected.get(key[1], 0),
                    skill.is_idle(idle_time),
                )
            return len(shown)

        await play(players, 300)
        site.clock.advance(60 * DAY)
        await play(players[:12], 60)
        assert [await listed(banned) for banned in ([], players[3:20], players)] == [24, 7, 0]
        site.clock.advance(31 * DAY)
        assert [await listed(banned) for banned in ([], players[8:16])] == [12, 8]
        await play(players[-2:], 1)
        assert await listed([]) == 14
        await site.rewriter.rebuild_ratings()
        assert await listed([]) == 14
        site.clock.advance(-31 * DAY)  # as when a wrong clock is put right
        assert await listed([]) == 24


def test_a_banned_player_leaves_the_leaderboard_until_the_ban_ends(site):
    best, second, third, loser = players = [site.api.guest(name) for name in "ABCD"]
    for winner in (best, best, best, second, second, third):
        token = rated_game(winner, loser).freshness_token

    def standings():
        found, page_token = [], ""
        while True:
            asked = {"page_size": 1, "page_token": page_token, "freshness_tokens": [token]}
            page = site.api.GetLeaderboard(game_type="duel", **asked)
            found += [f"{each.rank}{each.display_name}" for each in page.standings]
            if not (page_token := page.next_page_token):
                return " ".join(found)

    for player in best, third:
        site.admin.BanPlayer(player_id=player.player_id, reason="Abuse", duration={"seconds": 600})

    assert standings() == "1B 2D"
    asked = {"game_type": "duel", "provisional": True, "freshness_tokens": [token]}
    assert sorted(r.display_name for r in loser.GetRatings(**asked).ratings) == ["B", "D"]
    site.admin.UnbanPlayer(player_id=players[2].player_id)
    assert standings() == "1B 2C 3D"
    site.clock.advance(600)
    assert standings() == "1A 2B 3C 4D"


@pytest.mark.slow
def test_the_monitor_follows_bans_and_idle_players_and_finds_one_who_left_early(
    open_site, monkeypatch
):
    site = open_site("--token-lifetime", "365d")
    best, second, *others = [site.api.guest() for _ in range(7)]
    for other in others * 2:
        rated_game(best, other), rated_game(other, second)
    eventually(lambda: site.api.GetCheckpoint().size == 20)

    def listed():
        return [(r.rank, r.player_id) for r in site.api.GetRatings(game_type="duel").ratings]

    as_admin(site.api).BanPlayer(
        player_id=best.player_id, reason="Abuse", duration={"seconds": DAY}
    )
    code, report = site.monitor()
    assert (code, report["notes"]) == (0, ["Ratings that the server withholds for a ban: 1."])
    assert listed() == [(1, second.player_id)]

    site.clock.advance(89 * DAY)
    assert (site.monitor()[0], len(listed())) == (0, 2)
    with monkeypatch.context() as cheating:
        cheating.setattr(rankings, "IDLE_MILLIS", IDLE_MILLIS // 2)
        assert [kind for kind, _ in kinds(site.monitor()[1])] == ["rating_differs"]

    site.clock.advance(2 * DAY)
    assert (site.monitor()[0], listed()) == (0, [])
    assert second.GetPlayerStats(game_type="duel").rating.idle
    rated_game(second, others[0])
    eventually(lambda: listed() == [(1, second.player_id)])
    assert (site.monitor()[0], site.findings()) == (0, [])
