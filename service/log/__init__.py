"""The source of truth: the event store, the feeds, their follower, and reads from the archive."""
