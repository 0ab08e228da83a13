"""Where games, matches and tables are kept.

`store`, `repository` and `tables` define the interfaces. `memory` and `redis` implement them.
"""
