"""The checks behind `rapsheet.conformance`."""
