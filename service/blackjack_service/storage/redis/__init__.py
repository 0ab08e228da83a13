"""The store on Redis or Valkey, 7 or later. Every save takes effect in one atomic command."""
