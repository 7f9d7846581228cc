"""Exports, seals, and the checks that verify a game without its server."""
