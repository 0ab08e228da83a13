"""What a counter gives to a command, and what he is shown."""
