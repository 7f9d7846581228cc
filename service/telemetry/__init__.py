"""Logs, metrics and the Redis health monitor."""
