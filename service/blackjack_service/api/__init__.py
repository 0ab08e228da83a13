"""HTTP, and nothing else. `routes` has a file for each resource."""
