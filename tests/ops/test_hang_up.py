"""A caller goes away just as their call is refused."""

import asyncio
from unittest.mock import AsyncMock

import grpc
import pytest
from grpc._cython.cygrpc import ExecuteBatchError

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.transport.grpc_server import _abort


async def test_a_refusal_that_cannot_be_sent_counts_as_a_cancellation():
    # The race lies inside gRPC's core, where no test can force it.
    context = AsyncMock(grpc.aio.ServicerContext)
    context.abort.side_effect = ExecuteBatchError

    with pytest.raises(asyncio.CancelledError):
        await _abort(context, Unavailable("STORE_UNAVAILABLE", "Send it again."))
