"""`rapsheet webhooks`."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Annotated

import typer

from rapsheet.domain.names import GAME_LINK
from rapsheet.domain.refusal import quote
from rapsheet.service.backend import Backend
from rapsheet.service.commands import common
from rapsheet.service.core.errors import StartupError
from rapsheet.service.webhooks.queue import QueuedWebhook, WebhookQueue
from rapsheet.storage.v1.storage_pb2 import StoredWebhook
from rapsheet.support.terminal import USAGE_ERROR, fail, printable

OPTIONS = (*common.STORE_OPTIONS, "redis_timeout")

Ids = Annotated[list[str] | None, typer.Argument(help="Ids of failed webhooks, or of their games.")]
Action = Callable[[WebhookQueue, QueuedWebhook], Awaitable[bool]]


def register(app: typer.Typer) -> None:
    summary = "The webhooks that servers send."
    common.add_group(app, "webhooks", summary, status, failed, resend, discard)


@common.with_settings(OPTIONS)
async def status(backend: Backend, as_json: common.AsJson = False) -> None:
    """Show how far behind the webhooks are, and how many were given up on."""
    found = await backend.webhooks.status()
    last = found.last_failure
    if as_json:
        typer.echo(json.dumps(found._asdict() | {"last_failure": last and _as_json(last)}))
    elif not found.enabled:
        typer.echo("Webhooks are off: no server has run with --webhook-url.")
    else:
        typer.echo(f"lag           {found.lag_seconds:,.1f} s")
        typer.echo(f"unread        {found.lag_commits:,} commits")
        typer.echo(f"queued        {found.queued:,}")
        typer.echo(f"failed        {found.failed:,} kept, {found.dropped:,} dropped")
        typer.echo(f"last failure  {_line(last) if last else 'none'}")


@common.with_settings(OPTIONS)
async def failed(backend: Backend, as_json: common.AsJson = False) -> None:
    """List the webhooks that were given up on."""
    found = [each.webhook for queue in backend.webhooks.queues for each in await queue.failed()]
    webhooks = sorted(found, key=lambda webhook: webhook.failed_at)
    if as_json:
        typer.echo(json.dumps({"failed": list(map(_as_json, webhooks))}))
    else:
        typer.echo("\n".join(map(_line, webhooks)) or "No webhook has been given up on.")


@common.with_settings(OPTIONS)
async def resend(backend: Backend, ids: Ids = None) -> None:
    """Queue the webhooks that were given up on again: all, or those named. Servers send them."""
    count = await _for_each_failed(backend, ids, WebhookQueue.resend)
    typer.echo(f"Queued {_webhooks(count)} again.")


@common.with_settings(OPTIONS)
async def discard(
    backend: Backend,
    ids: Ids = None,
    everything: Annotated[bool, typer.Option("--all", help="Discard all of them.")] = False,
) -> None:
    """Delete webhooks that were given up on."""
    if bool(ids) == everything:
        fail("Give either ids or --all.", USAGE_ERROR)
    count = await _for_each_failed(backend, ids, WebhookQueue.discard)
    typer.echo(f"Discarded {_webhooks(count)}.")


async def _for_each_failed(backend: Backend, ids: list[str] | None, act: Action) -> int:
    """Returns how many it acted on. If an id matches none, it acts on none."""
    wanted = set(map(_clean_id, ids or ()))

    def names(each: QueuedWebhook) -> set[str]:
        return {each.webhook.id, each.webhook.game.id}

    async def act_in_order(queue: WebhookQueue, found: list[QueuedWebhook]) -> int:
        chosen = [each for each in found if not wanted or wanted & names(each)]
        chosen.sort(key=lambda each: (each.webhook.version, each.webhook.type))
        return sum([await act(queue, each) for each in chosen])

    found = [await queue.failed() for queue in backend.webhooks.queues]
    known = {name for some in found for each in some for name in names(each)}
    if unknown := sorted(wanted - known):
        message = f"No failed webhook, or game with one, has the id {quote(unknown[0])}."
        raise StartupError(message)
    return sum(await asyncio.gather(*map(act_in_order, backend.webhooks.queues, found)))


def _clean_id(typed: str) -> str:
    link = GAME_LINK.search(typed)
    return (link[1] if link else typed).strip().strip("\"'").lower()


def _as_json(webhook: StoredWebhook) -> dict[str, object]:
    return {
        "id": webhook.id,
        "type": webhook.type,
        "game_id": webhook.game.id,
        "attempts": webhook.attempts,
        "failed_at": _time(webhook.failed_at),
        "error": webhook.error,
    }


def _line(webhook: StoredWebhook) -> str:
    return printable(f"{_time(webhook.failed_at)}  {webhook.id}  {webhook.error}")


def _time(unix_millis: int) -> str:
    return f"{datetime.fromtimestamp(unix_millis // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _webhooks(count: int) -> str:
    return "1 webhook" if count == 1 else f"{count:,} webhooks"
