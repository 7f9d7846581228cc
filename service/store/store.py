"""The parts of the store, on one Redis."""

from rapsheet.service.pacing import TimeSlicer
from rapsheet.service.store.archive import Archive
from rapsheet.service.store.archive_binding import ArchiveBinding
from rapsheet.service.store.archived_games import ArchivedGames
from rapsheet.service.store.commit_hints import CommitHints
from rapsheet.service.store.deletions import Deletions
from rapsheet.service.store.due_times import DueTimes
from rapsheet.service.store.event_store import EventStore
from rapsheet.service.store.feeds import Feeds
from rapsheet.service.store.guest_expiry import GuestExpiry
from rapsheet.service.store.health import Health
from rapsheet.service.store.leases import Leases
from rapsheet.service.store.ledger import LedgerStore
from rapsheet.service.store.open_game_quota import OpenGameQuota
from rapsheet.service.store.profiles import Profiles
from rapsheet.service.store.ratings import RatingsStore
from rapsheet.service.store.redis.database import Database
from rapsheet.service.store.redis.keyspace import Keyspace
from rapsheet.service.store.redis_clock import RedisClock
from rapsheet.service.store.seeks import Seeks
from rapsheet.service.store.signing_keys import SigningKeys
from rapsheet.service.store.site import Site
from rapsheet.service.store.uptime import Uptime
from rapsheet.service.store.webhook_queue import WebhookQueue


class Store:
    def __init__(self, database: Database, keys: Keyspace, url: str) -> None:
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
        self.uptime = Uptime(database, keys)
        self.profiles = Profiles(database, keys)
        self.guest_expiry = GuestExpiry(database, keys)
        self.deletions = Deletions(database, keys)
        self.open_games = OpenGameQuota(database, keys, self.due_times)
        self.signing_keys = SigningKeys(database, keys)
        self.clock = RedisClock(database, keys)
        self.leases = Leases(database, keys)
        self.webhooks = [WebhookQueue(database, keys, partition) for partition in keys.partitions]
        self.ledger = LedgerStore(database, keys)
        self.ratings = RatingsStore(database, self.ledger.keys)
        self.seeks = Seeks(database, keys)
        self.site = Site(database, keys)
        self.health = Health(database, keys)

    @property
    def connection_epoch(self) -> int:
        """Rises with each new connection, after which Redis may have lost what was read before."""
        return self.database.epoch
