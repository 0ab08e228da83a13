"""Heavy work, off the event loop: processes, queues and caches."""
