"""Logs as one JSON object a line.

The text of exceptions must be left out. Making a library's formatter do that would take as much
code as this formatter has.
"""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's text may quote an id, a seed or a password; its type and stack do not.
            frames = traceback.extract_tb(error.__traceback__)
            entry["error"] = type(error).__name__
            entry["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(entry)


def _is_not_a_warning(record: logging.LogRecord) -> bool:
    """uvicorn warns of each malformed request and each `Upgrade`, so anyone could flood the log."""
    return record.levelno != logging.WARNING


LOG_CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonFormatter}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "loggers": {"uvicorn.error": {"filters": [_is_not_a_warning]}},
    "root": {"handlers": ["stderr"], "level": "INFO"},
}
