"""JSON as editors and shells save it."""

import json


def decode_json_text(raw: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        return raw.decode(json.detect_encoding(raw)).strip()
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not valid {error.encoding.upper()}") from None
