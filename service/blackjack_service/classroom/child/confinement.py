"""What a student's code may read outside its own folder."""

import sys
from os.path import commonpath, realpath

_SYSTEM_FILES = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom"),
    *("/usr/share/terminfo", "/usr/share/zoneinfo", "/nix/store"),
)


def readable_paths(private: list[str]) -> list[str]:
    """Python, its packages and the system's libraries, but no folder that holds a private path."""
    # Not a whole prefix, since a virtual environment may be the teacher's own folder.
    libraries = [f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)]
    python = (sys.executable, f"{sys.prefix}/pyvenv.cfg", *libraries, *sys.path)
    return [
        path
        for path in set(map(realpath, (*_SYSTEM_FILES, *python)))
        if not any(commonpath((path, hidden)) == path for hidden in private)
    ]
