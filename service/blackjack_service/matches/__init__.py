"""Many games advanced together, as arrays."""
