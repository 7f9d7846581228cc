"""Sealed bids on two real replicas."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.player_service_pb2 import NOTICE_STARTED, NOTICE_YOUR_TURN
from tests.kit.gavel import pb
from tests.support.api import refused
from tests.table.given import clock
from tests.table.served import first_move, kinds, listed, notices, until_the_end, verdict


def test_four_bids_at_one_instant_through_two_replicas_are_all_accepted_and_stay_sealed(club):
    game_id, players = club.a.start_game("gavel", 4, clock=clock(bank=600))
    players = [each.through((club.a, club.b)[seat % 2]) for seat, each in enumerate(players)]
    together = Barrier(4)

    def bid(player):
        game = player.game(game_id)
        together.wait(60)
        return first_move(player, game, -game.your_seat % len(game.legal_moves))

    with ThreadPoolExecutor(4) as pool:
        rounds = [list(pool.map(bid, players)) for _ in range(7)]

    for answers in rounds:
        early = [each for each in answers if kinds(each.events) == ["BidSealed"]]
        assert len(early) == 3
        for answer in early:
            hands = pb.View.FromString(answer.game.view.value).hands
            known = [seat for seat, hand in enumerate(hands) if hand.HasField("bid")]
            assert known == [answer.game.your_seat]
    assert until_the_end(club.b, game_id).result.reason == "points"
    assert verdict(club.b, game_id) == "holds"


def test_nobody_else_is_sent_a_sealed_bid(club):
    game_id, (bidder, rival) = club.a.start_game("gavel")

    answer = first_move(bidder, bidder.game(game_id), 4)

    assert pb.BidSealed.FromString(answer.events[0].payload.value).card == 5
    for reader in (rival, rival.through(club.b), club.b, club.admin):
        event = reader.events(game_id)[-1]
        assert not pb.BidSealed.FromString(event.payload.value).HasField("card")
        assert not Envelope.FromString(event.public_bytes).HasField("command")
        assert (event.hidden_parts[0].data, event.description) == (b"", "Seat 0 seals a bid.")
    assert verdict(rival, game_id) == verdict(bidder, game_id) == "unfinished"


def test_a_bid_from_the_round_before_is_stale(club):
    game_id, players = club.a.start_game("gavel")
    views = [player.game(game_id) for player in players]
    for player, game in zip(players, views, strict=True):
        first_move(player, game)

    with refused("ABORTED", "STALE_VERSION"):
        first_move(players[1], views[1], 1)


def test_my_turn_notices_and_webhooks_follow_each_seat(club):
    players = [club.a.guest() for _ in range(3)]
    streams = [notices(each.through(club.b).WatchPlayer()) for each in players]
    seats = [{"player_id": each.player_id} for each in players]
    answer = club.admin.ArrangeGame(game_type="gavel", seats=seats, start=True)
    game_id, versions = answer.game.id, [answer.game.version]

    for seat, waiting in [(2, [1, 1, 0]), (0, [0, 1, 0]), (1, [1, 1, 1])]:
        answer = first_move(players[seat], players[seat].game(game_id))
        assert [len(listed(each, answer, my_turn=True)) for each in players] == waiting
    versions.append(answer.game.version)
    ended = club.admin.VoidGame(game_id=game_id)

    assert not any(listed(each, ended, my_turn=True) for each in players)
    for stream in streams:
        told = [next(stream).notice for _ in range(4)]
        assert told[:3] == [NOTICE_STARTED, NOTICE_YOUR_TURN, NOTICE_YOUR_TURN]
        assert told[3] != NOTICE_YOUR_TURN
    story = club.receiver.story(game_id)
    assert [version for kind, version in story if kind == "game.turn"] == versions


def test_bots_bid_while_a_player_thinks_and_the_players_bid_still_holds(club):
    host = club.a.guest()
    game_id = host.CreateGame(game_type="gavel", seat_count=3).game.id
    host.JoinGame(game_id=game_id)
    game = [host.AddBot(game_id=game_id, bot=bot) for bot in ("random", "greedy")][-1].game
    next(each for each in club.b.WatchGame(game_id=game_id) if each.game.waiting_for == [0])

    assert "BidsOpened" in kinds(first_move(host, game).events)
    host.Resign(game_id=game_id)
    assert until_the_end(club.b, game_id).result.reason == "points"


def test_the_server_draws_the_bid_of_a_seat_that_times_out(club):
    game_id, players = club.a.start_game("gavel", move_timeout={"nanos": 100_000_000})

    events = [event for update in players[1].WatchGame(game_id=game_id) for event in update.events]

    kinds = [event.payload.TypeName().rpartition(".")[2] for event in events]
    first = kinds.index("TurnTimedOut")
    assert kinds[first + 1 : first + 3] == ["DefaultMoveDrawn", "BidSealed"]
