"""Where games, matches and tables are kept. `memory` and `redis` keep `repository`'s contract."""
