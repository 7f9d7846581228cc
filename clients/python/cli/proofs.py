"""Fetches a game's ledger proof, checks it, and saves it beside the game's export."""

from hashlib import sha256
from pathlib import Path

from rapsheet.client import AsyncClient, Cheating, NotNow, ServerError
from rapsheet.client.audit.evidence import PROOF_SUFFIX, check_proof, proof_beside
from rapsheet.client.audit.files import read_lines
from rapsheet.client.audit.history import BAD_EXPORT
from rapsheet.client.cli.saving import DownloadCheck, save
from rapsheet.domain.audit import export
from rapsheet.domain.audit.seal import Seal
from rapsheet.domain.ledger.notes import BadNote, public_key_of
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import Unreadable


class ProofSaver:
    """A server that has no proof to give fails no export: `lacking` then says why."""

    def __init__(self, client: AsyncClient) -> None:
        self.lacking = ""
        self._client = client
        self._given_up = False

    async def save(self, game_id: str, path: Path) -> DownloadCheck:
        """`path` is the game's export. A false proof is kept under another name, as evidence."""
        if not path.is_file() or not (read := _read_ending(path)):
            return DownloadCheck()
        if self._given_up:
            return self._lacks(self.lacking)
        try:
            served = await self._client.get_game_proof(game_id)
        except (NotNow, ServerError) as refusal:
            # Each further game would wait as long, or be as unknown to an older server.
            self._given_up = refusal.reason in ("NOT_IN_LEDGER", "UNIMPLEMENTED")
            return self._lacks(refusal.message)
        seal, private = read
        try:
            key = public_key_of(served.verifier_key)
            check_proof(served.proof, seal, private, [key])
        except (Cheating, BadNote) as failure:
            mark = sha256(served.proof.encode()).hexdigest()[:12]
            save(served.proof, kept := path.with_name(f"{path.name}-failed-{mark}{PROOF_SUFFIX}"))
            return DownloadCheck(f"DOES NOT HOLD against the ledger: {failure}; kept as {kept}")
        if key != seal.public_key:
            return self._lacks("The seal key has changed since the export; export the game again.")
        save(served.proof, proof_beside(path))
        return DownloadCheck(note=f"Wrote its ledger proof to {proof_beside(path)}.")

    def _lacks(self, why: str) -> DownloadCheck:
        self.lacking = why
        return DownloadCheck(note=f"It has no ledger proof. {why}")


def _read_ending(path: Path) -> tuple[Seal, bool] | None:
    """An export's seal, and whether its game is private. None if the file is no whole export."""
    try:
        first, *_, last = list(read_lines(path))[1:]
        reader = ResultReader()
        reader.see(export.read_event(first).record)
        return export.read_seal(last), reader.created.private
    except (*BAD_EXPORT, Unreadable, ValueError):
        return None
