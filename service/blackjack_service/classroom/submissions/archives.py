"""Reading an archive into memory. No path in it is ever written to disk."""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePosixPath
from typing import Literal

MAX_BYTES = 20 << 20
_MAX_NESTED_BYTES = 10 * MAX_BYTES
# Each member counts at least this much, so that the number of empty files is limited too.
_MIN_MEMBER_BYTES = 4096
_MAX_PATH_LENGTH = 1024

_ZIP_START = re.compile(rb"PK(\x03\x04|\x05\x06|\x07\x08)")
_TAR_START = re.compile(rb".{257}ustar[\0 ]|.{99}\0[ 0-7]{6}", re.S)  # POSIX or the older V7
# Imported when needed, since Python can be built without bz2 or lzma.
_COMPRESSION_MODULES = {
    re.compile(rb"\x1f\x8b"): "gzip",
    re.compile(rb"BZh[1-9]"): "bz2",
    re.compile(rb"\xfd7zXZ"): "lzma",
}
_ZIP_MODULES = {zipfile.ZIP_BZIP2: "bz2", zipfile.ZIP_LZMA: "lzma"}
_ZIP_ENCRYPTED_FLAG = 1

Member = bytes | Literal["folder", "link"]


class ArchiveError(Exception):
    """Its message is a sentence."""


def is_archive(start: bytes) -> bool:
    return any(magic.match(start) for magic in (_ZIP_START, _TAR_START, *_COMPRESSION_MODULES))


class ArchiveReader:
    """Reads one archive and those inside it, with a limit on each and on their sum."""

    def __init__(self) -> None:
        self._bytes_left = _MAX_NESTED_BYTES

    def read(self, name: str, content: bytes) -> dict[PurePosixPath, Member]:
        """Detects the format from the content: a student's .tar.gz is often a plain tar."""
        self._count(len(content))
        try:
            members = dict(self._members(name, content))
        except ArchiveError:
            raise
        except ImportError as error:
            module = str(error.name).lstrip("_")
            raise ArchiveError(f"This Python lacks {module}, which the archive needs.") from None
        except Exception:  # each decompressor has errors of its own
            raise ArchiveError("It is damaged, and cannot be read as an archive.") from None
        if any(len(path) > _MAX_PATH_LENGTH for path in members):
            raise ArchiveError(f"The archive has a path of over {_MAX_PATH_LENGTH:,} characters.")
        self._spend(len(members) * _MIN_MEMBER_BYTES)
        return {
            PurePosixPath(path.replace("\\", "/").lstrip("/")): member
            for path, member in members.items()
        }

    def _members(self, name: str, content: bytes) -> Iterator[tuple[str, Member]]:
        if _ZIP_START.match(content):
            return self._zip_members(content)
        for magic, module in _COMPRESSION_MODULES.items():
            if magic.match(content):
                content = import_module(module).open(io.BytesIO(content)).read(MAX_BYTES + 1)
                self._count(len(content))
                if not _TAR_START.match(content):  # one compressed file, such as lab06.py.gz
                    return iter([(PurePosixPath(name).stem, content)])
                break
        return self._tar_members(content)

    def _zip_members(self, content: bytes) -> Iterator[tuple[str, Member]]:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if any(member.flag_bits & _ZIP_ENCRYPTED_FLAG for member in members):
                raise ArchiveError("The archive is encrypted with a password.")
            self._count(sum(member.file_size for member in members))
            for member in members:
                if module := _ZIP_MODULES.get(member.compress_type):
                    import_module(module)  # zipfile's own error would look like damage
                if member.filename.endswith(("/", "\\")):
                    yield member.filename, "folder"
                else:
                    with archive.open(member) as file:
                        yield member.filename, file.read(member.file_size)

    def _tar_members(self, content: bytes) -> Iterator[tuple[str, Member]]:
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
            members = archive.getmembers()
            # tar stores a file that it is given twice as a hard link, even to its own name.
            regular = {member.name: member for member in members if member.isfile()}
            sources = [regular.get(m.linkname, m) if m.islnk() else m for m in members]
            self._count(sum(source.size for source in sources))  # a sparse file grows when read
            for member, source in zip(members, sources, strict=True):
                if source.isfile() and (file := archive.extractfile(source)):
                    yield member.name, file.read()
                else:
                    yield member.name, "folder" if member.isdir() else "link"

    def _count(self, size: int) -> None:
        self._spend(min(size, MAX_BYTES))
        if size > MAX_BYTES:
            raise ArchiveError(
                f"The archive unpacks to over {MAX_BYTES >> 20} MiB. "
                "Unpack it, and give the folder."
            )

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise ArchiveError(
                f"With the archives around it, it unpacks to over {_MAX_NESTED_BYTES >> 20} MiB."
            )
