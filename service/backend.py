"""The one place that wires the features together, for servers and for commands."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, closing
from functools import cached_property

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.catalog import Catalog
from rapsheet.service.analysis.analyses import Analyses
from rapsheet.service.archive.archiver import Archiver, PartitionArchiver, Reader
from rapsheet.service.archive.games import GameArchiver
from rapsheet.service.archive.journal import Journal
from rapsheet.service.core.clock import Clock, millis
from rapsheet.service.core.jobs import Job, run_once
from rapsheet.service.core.pacing import TimeSlicer
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.games.bots.player import BotPlayer
from rapsheet.service.games.cache import GameCache
from rapsheet.service.games.content import ContentLibrary
from rapsheet.service.games.inboxes import Inboxes
from rapsheet.service.games.offer import Offer
from rapsheet.service.games.presence import Presence
from rapsheet.service.games.quota import OpenGameQuota
from rapsheet.service.games.rematches import AbandonedOffers
from rapsheet.service.games.repository import GameRepository, start_counting
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.games.timers.orphans import Orphans
from rapsheet.service.games.timers.outages import Outages
from rapsheet.service.games.timers.referee import Referee
from rapsheet.service.games.timers.scheduler import Scheduler
from rapsheet.service.games.watchers import Watchers
from rapsheet.service.ledger.endings import Endings
from rapsheet.service.ledger.kept import KeptCheckpoints
from rapsheet.service.ledger.rankings import Rankings
from rapsheet.service.ledger.ratings import RatingsStore
from rapsheet.service.ledger.sequencer import Sequencer
from rapsheet.service.ledger.signer import CheckpointSigner
from rapsheet.service.ledger.store import LedgerStore
from rapsheet.service.ledger.writer import LedgerRewriter
from rapsheet.service.log.archive import Archive
from rapsheet.service.log.archive_binding import ArchiveBinding
from rapsheet.service.log.archived_games import ArchivedGames
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Feeds
from rapsheet.service.log.follower import Follower
from rapsheet.service.matchmaking.attendance import Attendance
from rapsheet.service.matchmaking.matchmaker import Matchmaker
from rapsheet.service.players.bans import Bans
from rapsheet.service.players.codes import Codes
from rapsheet.service.players.deletion import Erasures
from rapsheet.service.players.display_names import DisplayNames
from rapsheet.service.players.guests import Guests
from rapsheet.service.players.issuer import OutsidePlayers
from rapsheet.service.players.keyring import SigningKeys
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.players.search import PlayerSearch
from rapsheet.service.players.sign_outs import SignOuts
from rapsheet.service.players.tokens import Authenticator
from rapsheet.service.players.unseating import Unseater
from rapsheet.service.readmodels.folder import FeedFolder
from rapsheet.service.readmodels.plugins import PluginProjections
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.readmodels.runner import Runner, installed_projections
from rapsheet.service.readmodels.status import StatusReporter
from rapsheet.service.redis.connect import check_layout, connected, load_markers
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.health import RedisClock, RedisMonitor
from rapsheet.service.redis.hints import CommitHints
from rapsheet.service.settings import Settings
from rapsheet.service.webhooks.feature import Webhooks
from rapsheet.support.plugins import installed_games

# How long a start waits for these. The rest is done while the server serves.
GIVE_BACK_SECONDS = 1
REFOLD_START_SECONDS = 10
REPORT_SECONDS = 2


class Backend:
    """A site's parts on one Redis. Only handlers, commands and the recovery are given all of it.

    Those that need the games' rules are built on first use, so a command loads no more than it
    needs. Those that only a server needs are built by `prepare_to_serve`.
    """

    def __init__(
        self,
        url: str,
        settings: Settings,
        database: Database,
        catalog: Catalog | None,
        clock: Clock,
        randomness: Randomness,
    ) -> None:
        self.settings = settings
        self.database = database
        self.clock = clock
        self.randomness = randomness
        self.closing = ExitStack()  # for the parts that are built on first use
        self._url = url
        self._catalog = catalog
        self.slicer = slicer = TimeSlicer()
        self.redis_clock = RedisClock(database, clock)

        self.outages = Outages(database, clock)
        self.deadlines = Deadlines(settings, self.outages, clock)
        self.due_times = DueTimes(database)
        self.quota = OpenGameQuota(database, self.due_times, clock)
        self.cache = GameCache(settings.cached_games)

        self.archive = Archive()
        self.hints = CommitHints(database)
        archived = ArchivedGames(database, self.archive)
        self.events = EventStore(database, archived, self.hints, slicer, self.deadlines.due_time)
        self.feeds = Feeds(database, self.archive)
        self.follower = Follower(self.feeds, self.events)

        self.signing_keys = SigningKeys(database, settings)
        self.profiles = Profiles(database, clock)
        self.erasures = Erasures(database, self.profiles, self.archive, clock, settings.data_dir)

        self.ledger = LedgerStore(database)
        self.ratings = RatingsStore(database, self.ledger.keys)
        self.rankings = Rankings(database, self.ledger.keys, clock)
        self.endings = Endings(self.follower, self.events, self.ledger)
        self.sequencer = Sequencer(database, self.follower, self.endings, archived, slicer)
        self.rewriter = LedgerRewriter(database, slicer)
        self.kept_checkpoints = KeptCheckpoints(self.archive, settings.data_dir)
        self.journal = Journal(self.archive, self.ledger, clock)

        # The readers of the feeds, besides the read models, that the archiver waits for.
        self.readers: list[Reader] = [self.ledger.cursors]
        # Lists a partition's keys that a backup must copy at one instant, by their names' prefix.
        self.linked_keys: dict[str, Callable[[int], Awaitable[list[str]]]] = {}

        self.webhooks = Webhooks(database, self.follower, clock)
        self.readers.append(self.webhooks.cursors)
        self.linked_keys["webhooks"] = self.webhooks.keys

    @cached_property
    def catalog(self) -> Catalog:
        return self._catalog or installed_games()

    @cached_property
    def games(self) -> GameRepository:
        return GameRepository(self.events, self.feeds, self.cache, self.catalog, self.clock)

    @cached_property
    def referee(self) -> Referee:
        return Referee(
            self.games, self.events, self.due_times, self.outages, self.deadlines, self.clock
        )

    @cached_property
    def feed_folder(self) -> FeedFolder:
        return FeedFolder(self.follower, self.events, self.catalog, self.slicer)

    @cached_property
    def projections(self) -> Runner:
        return Runner(self.database, self.follower, self.feed_folder, installed_projections())

    @cached_property
    def projection_status(self) -> StatusReporter:
        plugins = self.plugin_projections
        return StatusReporter(
            self.projections, self.follower, self.clock, self.catalog.names, plugins
        )

    @cached_property
    def plugin_projections(self) -> PluginProjections:
        taken = list(self.projections.live)
        plugins = PluginProjections(self.database, self.follower, self.feed_folder, taken)
        return self.closing.enter_context(closing(plugins))

    def new_archiver(self, seal_key: Ed25519PrivateKey, archiving: bool = True) -> Archiver:
        games = GameArchiver(self.events, self.archive, self.journal, self.quota, seal_key)
        after = millis(self.settings.archive_after)
        partitions = [
            PartitionArchiver(partition, games, self.events, self.follower, self.clock, after)
            for partition in self.feeds.partitions
        ]
        readers = [self.projections.cursors, *self.readers]
        return Archiver(self.database, self.archive, games, partitions, readers, archiving)

    def reconnected(self) -> AbstractAsyncContextManager["Backend"]:
        """The same site, on connections of its own."""
        return open_backend(self._url, self.settings, catalog=self.catalog, clock=self.clock)

    async def prepare_to_serve(self) -> None:
        """Builds what the handlers need, and subscribes the parts that listen for commits."""
        settings, database, clock, catalog = self.settings, self.database, self.clock, self.catalog
        self.keyring = await self.signing_keys.load_keyring()
        self.offer = Offer(catalog, settings.games)
        self.content = ContentLibrary(catalog, settings.content_dir)
        self.monitor = RedisMonitor(database, settings)
        self.read_models = ReadModels(
            self.feeds, self.projections, self.plugin_projections, catalog
        )
        self.matchmaker = Matchmaker(database, self.slicer, clock, self.randomness)
        self.attendance = Attendance(database, self.games, self.events, self.outages, clock)
        self.signer = CheckpointSigner(
            self.ledger, self.kept_checkpoints, self.signing_keys, self.keyring.seal_key
        )

        self.display_names = DisplayNames(settings.max_name_length, catalog.bot_names)
        self.outside_players = OutsidePlayers(
            settings, self.profiles, self.display_names, clock, self.randomness
        )
        self.authenticator = Authenticator(
            settings, self.keyring.token_keys, self.profiles, self.outside_players, clock
        )
        self.codes = Codes(database, self.profiles, clock)
        self.sign_outs = SignOuts(self.profiles, clock)
        self.guests = Guests(database, self.read_models, clock, settings.token_lifetime)
        self.bans = Bans(database, self.profiles, clock)
        self.player_search = PlayerSearch(database, self.profiles)
        in_games = self.referee, self.read_models, self.events, self.due_times, clock
        self.deleted_players = Unseater(self.erasures.searches, self.erasures.removal, *in_games)
        self.banned_players = Unseater(self.bans.searches, self.bans.removal, *in_games)

        self.bots = BotPlayer(settings, self.randomness)
        self.analyses = Analyses(self.events, settings.analysis_rate)
        self.orphans = Orphans(
            database,
            self.events,
            self.feeds,
            catalog,
            self.due_times,
            self.outages,
            self.deadlines,
            clock,
            settings.idle_expiry,
        )
        self.scheduler = Scheduler(
            self.games,
            self.referee,
            self.orphans,
            self.due_times,
            self.outages,
            self.deadlines,
            self.bots,
            clock,
            database.keys,
        )
        self.watchers = Watchers(self.games, self.cache, self.events, self.hints, database.keys)
        self.inboxes = Inboxes()
        self.presence = Presence(database, clock)
        self.abandoned_offers = AbandonedOffers(self.presence, self.cache, self.referee)
        self.presence.on_change += self.watchers.on_presence, self.abandoned_offers.on_presence
        self.orphans.outlines.on_commit = self.games.on_commit  # one list of listeners for both
        self.games.on_commit.append(self.scheduler.on_local_commit)
        self.hints.on_hint.append(self.watchers.on_hint)
        self.follower.on_commit += self.watchers.on_commit, self.inboxes.on_commit
        self.follower.on_reset += self.watchers.invalidate, self.inboxes.invalidate

    async def start(self) -> list[Job]:
        """Does what must come before the first call. Returns the jobs that a server must run."""
        settings = self.settings
        start_counting(self.catalog.names)
        await run_once(*self.outages.jobs)
        await run_once(self.referee.job, seconds=GIVE_BACK_SECONDS)
        with self.sequencer.job.containing(None):  # so that the games before this start come first
            await self.sequencer.begin()
        await run_once(self.rewriter.job, seconds=REFOLD_START_SECONDS)
        await run_once(self.orphans.job, seconds=REPORT_SECONDS)
        await run_once(self.presence.job, seconds=REPORT_SECONDS)
        jobs = [self.orphans.job, self.redis_clock.job, self.hints.job, *self.follower.polls]
        jobs += *self.outages.jobs, self.referee.job, *self.scheduler.jobs, *self.matchmaker.jobs
        jobs += self.presence.job, self.abandoned_offers.job
        jobs += self.sequencer.job, self.rewriter.job, self.signer.job
        jobs.append(self.profiles.standings.job)
        jobs += self.banned_players.job, self.player_search.job
        jobs += self.deleted_players.job, self.guests.job, self.projection_status.job
        jobs += await self.webhooks.start(settings, self.events, self.profiles, self.catalog)
        jobs.append(self.plugin_projections.job(run=settings.projections))
        if settings.projections:
            jobs += self.projections.jobs
        if settings.archive:
            jobs.append(self.new_archiver(self.keyring.seal_key, settings.archiver).job)
        return jobs


@asynccontextmanager
async def open_backend(
    url: str,
    settings: Settings,
    create: bool = True,
    *,
    catalog: Catalog | None = None,
    clock: Clock | None = None,
    randomness: Randomness | None = None,
) -> AsyncIterator[Backend]:
    """Without `create`, it refuses a Redis that no server has used, and checks no durability."""
    async with connected(url, settings, checked=create) as database:
        await check_layout(database, create)
        await load_markers(database, create)
        backend = Backend(
            url, settings, database, catalog, clock or Clock(), randomness or Randomness()
        )
        with closing(backend.archive), backend.closing:
            await ArchiveBinding(database, backend.archive).open(settings.archive, writing=create)
            await backend.redis_clock.synchronise()
            yield backend
