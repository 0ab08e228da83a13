"""Where games and matches are kept: `repository` is the contract, `memory` and `redis` keep it."""
