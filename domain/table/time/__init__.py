"""Clocks and timeouts."""
