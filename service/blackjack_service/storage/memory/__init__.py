"""The default store, which keeps Python objects in this process. Start reading at `repository`."""
