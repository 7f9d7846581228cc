"""The one place where the parts of a server are wired together."""

from rapsheet.domain.catalog import Catalog
from rapsheet.service.contents import Contents
from rapsheet.service.games import Games
from rapsheet.service.keyring import Keyring
from rapsheet.service.monitor import Monitor
from rapsheet.service.rates import RateLimit
from rapsheet.service.readmodels import ReadModels
from rapsheet.service.schedule import Schedule
from rapsheet.service.settings import Settings
from rapsheet.service.store.opening import Store
from rapsheet.service.streams import Streams
from rapsheet.service.tail import Tail
from rapsheet.service.thinking import Thinking
from rapsheet.service.timers import Timers
from rapsheet.service.tokens import Authenticator


class Backend:
    def __init__(
        self, settings: Settings, store: Store, catalog: Catalog, keyring: Keyring
    ) -> None:
        self.settings = settings
        self.store = store
        self.catalog = catalog
        self.keyring = keyring
        self.contents = Contents(catalog, settings.content_dir)
        self.authenticator = Authenticator(settings, keyring.token_keys, store.profiles)
        self.call_rate = RateLimit(settings.call_rate, 1, "calls")
        self.guest_rate = RateLimit(settings.guest_rate, 60, "new guests")
        self.monitor = Monitor(store.database, settings.memory_watermark)
        self.streams = Streams(settings)
        self.thinking = Thinking(settings.bot_processes)
        schedule = Schedule(settings)
        self.games = Games(store, catalog, schedule, settings.cached_games)
        self.timers = Timers(store, self.games, schedule, self.thinking)
        self.games.on_commit = self.timers.notice
        self.tail = Tail(store)
        self.tail.on_commit.add(self.games.hear_of)
        self.tail.on_doubt.add(self.games.doubt)
        self.read_models = ReadModels(settings, store, catalog, self.tail)
