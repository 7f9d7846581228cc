"""Fetches a game's ledger proof, checks it, and saves it beside the game's export."""

from pathlib import Path

from rapsheet.client import AsyncClient, Cheating, Refusal, Unavailable
from rapsheet.client.audit.evidence import PROOF_SUFFIX, check_proof, proof_beside, read_proof
from rapsheet.client.audit.files import read_lines
from rapsheet.client.audit.history import BAD_EXPORT
from rapsheet.client.cli.saving import DownloadCheck, digest, kept_note, save
from rapsheet.domain.audit import export
from rapsheet.domain.audit.seal import Seal
from rapsheet.domain.ledger.notes import BadNote, InclusionProof, parse_proof, parse_verifier_key
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import Unreadable
from rapsheet.support.files import is_special
from rapsheet.support.terminal import FAILURE


class ProofSaver:
    """Saves proofs. If the server has none to give, the export still counts; `lacking` says why."""

    def __init__(self, client: AsyncClient) -> None:
        self.lacking = ""
        self._client = client
        self._given_up = False

    async def save(self, game_id: str, path: Path) -> DownloadCheck:
        """`path` is the game's export. A false proof is kept under another name, as evidence."""
        if self._given_up:
            return self._lacks(self.lacking)
        if is_special(path):
            return DownloadCheck()
        if not (read := _read_ending(path)):
            return DownloadCheck(f"{path} is no whole export; remove it", exit_code=FAILURE)
        try:
            served = await self._client.get_game_proof(game_id)
        except Refusal as refusal:
            # Each further game would wait just as long, so stop asking for proofs.
            self._given_up = isinstance(refusal, Unavailable) or refusal.reason == "NOT_IN_LEDGER"
            return self._lacks(refusal.message)
        seal, private = read
        try:
            key = parse_verifier_key(served.verifier_key)
            check_proof(proof := parse_proof(served.proof), seal, private, [key])
        except (Cheating, BadNote) as failure:
            mark = digest(served.proof.encode())
            save(served.proof, kept := path.with_name(f"{path.name}-failed-{mark}{PROOF_SUFFIX}"))
            return DownloadCheck(f"DOES NOT HOLD against the ledger: {failure}; kept as {kept}")
        if key.public_key != seal.public_key:
            return self._lacks("The seal key has changed since the export; export the game again.")
        try:
            supersedes = _is_later(proof, proof_beside(path))
            earlier = save(served.proof, proof_beside(path), supersedes=supersedes)
        except OSError as error:
            return self._lacks(f"Cannot write to {proof_beside(path)}: {error.strerror}.")
        note = f"Wrote its ledger proof to {proof_beside(path)}. {kept_note(earlier)}"
        return DownloadCheck(note=note.strip())

    def _lacks(self, why: str) -> DownloadCheck:
        self.lacking = why
        return DownloadCheck(note=f"It has no ledger proof. {why}")


def _is_later(proof: InclusionProof, path: Path) -> bool:
    """Whether the file has a proof of the same entry, under a smaller checkpoint of that origin."""
    try:
        index, _, old = read_proof(path)
    except BadNote:
        return False
    new = proof.checkpoint
    return (index, old.origin) == (proof.entry_index, new.origin) and old.size < new.size


def _read_ending(path: Path) -> tuple[Seal, bool] | None:
    """An export's seal, and whether its game is private. None if the file is no whole export."""
    try:
        first, *_, last = list(read_lines(path))[1:]
        reader = ResultReader()
        reader.see(export.read_event(first).record)
        return export.read_seal(last), reader.created.private
    except (*BAD_EXPORT, Unreadable, ValueError):
        return None
