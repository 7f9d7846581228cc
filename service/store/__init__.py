"""All code that sends Redis commands."""
