"""Verifies exported games from files. See docs/audit.md."""

from rapsheet.client.audit.files import read_receipt, verify_file

__all__ = ["read_receipt", "verify_file"]
