"""Tells the operator's backend of starts, turns and results, by signed HTTP requests."""
