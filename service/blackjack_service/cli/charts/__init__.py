"""Reading charts from files as people keep them."""
