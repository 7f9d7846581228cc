"""Servers for one's own machine: `rapsheet dev`, and the one behind `LocalServer(seed=)`.

Their dice are predictable, so they listen on loopback only. `serve` imports nothing from here.
"""
