"""Backups and restores, and what follows when Redis turns out to have lost writes."""
