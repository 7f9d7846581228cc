"""Which Redis a server accepts, and what it says of the others."""

import re
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from rapsheet.service.core.errors import StartupError
from rapsheet.service.redis.urls import parse_topology
from tests.ops.embedded import embedded_replica
from tests.support.certificates import write_certificate
from tests.support.commands import rapsheet, rapsheet_process
from tests.support.redis import free_port

PASSWORD = "correct-horse"


async def warnings_at_start(url, **named):
    with capture_logs() as logged:
        async with embedded_replica(url, **named):
            pass
    return [line["event"] for line in logged]


async def refusal_at_start(url, **named):
    with pytest.raises(StartupError) as caught:
        await warnings_at_start(url, **named)
    assert PASSWORD not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def start(start_redis, redis_program):
    return lambda *options, **named: start_redis(*options, program=redis_program, **named)


@pytest.mark.parametrize(("policy", "count"), [("noeviction", 0), ("volatile-lru", 1)])
async def test_a_policy_that_can_evict_leases_is_warned_of(start, policy, count):
    warnings = await warnings_at_start(start("--maxmemory-policy", policy).url)

    assert [f"maxmemory-policy {policy}" in each for each in warnings] == [True] * count


async def test_games_are_served_with_no_dangerous_command_allowed(start):
    redis = start()
    rights = ["on", f">{PASSWORD}", "~rapsheet:*", "&rapsheet:*", "+@all", "-@dangerous"]
    redis.client.execute_command("ACL", "SETUSER", "games", *rights)
    url = f"redis://games:{PASSWORD}@127.0.0.1:{redis.port}/3"

    assert "+config|get" in await refusal_at_start(url)
    async with embedded_replica(url, durability="unchecked") as replica:
        await replica.backend.monitor.check()
        assert replica.backend.monitor.redis_up
        assert await replica.can_play()
    assert list(redis.client.info("keyspace")) == ["db3"]


@pytest.mark.parametrize("policy", ["allkeys-lru", "allkeys-random"])
async def test_an_evicting_redis_is_refused_even_with_config_denied(start, policy):
    redis = start("--maxmemory-policy", policy, "--rename-command", "CONFIG", "")

    assert f"maxmemory-policy {policy}" in await refusal_at_start(redis.url, durability="unchecked")


def test_the_documented_acl_user_can_serve_back_up_and_restore(
    start, start_process, connect, tmp_path
):
    manual, redis = (Path(__file__).parents[2] / "docs" / "operations.md").read_text(), start()
    rights = re.search("An ACL user needs `(.*?)`", manual)[1].split()
    redis.client.execute_command("ACL", "SETUSER", "games", "on", f">{PASSWORD}", *rights)
    url = f"redis://games:{PASSWORD}@127.0.0.1:{redis.port}"
    connect(start_process("--redis", url)).start_game()

    rapsheet("backup", "-o", tmp_path / "site.backup", "--redis", url)
    restored = rapsheet("restore", tmp_path / "site.backup", "--redis", f"{url}/1")

    assert "1 unfinished and hold" in restored.stdout
    assert redis.client.acl_log() == []


async def test_a_first_start_without_the_replicas_to_wait_for_says_so(start):
    with pytest.raises(StartupError, match=r"0 of 1 replicas .* --wait-replicas"):
        async with embedded_replica(start().url, wait_replicas=1, redis_timeout=1):
            pass


async def test_another_partition_count_or_format_is_refused(start):
    redis = start()
    await warnings_at_start(redis.url, partitions=8)
    assert "Give --partitions 8" in await refusal_at_start(redis.url)
    assert await warnings_at_start(redis.url, redis_prefix="other") == []

    redis.client.hset("rapsheet:meta", "format", 2)
    assert "storage format 2" in await refusal_at_start(redis.url, partitions=8)
    redis.client.hset("rapsheet:meta", "format", 3)
    assert "storage format 3" in await refusal_at_start(redis.url, partitions=8)


async def test_a_read_only_replica_is_refused(start):
    primary, follower = start(), start()
    follower.follow(primary.port)

    assert "read" in await refusal_at_start(follower.url)


async def test_a_password_may_hold_any_character_and_a_wrong_one_is_named(start):
    redis = start()
    redis.client.config_set("requirepass", "p@ss/w:rd?,#")
    place = f"127.0.0.1:{redis.port}"

    assert await warnings_at_start(f"redis://:p%40ss%2Fw%3Ard%3F%2C%23@{place}") == []
    assert "password" in await refusal_at_start(f"redis://:{PASSWORD}@{place}")
    assert "uthenticat" in await refusal_at_start(f"redis://{place}")


async def test_tls_checks_the_certificate_of_redis_and_shows_ours(start, tmp_path):
    cert, key = write_certificate(tmp_path)
    redis = start(tls=(cert, key), password=PASSWORD)
    redis.client.config_set("tls-auth-clients", "yes")
    url = f"rediss://:{PASSWORD}@127.0.0.1:{redis.port}?ssl_certfile={cert}&ssl_keyfile={key}"

    async with embedded_replica(f"{url}&ssl_ca_certs={cert}") as replica:
        assert await replica.can_play()
    assert "certificate verify failed" in await refusal_at_start(url)
    assert "No such file" in await refusal_at_start(f"{url}&ssl_ca_certs={tmp_path}/absent")


@pytest.mark.parametrize("scheme", ["redis", "redis+cluster", "redis+sentinel"])
async def test_a_redis_that_is_not_there_is_named_without_its_password(scheme):
    name = "/games" if "sentinel" in scheme else ""
    url = f"{scheme}://:{PASSWORD}@127.0.0.1:{free_port()}{name}"

    assert (await refusal_at_start(url)).startswith("Cannot use Redis: ")


async def test_a_single_redis_is_no_cluster(start):
    url = f"redis+cluster://127.0.0.1:{start().port}"

    assert "cluster support disabled" in await refusal_at_start(url)


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:1",
        f"http://:{PASSWORD}@127.0.0.1:1",
        f"redis://:{PASSWORD}@127.0.0.1:port",
        f"redis://:{PASSWORD}@127.0.0.1:1/games",
        f"redis://:{PASSWORD}@127.0.0.1:1?protocol=3",
        f"redis://:{PASSWORD}@127.0.0.1:1?ssl_ca_certs=ca.pem",
        f"redis://:{PASSWORD}@127.0.0.1:1?connection_class=x",
        f"redis://:1?{PASSWORD}=x@127.0.0.1:1",
        f"rediss://:{PASSWORD}@127.0.0.1:1?ssl_cert_reqs=sometimes",
        f"redis+sentinel://:{PASSWORD}@127.0.0.1:1",
        f"redis+cluster://:{PASSWORD}@127.0.0.1:1/2",
        "unix://",
    ],
)
def test_a_malformed_url_is_refused_without_being_repeated(url):
    with pytest.raises(StartupError, match="--redis") as caught:
        parse_topology(url, 1)

    assert PASSWORD not in str(caught.value)


@pytest.mark.parametrize(
    "clean",
    [
        "redis://:pw@127.0.0.1:1/2",
        "rediss://127.0.0.1:1?ssl_cert_reqs=none",
        "redis+cluster://127.0.0.1:1,127.0.0.1:2",
        "rediss+cluster://127.0.0.1:1",
        "redis+sentinel://:pw@127.0.0.1:1,127.0.0.1:2/games/3",
        "rediss+sentinel://127.0.0.1:1/games",
        "unix:///run/valkey.sock",
    ],
)
def test_a_url_means_the_same_however_it_is_typed(clean):
    def meaning(url):
        topology = parse_topology(url, 1)
        connection = topology.connection(topology.primaries[0])
        login = connection.db, connection.password
        return type(topology), topology.primaries, type(connection), login

    spellings = [clean.replace("redis", name, 1) for name in ("valkey", "Valkey", "REDIS")]
    for typed in [*spellings, f" {clean}\r\n", f'"{clean}"', f" '{clean}' ", f"“{clean}”"]:
        assert meaning(typed) == meaning(clean)


def test_serve_says_why_it_cannot_start_and_shows_no_traceback(start_redis):
    redis = start_redis("--maxmemory-policy", "allkeys-lru")

    run = rapsheet_process(
        "serve", "--port", 0, "--http-port", 0, "--workers", 2, env={"RAPSHEET_REDIS": redis.url}
    )

    assert run.exit_code == 1
    assert "CONFIG SET maxmemory-policy noeviction" in run.stderr
    assert "Traceback" not in run.stderr


def test_an_operators_command_leaves_an_unused_redis_empty(start_redis):
    redis = start_redis()

    run = rapsheet("audit", "--redis", redis.url)

    assert run.exit_code != 0
    assert "No server has used this Redis" in run.stderr
    assert redis.client.dbsize() == 0
