"""Verifies exported games from files. See docs/auditing.md."""

from rapsheet.client.audit.files import read_receipt, read_receipts, verify_file

__all__ = ["read_receipt", "read_receipts", "verify_file"]
