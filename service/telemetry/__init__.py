"""Logs, metrics, traces and the Redis health monitor."""
