"""Exports as files: reading them, and putting what they show into words."""

from rapsheet.client.audit.files import verify_file

__all__ = ["verify_file"]
