"""What the service does, with no HTTP in it: load, advance, save, and make the reply."""
