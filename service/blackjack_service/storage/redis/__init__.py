"""The store on Redis or Valkey, 7 or later. Every write is one atomic command."""
