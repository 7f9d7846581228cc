"""Formats a verdict as text and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rapsheet.domain.audit.seal import Seal, key_id
from rapsheet.domain.audit.verify import Receipt, Status, Verdict
from rapsheet.domain.ledger.notes import parse_checkpoint


def summary(verdict: Verdict) -> str:
    if verdict.failure:
        return f"DOES NOT HOLD: {verdict.failure.headline}"
    if verdict.status is Status.UNREADABLE or verdict.header is None:
        return f"cannot be verified: {verdict.reason}"
    game = f"{verdict.header.game_type} game {verdict.header.game_id}"
    if verdict.status is Status.HOLDS:
        return f"holds: {game}, finished"
    return f"holds so far: {game}, unfinished"


def details(
    verdict: Verdict, trusted: bool, receipts: Sequence[Receipt | Seal] = ()
) -> Iterator[str]:
    if verdict.failure:
        yield f"  expected  {verdict.failure.expected}"
        yield f"  found     {verdict.failure.found}"
    if verdict.failure or verdict.seal is None:
        return
    finished = verdict.status is Status.HOLDS
    yield f"  chain     {verdict.version} events, head {verdict.head_hash.hex()}"
    yield f"  draws     {verdict.draws} public, each as committed" + (
        "; all draws follow from the seed" if finished else "; the seed is still hidden"
    )
    if verdict.started_at_once:
        yield (
            "  seeds     no client seeds: the game was arranged to start at once,"
            " so the server alone fixed the draws"
        )
    if verdict.rules_checked_to == verdict.version:
        yield "  rules     every event follows them"
    else:
        yield (
            f"  rules     followed up to event {verdict.rules_checked_to}; NOT CHECKED after that,"
            " as the game rests on secrets until it ends"
        )
    yield f"  seal      signed by key {key_id(verdict.seal.public_key)}" + (
        ", which you trust" if trusted else "; origin unchecked without --public-key"
    )
    if receipts:
        yield f"  receipts  {len(receipts)} given, and found in this history"
    for signed in [each for each in receipts if isinstance(each, Seal)]:
        yield f"  receipt   for event {signed.version}, signed by key {key_id(signed.public_key)}"
    if verdict.checkpoint:
        origin, size, *_ = parse_checkpoint(verdict.checkpoint)
        yield f"  ledger    entry {verdict.ledger_index} of {size} in {origin}, as signed"
    elif finished:
        yield "  ledger    not checked: there is no proof beside this file"


def as_json(verdict: Verdict, trusted: bool) -> dict[str, object]:
    header, seal, failure = verdict.header, verdict.seal, verdict.failure
    return {
        "status": verdict.status.value,
        "game_id": header and header.game_id,
        "game_type": header and header.game_type,
        "version": verdict.version,
        "head_hash": verdict.head_hash.hex(),
        "public_draws": verdict.draws,
        "started_at_once": verdict.started_at_once,
        "rules_checked_to": verdict.rules_checked_to,
        "key_id": seal and key_id(seal.public_key),
        "origin_checked": trusted and seal is not None and failure is None,
        "ledger_index": verdict.ledger_index,
        "checkpoint": verdict.checkpoint or None,
        "failure": failure and failure.as_json(),
        "reason": verdict.reason or None,
    }


def totals(statuses: Counter[Status], trusted: bool, unproved: int) -> str:
    counts = (
        f"{statuses.total()} files: {statuses[Status.HOLDS]} hold,"
        f" {statuses[Status.UNFINISHED]} hold so far, {statuses[Status.FAILS]} do not hold,"
        f" {statuses[Status.UNREADABLE]} cannot be verified."
    )
    if unproved:
        counts += f" {unproved} of those that hold have no ledger proof."
    return counts if trusted else f"{counts} Their origin is unchecked without --public-key."
