"""Moves finished games and old feed entries from Redis to the archive, and restores games."""
