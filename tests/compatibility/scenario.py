"""Fills a server with games of every kind, and notes what its clients would have kept."""

from datetime import timedelta
from random import Random

from rapsheet.v1 import (
    admin_service_pb2,
    game_service_pb2,
    ledger_service_pb2,
    player_service_pb2,
    query_service_pb2,
)
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from tests.compatibility import calls
from tests.support.waiting import eventually

PLAYERS = {
    "red": "Red",
    "blue": "Blåbær 青",
    "green": "Green",
    "deleted": "Deleted",
    "banned": "Rude",
}
SERVICES = (
    game_service_pb2,
    player_service_pb2,
    query_service_pb2,
    admin_service_pb2,
    ledger_service_pb2,
)
CLOCK = {"bank": timedelta(seconds=calls.DEADLINE_SECONDS), "increment": timedelta(seconds=2)}
MOVES_PER_REPEAT = 20
GAME_TYPES = "chase", "duel"


class Scenario:
    def __init__(self, api, admin_token):
        self.api = api
        self.random = Random(1)
        self.players = {name: api.guest(shown) for name, shown in PLAYERS.items()}
        self.admin = self.players["admin"] = api.with_token(admin_token)
        self.games = {}
        self.writes = []
        self.moves = 0

    def record(self, archive_now):
        ended_token = self.secure_account(self.players["green"])
        self.finish_games()
        _, cursor = calls.feed_events(self.admin, "", self.event_count())
        before_cursor = self.event_count()
        self.rate_games("archived", ["red", "blue", "green"])
        self.arrange_games(archive_now)
        self.rate_games("recent", ["green", "deleted", "red"])
        self.moderate()
        self.leave_games_unfinished()
        self.players["deleted"].DeletePlayer()

        tokens = {name: player.token for name, player in self.players.items()}
        tokens["signed out"] = ended_token
        games = {name: self.admin.game(game_id) for name, game_id in self.games.items()}
        finished = [game for game in games.values() if game.status == GAME_STATUS_FINISHED]
        eventually(lambda: self.api.GetCheckpoint().size == len(finished))

        def answered(asked):
            return [call | calls.ask(self.api, tokens, call) for call in asked]

        return {
            "tokens": tokens,
            "players": {player.player_id: name for name, player in self.players.items()},
            "seal_key": self.api.GetServerInfo().seal_keys[0].public_key.hex(),
            "games": {
                name: {
                    "id": game.id,
                    "receipt": f"{game.version}:{game.head_hash.hex()}",
                    "export": calls.export(self.admin, game.id),
                }
                for name, game in games.items()
            },
            "cursor": cursor,
            "after_cursor": calls.feed_events(
                self.admin, cursor, self.event_count() - before_cursor
            )[0],
            "writes": answered(self.writes),
            "reads": answered(self.reads(games.values())),
            "ledger": answered(self.ledger_reads(finished)),
            "ratings": {name: answered(self.rating_reads(name, finished)) for name in GAME_TYPES},
        }

    def secure_account(self, player):
        """Signs out everywhere and makes a recovery code. Returns the token that has ended."""
        ended, player.token = player.token, player.SignOutEverywhere().token
        self.recovery_code = player.CreateRecoveryCode().code
        return ended

    def finish_games(self):
        self.play(self.start("finished duel", "duel", ["red", "blue"]))
        self.play(self.start("finished chase", "chase", ["red", "blue"], bots=["strong"]))

        resigned = self.start("lost by the deleted player", "duel", ["deleted", "green"])
        self.play(resigned, moves=4)
        self.write("deleted", "Resign", game_id=resigned)

        voided = self.start("voided", "chase", ["red", "green"])
        self.write("admin", "VoidGame", game_id=voided, note="A test.")
        cancelled = self.create("cancelled", "red", game_type="duel", seat_count=2).id
        self.write("red", "CancelGame", game_id=cancelled)

        self.play(self.start_campaign("finished campaign", "red"))

    def rate_games(self, label, players):
        """A whole Duel, and a Chase for three in which two players share the last place."""
        terms = {"clock": CLOCK, "rated": True}
        self.play(self.start(f"{label} rated duel", "duel", players[:2], **terms))
        chase = self.start(f"{label} rated chase", "chase", players, **terms)
        movers = set()
        while len(movers) < len(players):
            movers.add(next_player(self.admin, chase))
            self.play(chase, moves=1)
        for loser in players[1:]:
            self.write(loser, "Resign", game_id=chase)

    def arrange_games(self, archive_now):
        """No game with a clock is left running: a server would give it back the time since."""
        clock = {"bank": timedelta(seconds=calls.DEADLINE_SECONDS)}
        casual = self.arrange("casual", clock=clock, allow_takebacks=True, allow_autopilot=True)
        self.join(casual, "red", "blue")
        self.play(casual, moves=4)
        green = self.players["green"].player_id
        self.write("admin", "ReplaceSeat", game_id=casual, seat=1, player_id=green)
        self.write("green", "Resign", game_id=casual)
        archive_now()  # what ends from here on stays in Redis

        rematch = self.games["rematch"] = self.write("red", "Rematch", game_id=casual).game.id
        self.write("admin", "VoidGame", game_id=rematch)
        for name in "declined", "withdrawn":
            self.games[f"{name} rematch"] = offer = self.write(
                "red", "Rematch", game_id=casual
            ).game.id
            if name == "withdrawn":
                self.write("red", "JoinGame", game_id=offer)
            self.write("red", "LeaveGame" if name == "withdrawn" else "DeclineSeat", game_id=offer)
        self.play(self.arrange("arranged", start=True, labels={"cup": "7"}), moves=5)

    def moderate(self):
        """Removes a player from a table, forfeits their seat at another, renames and bans them."""
        rude = self.players["banned"]
        table = self.create("with a removal", "red", game_type="duel", seat_count=2).id
        rude.JoinGame(game_id=table)  # not noted, since a ban refuses its repeat
        self.write("red", "KickPlayer", game_id=table, player_id=rude.player_id)
        seats = [{"player_id": each.player_id} for each in (self.players["red"], rude)]
        game = self.write("admin", "ArrangeGame", game_type="duel", seats=seats, start=True).game
        self.games["forfeited"] = game.id
        self.write("admin", "ForfeitSeat", game_id=game.id, seat=1, note="A test.")
        self.admin.UpdatePlayer(player_id=rude.player_id, display_name="Renamed")
        self.admin.BanPlayer(player_id=rude.player_id, reason="A test.")

    def leave_games_unfinished(self):
        timeout = timedelta(seconds=calls.DEADLINE_SECONDS)
        self.play(self.start("timed duel", "duel", ["red", "blue"], move_timeout=timeout), moves=25)
        self.play(self.start("private duel", "duel", ["blue", "green"], private=True), moves=12)
        self.play(self.start_campaign("running campaign", "green"), moves=8)

        chase = self.create("running chase", "green", game_type="chase", seat_count=4).id
        self.join(chase, "blue", "red", "green")
        self.write("blue", "LeaveGame", game_id=chase)
        self.write("green", "AddBot", game_id=chase, bot="random")
        self.write("green", "StartGame", game_id=chase)
        self.play(chase, moves=6)

        self.join(self.create("open", "red", game_type="chase", seat_count=3).id, "red")
        self.create("open and private", "blue", game_type="duel", seat_count=2, private=True)

    def reads(self, games):
        fresh = {"freshness_tokens": list(self.freshness_tokens())}
        for player in [*self.players, "anonymous"]:
            yield _call(player, "GetPlayer")
            yield _call(player, "ListGames", **fresh)
            yield _call(player, "ListGames", my_turn=True, **fresh)
            yield _call(player, "GetPlayerStats", **fresh)
            yield _call(player, "GetCampaignProgress", game_type="duel", **fresh)
            for game in games:
                yield _call(player, "GetGame", game_id=game.id)
        yield _call("signed out", "GetPlayer")
        yield _call("banned", "UpdatePlayer", display_name="Rude")
        yield _call("admin", "SearchPlayers", query="re")
        yield _call("anonymous", "RedeemCode", code=self.recovery_code, preview=True)
        yield _call("anonymous", "ListGames", labels={"cup": "7"}, **fresh)
        page = self.api.ListGames(page_size=3, **fresh)
        yield _call("anonymous", "ListGames", page_token=page.next_page_token)
        for game_type in GAME_TYPES:
            yield _call("anonymous", "GetLeaderboard", game_type=game_type, **fresh)
            yield _call("anonymous", "GetStatistics", game_type=game_type, **fresh)
        for game in games:
            middle = self.admin.events(game.id)[game.version // 2]
            at = {"at_version": middle.version, "at_hash": middle.hash}
            yield _call("blue", "GetGame", game_id=game.id, **at)
            yield _call("blue", "ListEvents", game_id=game.id, page_size=20)

    def ledger_reads(self, finished):
        yield _call("anonymous", "GetCheckpoint")
        yield _call("anonymous", "ListEntries")
        yield _call("anonymous", "GetConsistencyProof", old_size=3, new_size=len(finished))
        for game in finished:
            yield _call("admin", "GetGameProof", game_id=game.id)
            yield _call("admin", "GetReceipt", game_id=game.id)

    def rating_reads(self, game_type, finished):
        yield _call("anonymous", "GetRatings", game_type=game_type, provisional=True)
        for player in ("red", "blue", "green"):
            yield _call(player, "GetRatingHistory", game_type=game_type)
        for game in finished:
            if game.game_type == game_type:
                yield _call("admin", "GetRatingChanges", game_id=game.id)

    def leave_clock_running(self):
        """For a site of its own, since a server adds an event to such a game as it starts."""
        terms = {"clock": CLOCK, "rated": True}
        self.play(ended := self.start("rated duel", "duel", ["red", "blue"], **terms))
        self.play(running := self.start("clocked duel", "duel", ["red", "blue"], **terms), moves=9)
        eventually(lambda: self.api.GetCheckpoint().size == 1)
        return {
            "tokens": {name: player.token for name, player in self.players.items()},
            "players": {player.player_id: name for name, player in self.players.items()},
            "ended": ended,
            "running": running,
            "checkpoint": self.api.GetCheckpoint().note,
        }

    def freshness_tokens(self):
        tokens = {name: player.token for name, player in self.players.items()}
        for call in self.writes:
            if answer := calls.ask(self.api, tokens, call).get("answer"):
                yield answer["freshnessToken"]

    def event_count(self):
        return sum(self.admin.game(game_id).version for game_id in self.games.values())

    def write(self, player, method, **fields):
        fields["command_id"] = self.random.randbytes(8).hex()
        self.moves += method == "SubmitMove"
        answer = getattr(self.players[player], method)(**fields)
        last = answer.game.status == GAME_STATUS_FINISHED
        if method != "SubmitMove" or self.moves % MOVES_PER_REPEAT == 0 or last:
            self.writes.append(_call(player, method, **fields))
        return answer

    def create(self, name, host, **terms):
        game = self.write(host, "CreateGame", **terms).game
        self.games[name] = game.id
        return game

    def arrange(self, name, **terms):
        seats = [{"player_id": self.players[each].player_id} for each in ("red", "blue")]
        game = self.write("admin", "ArrangeGame", game_type="duel", seats=seats, **terms).game
        self.games[name] = game.id
        return game.id

    def join(self, game_id, *players, invite_code=""):
        for player in players:
            seed = self.random.randbytes(32)
            self.write(
                player, "JoinGame", game_id=game_id, client_seed=seed, invite_code=invite_code
            )

    def start(self, name, game_type, players, bots=(), **terms):
        seat_count = len(players) + len(bots)
        game = self.create(name, players[0], game_type=game_type, seat_count=seat_count, **terms)
        self.join(game.id, *players, invite_code=game.invite_code)
        for bot in bots:
            self.write(players[0], "AddBot", game_id=game.id, bot=bot)
        return game.id

    def start_campaign(self, name, player):
        first = self.api.DescribeGameType(game_type="duel").scenarios[0]
        game_id = self.create(name, player, game_type="duel", scenario=first.id).id
        self.join(game_id, player)
        return game_id

    def play(self, game_id, moves=100_000):
        """Makes random moves, and stops at the end or when a person is to move."""
        names = {player.player_id: name for name, player in self.players.items()}
        for _ in range(moves):
            if not (player_id := next_player(self.admin, game_id)):
                return
            game = self.players[names[player_id]].game(game_id)
            move = self.random.choice(game.legal_moves).move
            fields = {"expected_version": game.version, "expected_hash": game.head_hash}
            self.write(names[player_id], "SubmitMove", game_id=game_id, move=move, **fields)
        next_player(self.admin, game_id)


def next_player(api, game_id):
    """Waits for the bots, and gives the id of the player to move, or None if the game is over."""

    def decided():
        game = api.game(game_id)
        if game.status != GAME_STATUS_RUNNING:
            return [None]
        player_id = game.seats[game.waiting_for[0]].player_id
        return player_id and [player_id]

    return eventually(decided)[0]


def _call(player, method, **fields):
    name = f"{method}Request"
    request = next(getattr(module, name) for module in SERVICES if hasattr(module, name))
    return calls.encode(player, method, request(**fields))
