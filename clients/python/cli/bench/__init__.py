"""The load generator and measurements behind `rapsheet bench`."""
