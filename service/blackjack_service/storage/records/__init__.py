"""Stored items as bytes: an `envelope` around a body, of which each kind has a file.

Released formats must stay readable: a change gets the next number, a migration, and fixtures under
tests/storage/records.
"""
