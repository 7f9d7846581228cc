"""Turns tables and events into API messages and sentences."""
