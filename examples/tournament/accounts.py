"""The site's own accounts, and the tokens that it signs for them."""

import hashlib
import hmac
import secrets
import sqlite3
import time
from pathlib import Path

import jwt
from cryptography.hazmat.primitives.serialization import load_pem_private_key

ISSUER, AUDIENCE = "https://cup.example", "rapsheet"
TOKEN_SECONDS = 12 * 3600


class Accounts:
    def __init__(self, database: sqlite3.Connection, key_file: Path) -> None:
        self._database = database
        self._key = load_pem_private_key(key_file.read_bytes(), password=None)
        database.execute("CREATE TABLE IF NOT EXISTS accounts (name PRIMARY KEY, salt, digest)")

    def sign_in(self, name: str, password: str) -> str | None:
        """Returns a token, or None for a wrong password. The first sign-in makes the account."""
        known = self._database.execute("SELECT * FROM accounts WHERE name = ?", [name]).fetchone()
        salt = known["salt"] if known else secrets.token_bytes(16)
        digest = hashlib.scrypt(password.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1)
        if not known:
            with self._database:
                self._database.execute(
                    "INSERT INTO accounts VALUES (?, ?, ?)", [name, salt, digest]
                )
        elif not hmac.compare_digest(digest, known["digest"]):
            return None
        now = int(time.time())
        claims = {"iss": ISSUER, "aud": AUDIENCE, "iat": now, "exp": now + TOKEN_SECONDS}
        return jwt.encode(claims | {"sub": name, "name": name}, self._key, "EdDSA")

    def holder_of(self, token: str) -> str:
        """Returns the name in one of our tokens. Raises `jwt.PyJWTError` for any other text."""
        key = self._key.public_key()
        return jwt.decode(token, key, ["EdDSA"], audience=AUDIENCE, issuer=ISSUER)["sub"]
