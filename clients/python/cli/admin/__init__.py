"""The parts of `rapsheet admin`."""
