"""Clocks, timeouts and takebacks."""
