"""Loading, changing and watching games."""
