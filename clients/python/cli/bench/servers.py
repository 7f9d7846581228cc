"""The servers that a benchmark loads."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

from rapsheet.client.local import LocalServer


def bench_server(
    workers: int = 1, *options: str, env: Mapping[str, str] | None = None
) -> LocalServer:
    """A server with default settings, except that one address may create all the guests."""
    return LocalServer("--workers", str(workers), "--guest-rate", "1000000", *options, env=env)


def redis_url(server: LocalServer) -> str:
    """Where another replica finds this server's embedded Redis."""
    return f"unix://{quote(str(server.data_dir.resolve() / 'redis.sock'))}"


@contextmanager
def bench_replicas(count: int, workers: int = 1) -> Iterator[list[LocalServer]]:
    """Servers on one Redis, which the first of them runs."""
    with ExitStack() as stack:
        first = stack.enter_context(bench_server(workers))
        others = [bench_server(workers, "--redis", redis_url(first)) for _ in range(count - 1)]
        yield [first, *map(stack.enter_context, others)]
