"""Agreements and aborts on real servers: who is told, what the timers do, and what counts."""

import json
from itertools import islice, pairwise

from rapsheet.v1.game_pb2 import PROPOSAL_KIND_ABORT, PROPOSAL_KIND_DRAW, PROPOSAL_KIND_PAUSE
from rapsheet.v1.player_service_pb2 import NOTICE_PROPOSAL
from tests.ledger.scenes import let_all_move
from tests.support.api import refused
from tests.support.site import as_admin
from tests.table.given import clock
from tests.table.served import first_move, kinds, notices, until_the_end, verdict


def finished_games(player, answer):
    return player.GetPlayerStats(freshness_tokens=[answer.freshness_token]).games_finished


def test_a_pause_and_a_draw_are_agreed_through_two_replicas_and_everybody_is_told(club):
    game_id, (red, blue) = club.a.start_game(clock=clock(bank=600))
    blue = blue.through(club.b)
    told = notices(blue.WatchPlayer())

    red.Propose(game_id=game_id, kind=PROPOSAL_KIND_PAUSE)
    asked = next(each.game.proposal for each in told if each.notice == NOTICE_PROPOSAL)
    paused = blue.AnswerProposal(
        game_id=game_id, accept=True, request_version=asked.request_version
    )
    for player in red, blue:
        player.Resume(game_id=game_id)
    given = red.GiveTime(game_id=game_id, seat=1, amount={"seconds": 3600})
    red.Propose(game_id=game_id, kind=PROPOSAL_KIND_DRAW)
    with refused("FAILED_PRECONDITION", "NO_PROPOSAL"):
        blue.AnswerProposal(game_id=game_id, accept=True, request_version=asked.request_version)
    drawn = blue.AnswerProposal(game_id=game_id, accept=True)

    assert (paused.game.waiting_for, paused.game.pause.waiting_for) == ([], [0, 1])
    assert given.game.seats[1].bank.seconds > 3600
    assert (drawn.game.result.reason, finished_games(red, drawn)) == ("agreed_draw", 1)
    assert verdict(club.b, game_id) == "holds"
    assert [kind.removeprefix("game.") for kind, _ in club.receiver.story(game_id)] == [
        *("started", "turn", "proposed", "paused", "resumed", "turn", "proposed", "finished")
    ]
    exported = json.dumps([line for part in blue.ExportPlayer() for line in part.lines])
    assert all(word in exported for word in ("Proposed", "TimeGiven", "agreed_draw"))


def test_the_server_ends_a_pause_when_agreed(club):
    game_id, (red, blue) = club.a.start_game()
    red.Propose(game_id=game_id, kind=PROPOSAL_KIND_PAUSE, duration={"nanos": 100_000_000})
    version = blue.AnswerProposal(game_id=game_id, accept=True).game.version

    update = next(u for u in club.b.WatchGame(game_id=game_id, after_version=version) if u.events)

    assert kinds(update.events) == ["Resumed"]
    assert update.game.waiting_for and not update.game.HasField("pause")


def test_whoever_joins_a_table_whose_host_has_gone_leaves_it_without_a_loss(club):
    game_id, (_, guest) = club.a.start_game()
    while (game := guest.game(game_id)).legal_moves:
        first_move(guest, game)

    ended = guest.Propose(game_id=game_id, kind=PROPOSAL_KIND_ABORT)

    assert game.can_abort
    assert (ended.game.result.reason, finished_games(guest, ended)) == ("aborted", 0)


def test_a_clock_that_runs_out_on_a_first_move_aborts(club):
    game_id, _ = club.a.start_game(clock=clock(per_turn=0.1))

    result = until_the_end(club.b, game_id).result

    assert (result.reason, result.winners, len(result.absent_seats)) == ("aborted", [], 1)
    assert verdict(club.b, game_id) == "holds"


def test_an_arranged_game_allows_agreements_only_if_asked_to(club):
    red, blue = players = [club.a.guest() for _ in range(2)]
    seats = [{"player_id": each.player_id} for each in players]
    strict, lenient = [
        as_admin(club.a)
        .ArrangeGame(game_type="duel", seats=seats, start=True, allow_agreements=allow)
        .game.id
        for allow in (False, True)
    ]
    let_all_move(lenient, players)

    with refused("FAILED_PRECONDITION", "NOT_ALLOWED"):
        red.Propose(game_id=strict, kind=PROPOSAL_KIND_ABORT)
    red.Propose(game_id=lenient, kind=PROPOSAL_KIND_ABORT)
    assert blue.AnswerProposal(game_id=lenient, accept=True).game.result.reason == "aborted"


def test_bots_keep_a_pace_at_which_the_last_person_can_take_their_seat_back(start_server, connect):
    api = connect(start_server("--autopilot-delay", "0.1"))
    game_id, players = api.start_game(allow_autopilot=True)
    answers = [each.SetAutopilot(game_id=game_id, bot="random") for each in players]

    updates = api.WatchGame(game_id=game_id, after_version=answers[-1].game.version)
    events = (event for update in updates for event in update.events)
    begins = (after for before, after in pairwise(events) if after.time != before.time)
    times = [each.time.ToMilliseconds() for each in islice(begins, 3)]

    assert min(after - before for before, after in pairwise(times)) >= 100
