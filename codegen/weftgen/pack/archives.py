"""A package as one file. The same package gives the same bytes."""

import gzip
import io
import tarfile
import zipfile

from .game import Files

DATE = (2000, 1, 1, 0, 0, 0)
DATE_IN_SECONDS = 946684800


def mode_of(data: bytes) -> int:
    return 0o755 if data.startswith((b"\x7fELF", b"MZ")) else 0o644


def tar_gz(files: Files, folder: str) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", encoding="utf-8") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(f"{folder}/{name}")
            entry.size, entry.mode, entry.mtime = len(data), mode_of(data), DATE_IN_SECONDS
            archive.addfile(entry, io.BytesIO(data))
    return gzip.compress(buffer.getvalue(), mtime=0)


def zip_file(files: Files) -> bytes:
    """With no folder around them: itch.io looks for index.html at the top."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, DATE)
            entry.external_attr = (0o100000 | mode_of(data)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
