"""Wires together the parts that the API's handlers use."""

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.table.state import TableState
from rapsheet.service.archive.archiver import Archiver
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.games.bots.player import BotPlayer
from rapsheet.service.games.cache import GameCache
from rapsheet.service.games.content import ContentLibrary
from rapsheet.service.games.inboxes import Inboxes
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.games.timers.outages import Outages
from rapsheet.service.games.timers.scheduler import Scheduler
from rapsheet.service.games.watchers import Watchers
from rapsheet.service.ledger.endings import PolledEndings
from rapsheet.service.ledger.kept import KeptCheckpoints
from rapsheet.service.ledger.sequencer import Sequencer
from rapsheet.service.ledger.signer import CheckpointSigner
from rapsheet.service.log.follower import FeedPoller
from rapsheet.service.matchmaking.matchmaker import Matchmaker
from rapsheet.service.players.deleted_players import DeletedPlayers
from rapsheet.service.players.display_names import DisplayNames
from rapsheet.service.players.erasures import Erasures
from rapsheet.service.players.idle_guests import IdleGuests
from rapsheet.service.players.keyring import Keyring
from rapsheet.service.players.outside_players import OutsidePlayers
from rapsheet.service.players.tokens import Authenticator
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.readmodels.runner import Runner, installed_projections
from rapsheet.service.readmodels.runner_loop import RunnerLoop
from rapsheet.service.recovery.guard import RollbackGuard
from rapsheet.service.redis.monitor import RedisMonitor
from rapsheet.service.settings import Settings
from rapsheet.service.store import Store
from rapsheet.service.webhooks.dispatcher import WebhookDispatcher


class Backend:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        catalog: Catalog,
        keyring: Keyring,
        randomness: Randomness | None = None,
    ) -> None:
        self.clock = clock = store.clock
        self.randomness = randomness = randomness or Randomness()
        self.settings = settings
        self.store = store
        self.catalog = catalog
        self.keyring = keyring
        self.content = ContentLibrary(catalog, settings.content_dir)
        self.display_names = DisplayNames(settings.max_name_length, catalog.bot_names)
        self.outside_players = OutsidePlayers(
            settings, store.profiles, self.display_names, clock, randomness
        )
        self.authenticator = Authenticator(
            settings, keyring.token_keys, store.profiles, self.outside_players, clock
        )
        self.monitor = RedisMonitor(store.health.probe, settings)

        self.deadlines = Deadlines(settings, store.due_times, store.clock)
        self.outages: Outages = Outages(store, lambda game_id: self.games.settle(game_id))
        cache = GameCache(settings.cached_games)
        self.games = GameRepository(
            store, catalog, cache, self.deadlines.due_time, self._on_local_commit, self.outages.owed
        )
        self.watchers = Watchers(store, self.games, cache)
        self.bots = BotPlayer(settings, randomness)
        self.scheduler = Scheduler(store, self.games, self.deadlines, self.bots)

        self.inboxes = Inboxes()
        erasures = Erasures(store, settings.data_dir)
        self.guard = RollbackGuard(settings, store, catalog, erasures)
        endings = PolledEndings(store)
        self.feed_poller = FeedPoller(store, [self.watchers, self.inboxes, endings, self.guard])
        runner = Runner(store, catalog, installed_projections())
        self.runner_loop = RunnerLoop(store, runner, self.feed_poller)
        self.read_models = ReadModels(store.feeds, runner.live, self.runner_loop.request_pass)
        self.deleted_players = DeletedPlayers(
            store, catalog, self.games, self.read_models, erasures
        )
        self.webhooks = (
            WebhookDispatcher(settings, store, catalog, self.feed_poller)
            if settings.webhook_url
            else None
        )
        self.idle_guests = IdleGuests(store, self.read_models, settings.token_lifetime)
        self.archiver = Archiver(store, keyring.seal_key, settings.archive_after)
        self.sequencer = Sequencer(store, self.feed_poller, endings)
        kept = KeptCheckpoints(store.archive, settings.data_dir)
        self.signer = CheckpointSigner(store, kept, keyring.seal_key)
        self.matchmaker = Matchmaker(store, randomness)

    def _on_local_commit(self, table: TableState) -> None:
        self.scheduler.on_local_commit(table)
        self.guard.on_local_commit(table)
