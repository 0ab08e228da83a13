"""The default store: the objects themselves, in this process. Start at `repository`."""
