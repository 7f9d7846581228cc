"""The Prometheus metrics. No label holds a game, a player or a caller's text."""

import os
import platform

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    start_http_server,
)
from prometheus_client.multiprocess import MultiProcessCollector

from rapsheet import __version__

# With several workers, each writes its metrics to this folder, and `/metrics` sums them.
SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

BUILD = Gauge(
    "rapsheet_build_info", "Always 1.", ["version", "python"], multiprocess_mode="livemax"
)
BUILD.labels(__version__, platform.python_version()).set(1)

GAMES_CREATED = Counter("rapsheet_games_created", "Games created here.", ["game_type"])
GAMES_STARTED = Counter("rapsheet_games_started", "Games started here.", ["game_type"])
GAMES_FINISHED = Counter("rapsheet_games_finished", "Games finished here.", ["game_type", "reason"])
GAMES_OPEN = Gauge(
    "rapsheet_games_open",
    "Open games, on all replicas.",
    ["game_type"],
    multiprocess_mode="livemostrecent",
)
GAMES_RUNNING = Gauge(
    "rapsheet_games_running",
    "Running games, on all replicas.",
    ["game_type"],
    multiprocess_mode="livemostrecent",
)

CALLS = Counter("rapsheet_calls", "Calls, and moves on Play, by outcome.", ["method", "code"])
CALL_SECONDS = Histogram("rapsheet_call_seconds", "Time to answer.", ["method"], buckets=SECONDS)
CONFLICTS = Counter("rapsheet_append_conflicts", "Appends that found another head in Redis.")
LOST_HISTORY = Counter("rapsheet_lost_history", "Times that Redis had lost what it once held.")
DAMAGED_FEEDS = Counter("rapsheet_damaged_feed_reads", "Times that a feed entry was unreadable.")
BOT_FAILURES = Counter("rapsheet_bot_failures", "Moves for which a bot raised or timed out.")
CLOCK_SKEW = Gauge(
    "rapsheet_clock_skew_seconds", "Redis's clock less this machine's.", multiprocess_mode="livemax"
)
WATCHERS = Gauge("rapsheet_watchers", "Open streams.", multiprocess_mode="livesum")
DROPPED_WATCHERS = Counter("rapsheet_dropped_watchers", "Streams dropped for not reading.")
TIMER_LAG = Histogram("rapsheet_timer_lag_seconds", "How late timers ran.", buckets=SECONDS)
TIMER_FAILURES = Counter("rapsheet_timer_failures", "Bot turns and timeouts that failed.")
WEBHOOK_ATTEMPTS = Counter("rapsheet_webhook_attempts", "Requests to the receiver.", ["outcome"])
WEBHOOKS_GIVEN_UP = Counter("rapsheet_webhooks_given_up", "Webhooks that were given up on.")
WEBHOOKS_FAILED = Gauge(
    "rapsheet_webhooks_failed", "Those that are kept to be resent.", multiprocess_mode="livemax"
)
WEBHOOK_LAG_SECONDS = Gauge(
    "rapsheet_webhook_lag_seconds", "The age of the oldest unsent one.", multiprocess_mode="livemax"
)
REDIS_UP = Gauge("rapsheet_redis_up", "1 while Redis answers.", multiprocess_mode="livemin")
WRITES_PAUSED = Gauge(
    "rapsheet_writes_paused",
    "1 while writes wait for a replica of Redis, or for a recovery.",
    multiprocess_mode="livemax",
)
REDIS_EVICTING = Gauge(
    "rapsheet_redis_evicting", "1 while Redis may evict games.", multiprocess_mode="livemax"
)
DISK_USED = Gauge(
    "rapsheet_disk_used_ratio", "Of the embedded Redis's disk.", multiprocess_mode="livemax"
)
REDIS_MEMORY = Gauge(
    "rapsheet_redis_memory_ratio", "The fullest node's share.", multiprocess_mode="livemax"
)
FORGOTTEN_GUESTS = Counter("rapsheet_forgotten_guests", "Expired guests who had never played.")
ARCHIVED_GAMES = Counter("rapsheet_archived_games", "Games moved from Redis to the archive.")
ARCHIVE_WRITTEN_BYTES = Counter("rapsheet_archive_written_bytes", "Bytes written to the archive.")
ARCHIVE_FAILURES = Counter("rapsheet_archive_failures", "Failures to archive a game or a feed.")
ARCHIVE_DAMAGED_READS = Counter("rapsheet_archive_damaged_reads", "Missing or changed objects met.")
ARCHIVE_UNAVAILABLE = Gauge(
    "rapsheet_archive_unavailable", "1 while the archive is away.", multiprocess_mode="livemax"
)
ARCHIVE_LAG = Gauge(
    "rapsheet_archive_lag_seconds", "How overdue the next game is.", multiprocess_mode="livemax"
)
LEDGER_ENTRIES = Gauge(
    "rapsheet_ledger_entries", "The newest checkpoint's size.", multiprocess_mode="livemostrecent"
)
LEDGER_LAG_COMMITS = Gauge(
    "rapsheet_ledger_lag_commits",
    "Commits that the sequencer has yet to read.",
    multiprocess_mode="livemax",
)
LEDGER_HALTED = Gauge(
    "rapsheet_ledger_halted", "1 while no checkpoint can be signed.", multiprocess_mode="livemax"
)
LEDGER_NOT_KEPT = Gauge(
    "rapsheet_ledger_not_kept",
    "1 while the data directory refuses checkpoints.",
    multiprocess_mode="livemax",
)
LEDGER_FAILURES = Counter("rapsheet_ledger_failures", "Failures to enter games in the ledger.")
SEEKERS = Gauge("rapsheet_seekers", "Open FindGame streams.", multiprocess_mode="livesum")
MATCHES = Counter("rapsheet_matches", "Tables that quick match has filled.")


def _projection_gauge(name: str, meaning: str) -> Gauge:
    return Gauge(
        f"rapsheet_projection_{name}", meaning, ["projection"], multiprocess_mode="livemax"
    )


PROJECTION_LAG_COMMITS = _projection_gauge("lag_commits", "Commits that a model has yet to apply.")
PROJECTION_LAG_SECONDS = _projection_gauge("lag_seconds", "The age of the oldest such commit.")
PROJECTION_HALTED = _projection_gauge("halted", "1 while a model or its rebuild is halted.")


def serve_archiver_metrics(host: str, port: int) -> int:
    """Serves them from a thread, and returns the port.

    The rest are left out: nothing here sets them, so they would say that Redis is down.
    """
    registry = CollectorRegistry()
    counters = ARCHIVED_GAMES, ARCHIVE_WRITTEN_BYTES, ARCHIVE_FAILURES, ARCHIVE_DAMAGED_READS
    for each in (BUILD, ARCHIVE_UNAVAILABLE, ARCHIVE_LAG, *counters):
        registry.register(each)
    server, _ = start_http_server(port, host, registry)
    return server.server_port


def render_metrics() -> bytes:
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
