"""The outside auditor behind `rapsheet monitor`. It uses the public API alone."""
