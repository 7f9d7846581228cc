"""Decides whether a call may run: its lengths, its caller's rate, and what it costs."""
