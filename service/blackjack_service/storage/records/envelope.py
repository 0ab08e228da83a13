"""What every record has in common: a header line before its body.

blackjack/<format> <CRC-32 of the body> <tokens of its latest writes, newest first>
"""

import re
import secrets
import zlib
from collections.abc import Callable
from typing import TypeVar

from blackjack_service.storage.repository import DamagedRecordError, NewerRecordError

T = TypeVar("T")

FORMAT = 1
TOKENS_KEPT = 128  # more than any game has moves
LONGEST_HEADER = 64 + 12 * TOKENS_KEPT

_FORMAT = re.compile(rb"blackjack/(\d{1,9}) ")
_HEADER = re.compile(rb"blackjack/\d+ ([0-9a-f]{8}) ([\w,-]+)\n")


def new_token() -> bytes:
    return secrets.token_urlsafe(8).encode()  # 11 characters


def wrap(body: bytes, tokens: list[bytes]) -> bytes:
    header = b"blackjack/%d %08x %s\n" % (FORMAT, zlib.crc32(body), b",".join(tokens[:TOKENS_KEPT]))
    return header + body


def unwrap(record: bytes, read: Callable[[bytes], T]) -> tuple[T, list[bytes]]:
    if (marked := _FORMAT.match(record)) and int(marked[1]) > FORMAT:
        raise NewerRecordError
    header = _HEADER.match(record)
    if not header or int(header[1], 16) != zlib.crc32(body := record[header.end() :]):
        raise DamagedRecordError
    try:
        return read(body), header[2].split(b",")
    except (ValueError, TypeError, LookupError, EOFError) as error:
        raise DamagedRecordError from error
