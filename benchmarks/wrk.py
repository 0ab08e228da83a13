"""Load from wrk, on loopback."""

import re
import subprocess
from pathlib import Path

# The limiter and the store's bound do their work, but never refuse.
ROOMY = {"rate_limit": "10000000/second", "max_games": 10_000_000}


def wrk(url: str, script: str, *arguments: str, seconds: int = 2) -> float:
    """Requests a second. Any refusal is an error."""
    path = Path(__file__).parent / "wrk_scripts" / f"{script}.lua"
    command = ["wrk", "-t1", "-c32", f"-d{seconds}s", "-s", str(path), url, "--", *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def number(pattern: str) -> float:
        return float(found[1]) if (found := re.search(pattern, report)) else 0

    refused = number(r"Non-2xx or 3xx responses: (\d+)")
    if "Socket errors" in report or refused:
        raise RuntimeError(f"wrk met errors:\n{report}")
    return number(r"Requests/sec:\s+([\d.]+)")
