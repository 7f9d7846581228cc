"""Analyses finished games for callers, in a process of its own."""
