"""The parts of the store, on one Redis."""

from rapsheet.service.core.clock import Clock
from rapsheet.service.core.pacing import TimeSlicer
from rapsheet.service.games.quota import OpenGameQuota
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.games.timers.uptime import Uptime
from rapsheet.service.ledger.ratings import RatingsStore
from rapsheet.service.ledger.store import LedgerStore
from rapsheet.service.log.archive import Archive
from rapsheet.service.log.archive_binding import ArchiveBinding
from rapsheet.service.log.archived_games import ArchivedGames
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Feeds
from rapsheet.service.matchmaking.seeks import Seeks
from rapsheet.service.players.deletions import Deletions
from rapsheet.service.players.guest_expiry import GuestExpiry
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.players.signing_keys import SigningKeys
from rapsheet.service.redis.clock import RedisClock
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.health import Health
from rapsheet.service.redis.hints import CommitHints
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.service.redis.leases import Leases
from rapsheet.service.redis.site import Site
from rapsheet.service.webhooks.queue import WebhookQueue


class Store:
    def __init__(self, database: Database, keys: Keyspace, url: str, clock: Clock) -> None:
        self.url = url
        self.database = database
        self.keys = keys
        self.slicer = TimeSlicer()
        self.hints = CommitHints(database, keys)
        self.archive = Archive()
        self.archive_binding = ArchiveBinding(database, keys, self.archive)
        self.archived_games = ArchivedGames(database, keys, self.archive)
        self.events = EventStore(database, keys, self.archived_games, self.hints, self.slicer)
        self.feeds = Feeds(database, keys, self.archive)
        self.due_times = DueTimes(database, keys)
        self.uptime = Uptime(database, keys, clock)
        self.profiles = Profiles(database, keys, clock)
        self.guest_expiry = GuestExpiry(database, keys)
        self.deletions = Deletions(database, keys, clock)
        self.open_games = OpenGameQuota(database, keys, self.due_times, clock)
        self.signing_keys = SigningKeys(database, keys)
        self.clock = clock
        self.redis_clock = RedisClock(database, keys, clock)
        self.leases = Leases(database, keys)
        self.webhooks = [
            WebhookQueue(database, keys, clock, partition) for partition in keys.partitions
        ]
        self.ledger = LedgerStore(database, keys)
        self.ratings = RatingsStore(database, self.ledger.keys)
        self.seeks = Seeks(database, keys)
        self.site = Site(database, keys)
        self.health = Health(database, keys)

    @property
    def connection_epoch(self) -> int:
        """Rises with each new connection, after which Redis may have lost what was read before."""
        return self.database.epoch
