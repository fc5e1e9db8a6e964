"""Tells whether a project file still holds what it held, by its content.

Its time would not do: a sync program changes that alone, and a USB stick keeps it to two seconds.
"""

import hashlib
import zipfile
from pathlib import Path

Fingerprint = str
NO_FILE: Fingerprint = "no file"
_NO_PROJECT: Fingerprint = "no project"


def fingerprint_of_archive(archive: zipfile.ZipFile) -> Fingerprint:
    """A zip file lists a checksum for each member, so even a large one need not be read."""
    members = [(member.filename, member.file_size, member.CRC) for member in archive.infolist()]
    return hashlib.sha256(ascii(members).encode()).hexdigest()


def fingerprint_of(path: Path) -> Fingerprint:
    """Raises OSError if the file is there but cannot be read."""
    try:
        with zipfile.ZipFile(path) as archive:
            return fingerprint_of_archive(archive)
    except FileNotFoundError:
        return NO_FILE
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return _NO_PROJECT
