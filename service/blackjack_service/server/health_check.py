"""The container's health check, which exits with 0 if the server is healthy.

Its argument is the file in /proc that holds the container's command line. It runs every few
seconds, so it loads neither the app nor an HTTP library.
"""

import re
import sys
from http.client import HTTPConnection
from pathlib import Path

from blackjack_service.server.port import chosen_port


def main(command_file: Path) -> None:
    # NUL separates a command's words, but spaces do so within the script of `sh -c`.
    given = re.findall(rb"--port[=\0 ]+(\d+)", command_file.read_bytes())
    port = chosen_port(int(given[-1]) if given else None)
    connection = HTTPConnection("127.0.0.1", port)
    try:
        connection.request("GET", "/health")
        status = connection.getresponse().status
    except OSError as error:
        sys.exit(f"No reply on port {port}: {error}")
    if status != 200:
        sys.exit(f"/health on port {port} answered {status}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
