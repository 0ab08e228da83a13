"""Every state of a hand as arrays, derived by playing the core."""
