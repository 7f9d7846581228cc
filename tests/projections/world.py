"""Games of every kind written straight to a store, and what a plain fold of their logs says."""

import asyncio
from collections import Counter

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.messages import type_url
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.lobby.create import Terms, arrange, create
from rapsheet.domain.table.show.games import summarise, takes_part
from rapsheet.domain.table.state import SERVER
from rapsheet.service.games.history import fold_log
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY
from rapsheet.service.log.feeds import freshness_token
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb

CATALOG = installed_games()
CALLED_OFF = {"cancelled", "expired", "voided"}


class World:
    def __init__(self, store, players, random):
        self.store, self.players, self.random = store, players, random
        store.events._due_time = lambda table: None  # so that no server's timers join in
        self.tables = {}
        self.tokens = {}

    @property
    def fresh(self):
        return {"freshness_tokens": list(self.tokens.values())}

    async def create(self, host, game_type="duel", **terms):
        game_id, seed = self.random.randbytes(10).hex(), self.random.randbytes(32)
        terms = Terms(**{"seat_count": 2} | terms)
        await self._store(
            create(CATALOG.newest(game_type), game_id, host, terms, seed, self.store.clock.now())
        )
        return game_id

    async def arrange(self, *players, private=False, **labels):
        game_id, seed = self.random.randbytes(10).hex(), self.random.randbytes(32)
        command = pb.Arrange(
            seats=[pb.SeatHolder(player_id=player) for player in players],
            labels=[pb.Label(key=key, value=value) for key, value in sorted(labels.items())],
        )
        terms, now = Terms(seat_count=len(players), private=private), self.store.clock.now()
        await self._store(arrange(CATALOG.newest("duel"), game_id, terms, command, seed, now))
        return game_id

    async def command(self, game_id, actor, command):
        await self._store(decide(self.tables[game_id], actor, command, self.store.clock.now()))

    async def start(self, *players, **terms):
        game_id = await self.create(players[0], **terms)
        for player in players:
            await self.command(game_id, player, pb.Join())
        return game_id

    async def win(self, winner, loser, **terms):
        game_id = await self.start(winner, loser, **terms)
        await self.command(game_id, loser, pb.Resign())
        return game_id

    async def move(self, game_id, count=1, pause=0):
        for _ in range(count):
            if occupant := self.tables[game_id].on_turn:
                move = self.random.choice(self.tables[game_id].position().moves)
                await self.command(game_id, occupant.player_id, move)
                await asyncio.sleep(pause)

    async def random_game(self, pause=0):
        """It may be left open or running, or end in any way."""
        random, private = self.random, self.random.random() < 0.3
        host = random.choice(self.players)
        if random.random() < 0.15:
            duel = CATALOG.newest("duel")
            scenario = random.choice(duel.rules.scenarios(duel.default_content.message)[:2]).id
            game_id = await self.start(host, scenario=scenario, private=private)
        else:
            game_type, seats = random.choice([("duel", 2), ("duel", 2), ("chase", 2), ("chase", 3)])
            game_id = await self.create(host, game_type, seat_count=seats, private=private)
            await self._fill_seats(game_id, host, pause)
        await self.move(game_id, random.choice([0, 5, 30, 150]), pause)
        table = self.tables[game_id]
        if not table.finished:
            endings = [None, (SERVER, pb.Void()), (SERVER, pb.Expire())]
            if table.on_turn:
                playing = [each.player_id for each in table.seating.seats if each.player_id]
                endings += [(player, pb.Resign()) for player in playing * 2]
            else:
                endings += [None, (host, pb.Cancel())]
            if ending := random.choice(endings):
                await self.command(game_id, *ending)

    async def _fill_seats(self, game_id, host, pause):
        random = self.random
        while None in self.tables[game_id].seating.seats and random.random() < 0.93:
            player = random.choice(self.players)
            if self.tables[game_id].seat_of(player) is not None:
                await self.command(game_id, player, pb.Leave())
            elif random.random() < 0.15:
                await self.command(game_id, host, pb.AddBot(bot="random"))
            else:
                await self.command(game_id, player, pb.Join())
            await asyncio.sleep(pause * 10)

    async def _store(self, commit):
        token = await self.store.events.append(commit, NO_IDEMPOTENCY_KEY)
        partition, position = map(int, token.split("."))
        self.tables[commit.after.id] = commit.after
        latest = int(self.tokens.get(partition, "0.0").partition(".")[2])
        self.tokens[partition] = freshness_token(partition, max(latest, position))


async def fold_logs(store, game_ids):
    """Each game's table and own events, newest first."""
    games = []
    for game_id in game_ids:
        steps = [step async for page in fold_log(store.events, CATALOG, game_id) for step in page]
        events = [e.payload for _, e, _ in steps if type_url(e.payload) not in TABLE_EVENTS]
        if steps:
            games.append((steps[-1][2], events))
    return sorted(games, key=lambda game: (game[0].config.created_at, game[0].id), reverse=True)


def every_page(call, field, **request):
    found, token = [], ""
    while True:
        page = call(page_token=token, **request)
        found += getattr(page, field)
        if not (token := page.next_page_token):
            return found


async def check_models(world, callers):
    """Holds every query, as each of `callers` may ask it, against the logs."""
    games = await fold_logs(world.store, world.tables)
    tables = [table for table, _ in games]
    counted = [t for t in tables if t.finished and t.seating.result.reason not in CALLED_OFF]
    for caller in callers:
        _check_lists(caller, tables, world)
        _check_records(caller, counted, world)
        if caller.player_id:
            _check_campaign(caller, counted, world)
    public = [table for table in counted if not table.config.created.private]
    for game_type in CATALOG.names:
        of_type = {table.id: table for table in public if table.rules.name == game_type}
        _check_leaderboard(callers[0], game_type, of_type.values(), world)
        logs = [(table, events) for table, events in games if table.id in of_type]
        _check_statistics(callers[0], game_type, logs, world)


def _is_admin(caller):
    return bool(caller.token) and not caller.player_id


def _check_lists(caller, tables, world):
    me, other = caller.player_id, world.players[0]
    visible = [
        table
        for table in tables
        if not table.config.created.private or _is_admin(caller) or takes_part(table, me)
    ]
    tests = {
        "game_type": lambda table, value: table.rules.name == value,
        "status": lambda table, value: table.seating.status == value,
        "player_id": takes_part,
        "my_turn": lambda table, _: table.on_turn and table.on_turn.player_id == me,
    }
    searches = [{}, {"game_type": "chase"}, {"player_id": other}]
    searches += [{"status": status} for status in (1, 2, 3)]
    searches += [{"game_type": "duel", "status": 3, "player_id": other}]
    if me:
        searches += [{"player_id": me}, {"my_turn": True}, {"my_turn": True, "player_id": other}]
    for filters in searches:
        listed = every_page(caller.ListGames, "games", page_size=17, **filters, **world.fresh)
        for seat in [seat for game in listed for seat in game.seats]:
            seat.ClearField("display_name")
        wanted = [t for t in visible if all(tests[name](t, v) for name, v in filters.items())]
        assert listed == list(map(summarise, wanted)), filters


def _check_records(caller, counted, world):
    for player in world.players:
        sees_all = _is_admin(caller) or caller.player_id == player
        seats = [
            (table.seat_of(player), table.seating.result.winners)
            for table in counted
            if table.seat_of(player) is not None and (sees_all or not table.config.created.private)
        ]
        stats = caller.GetPlayerStats(player_id=player, **world.fresh)
        won = sum(seat in winners for seat, winners in seats)
        assert (stats.games_finished, stats.games_won) == (len(seats), won)


def _check_campaign(caller, counted, world):
    mine = [table for table in counted if table.seat_of(caller.player_id) is not None]
    for step in caller.GetCampaignProgress(game_type="duel", **world.fresh).scenarios:
        results = [t.seating.result for t in mine if t.config.created.scenario == step.scenario.id]
        met = any(result.objective_met for result in results)
        assert (step.attempts, step.completed) == (len(results), met)


def _check_leaderboard(caller, game_type, tables, world):
    games, wins = Counter(), Counter()
    for table in tables:
        players = [occupant.player_id for occupant in table.seating.seats]
        if all(players):
            games.update(players)
            wins.update(players[seat] for seat in table.seating.result.winners)
    merits = sorted(((wins[player], -games[player]) for player in games), reverse=True)
    wanted = {p: (merits.index((wins[p], -games[p])) + 1, games[p], wins[p]) for p in games}
    request = {"game_type": game_type, "page_size": 2, **world.fresh}
    board = every_page(caller.GetLeaderboard, "standings", **request)
    assert [each.rank for each in board] == sorted(rank for rank, _, _ in wanted.values())
    assert {s.player_id: (s.rank, s.games_finished, s.games_won) for s in board} == wanted


def _check_statistics(caller, game_type, logs, world):
    wanted = Counter()
    for table, events in logs:
        wanted["endings", table.seating.result.reason, "games"] += 1
        for *cell, amount in table.rules.tally(events, table.seating.result):
            wanted[tuple(cell)] += amount
        wanted.update(("dice", str(n), "rolls") for e in events for n in getattr(e, "rolled", ()))
    answer = caller.GetStatistics(game_type=game_type, **world.fresh)
    cells = {
        (table.name, row.name, column): count
        for table in answer.tables
        for row in table.rows
        for column, count in zip(table.columns, row.counts, strict=True)
    }
    assert (answer.games, +Counter(cells)) == (len(logs), wanted)
