"""The header line that every record has before its body.

blackjack/<format> <CRC-32 of the body> <tokens of its latest writes, newest first> <owner>

The owner is a digest of the address that made the item. A record may have none.
"""

import hashlib
import re
import secrets
import zlib
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from blackjack_service.storage.repository import DamagedRecordError, NewerRecordError

T = TypeVar("T")

FORMAT = 5
TOKENS_KEPT = 128  # more than any game has moves
LONGEST_HEADER = 64 + 12 * TOKENS_KEPT

_FORMAT = re.compile(rb"blackjack/(\d{1,9}) ")
_HEADER = re.compile(rb"blackjack/([1-9]\d{0,8}) ([0-9a-f]{8}) ([\w,-]+)(?: (\w+))?\n")


class Kind(NamedTuple, Generic[T]):
    name: str
    write: Callable[[T], bytes]
    read: Callable[[bytes, int], T]  # a body, and its format
    tokens_kept: int = TOKENS_KEPT


class Stamp(NamedTuple):
    """The part of a record's header that compare-and-set uses, and the record's owner."""

    tokens: tuple[bytes, ...] = ()  # random, one for each of the latest writes, newest first
    owner: bytes = b""

    def next(self) -> "Stamp":
        token = secrets.token_urlsafe(8).encode()  # 11 characters
        return Stamp((token, *self.tokens), self.owner)


def first_stamp(address: str) -> Stamp:
    return Stamp(owner=hashlib.sha256(address.encode()).hexdigest()[:16].encode()).next()


def wrap(kind: Kind[T], item: T, stamp: Stamp) -> bytes:
    body, tokens = kind.write(item), b",".join(stamp.tokens[: kind.tokens_kept])
    header = b"blackjack/%d %08x %s %s" % (FORMAT, zlib.crc32(body), tokens, stamp.owner)
    return b"%s\n%s" % (header.rstrip(), body)


def unwrap(kind: Kind[T], record: bytes) -> tuple[T, Stamp]:
    header = _header_of(record)
    if int(header[2], 16) != zlib.crc32(memoryview(record)[header.end() :]):
        raise DamagedRecordError
    return peek(kind.read, record), Stamp(tuple(header[3].split(b",")), header[4] or b"")


def peek(read: Callable[[bytes, int], T], start: bytes) -> T:
    """Read from the first bytes of a record. The checksum needs every byte, so is not checked."""
    header = _header_of(start)
    try:
        return read(start[header.end() :], int(header[1]))
    except (ValueError, TypeError, LookupError, EOFError) as error:
        raise DamagedRecordError from error


def _header_of(record: bytes) -> re.Match[bytes]:
    if (marked := _FORMAT.match(record)) and int(marked[1]) > FORMAT:
        raise NewerRecordError
    if header := _HEADER.match(record):
        return header
    raise DamagedRecordError
