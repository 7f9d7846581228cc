"""A refused call is freed at once, or a flood would keep the garbage collector busy."""

import asyncio
import gc
from concurrent.futures import ProcessPoolExecutor

import grpc
import pytest

from rapsheet.domain.refusal import Refusal
from rapsheet.service.transport.grpc_server import GrpcServer
from tests.ops.embedded import embedded_replica
from tests.support.processes import fork_server


def flood(port):
    with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
        for _ in range(20):
            with pytest.raises(grpc.RpcError, match="game_id"):
                channel.unary_unary("/rapsheet.v1.GameService/ListEvents")(b"")


def refusals_left(url):
    async def serve():
        async with embedded_replica(url) as replica:
            server = GrpcServer(replica.gateway)
            await asyncio.to_thread(flood, await server.start("127.0.0.1:0"))
            await server.stop()

    gc.disable()
    asyncio.run(serve())
    return sum(isinstance(each, Refusal) for each in gc.get_objects())


def test_no_refusal_is_left_for_the_garbage_collector(start_redis):
    with ProcessPoolExecutor(1, fork_server()) as pool:
        assert pool.submit(refusals_left, start_redis().url).result() == 0
