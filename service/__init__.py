"""The server: the Redis store, command handling, watchers, timers and front ends."""
