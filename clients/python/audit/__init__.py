"""Verifies exported games from files. See docs/audit.md."""

from rapsheet.client.audit.files import verify_file

__all__ = ["verify_file"]
