"""Tells luck from skill in a finished game of any type. `analyse.py` is the way in."""
