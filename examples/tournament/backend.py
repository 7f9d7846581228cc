"""The site's HTTP server. It needs RAPSHEET_TOKEN, an admin's, and RAPSHEET_WEBHOOK_SECRET."""

import argparse
import asyncio
import contextlib
import logging
import os
import re
import sqlite3
from pathlib import Path

import jwt
import uvicorn
from accounts import Accounts
from cup import Cup
from standardwebhooks import Webhook, WebhookVerificationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rapsheet.client import AsyncClient, Refusal


def make_app(accounts: Accounts, cup: Cup, webhook: Webhook) -> Starlette:
    def caller(request: Request) -> str:
        try:
            token = request.headers.get("authorization", "").removeprefix("Bearer ")
            return accounts.holder_of(token)
        except jwt.PyJWTError:
            raise HTTPException(401, "Sign in first.") from None

    async def sign_in(request: Request) -> Response:
        try:
            form = await request.json()
            name, password = form["name"], form["password"]
            if not (re.fullmatch(r"\w{1,20}", name) and isinstance(password, str) and password):
                raise ValueError
        except (ValueError, KeyError, TypeError):
            raise HTTPException(400, "Give a name of up to 20 letters, and a password.") from None
        if not (token := accounts.sign_in(name, password)):
            raise HTTPException(401, "That name has another password.")
        return JSONResponse({"token": token})

    async def enter(request: Request) -> Response:
        if not cup.enter(caller(request)):
            raise HTTPException(409, "The cup is full.")
        return JSONResponse({"cup": cup.id})

    async def inbox(request: Request) -> Response:
        if not re.fullmatch("[0-9]{1,9}", after := request.query_params.get("after", "0")):
            raise HTTPException(400, "Give the number of a message as `after`.")
        return JSONResponse(cup.messages(caller(request), int(after)))

    async def results(_: Request) -> Response:
        return JSONResponse(cup.results())

    async def receive_webhook(request: Request) -> Response:
        try:
            event = webhook.verify(await request.body(), dict(request.headers))
        except (WebhookVerificationError, ValueError):
            raise HTTPException(401, "The signature does not hold.") from None
        cup.handle_webhook(request.headers["webhook-id"], event["type"], event["data"]["game"])
        return Response(status_code=204)  # only now that it is stored

    return Starlette(
        routes=[
            Route("/sign-in", sign_in, methods=["POST"]),
            Route("/enter", enter, methods=["POST"]),
            Route("/inbox", inbox),
            Route("/results", results),
            Route("/webhooks", receive_webhook, methods=["POST"]),
        ]
    )


async def keep_arranging(cup: Cup, admin: AsyncClient) -> None:
    """Works from the database alone, so no request waits for rapsheet and a crash loses nothing."""
    while True:
        try:
            await cup.arrange_due_matches(admin)
        except Refusal as refusal:
            logging.warning("A match cannot be arranged yet: %s", refusal.message)
        await asyncio.sleep(0.5)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="127.0.0.1:50051", help="several with commas between")
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--database", type=Path, default=Path("cup.sqlite"))
    parser.add_argument("--key", type=Path, default=Path("issuer.pem"))
    options = parser.parse_args()
    token, secret = map(os.environ.get, ("RAPSHEET_TOKEN", "RAPSHEET_WEBHOOK_SECRET"))
    if not (token and secret and options.key.is_file()):
        parser.error(f"set RAPSHEET_TOKEN and RAPSHEET_WEBHOOK_SECRET, and make {options.key}")

    database = sqlite3.connect(options.database)
    database.row_factory = sqlite3.Row
    cup = Cup(database)
    app = make_app(Accounts(database, options.key), cup, Webhook(secret))
    async with AsyncClient(options.server, token) as admin, asyncio.TaskGroup() as tasks:
        arranging = tasks.create_task(keep_arranging(cup, admin))
        await uvicorn.Server(uvicorn.Config(app, port=options.port)).serve()
        arranging.cancel()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main())
