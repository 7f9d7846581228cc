"""Stands in for a user's app: signs in at the site, and moves at random whenever it is told to."""

import argparse
import json
import random
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from rapsheet.client import Client, NotNow, Stale

PATIENCE = 120  # seconds


def call(url: str, token: str = "", body: dict[str, str] | None = None) -> Any:
    """Calls the site, and waits for it if it is away."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"authorization": f"Bearer {token}"})
    give_up = time.monotonic() + PATIENCE
    while time.monotonic() < give_up:
        try:
            with urlopen(request, timeout=10) as response:
                return json.load(response)
        except HTTPError as refusal:
            sys.exit(refusal.read().decode())
        except (OSError, HTTPException):
            time.sleep(0.5)
    sys.exit(f"{url} does not answer.")


def messages(site: str, token: str) -> Iterator[dict[str, Any]]:
    after = 0
    while True:
        for message in call(f"{site}/inbox?after={after}", token):
            after = message["number"]
            yield message
        time.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("password")
    parser.add_argument("--site", default="http://127.0.0.1:9000")
    parser.add_argument("--server", default="127.0.0.1:50051")
    options = parser.parse_args()

    account = {"name": options.name, "password": options.password}
    token = call(f"{options.site}/sign-in", body=account)["token"]
    call(f"{options.site}/enter", token, body={})
    with Client(options.server, token, patience=PATIENCE) as client:
        for message in messages(options.site, token):
            kind, game_id = message["kind"], message["game_id"]
            with suppress(NotNow, Stale):  # an old message: the game has moved on
                if kind == "join":
                    client.join_game(game_id)
                elif kind == "move":
                    game = client.get_game(game_id)
                    while game.legal_moves:
                        game = client.submit_move(game, random.choice(game.legal_moves))
                else:
                    print(f"{options.name}: {kind}", flush=True)
            if kind in ("out", "champion"):
                return


if __name__ == "__main__":
    main()
