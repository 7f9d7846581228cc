"""The parts of `rapsheet dataset`, which turns exports into tables."""
