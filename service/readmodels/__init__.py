"""Runs the projections, and reads the read models that they write."""
