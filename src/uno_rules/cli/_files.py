"""Reading and writing saves, without ever losing what a file held."""

import contextlib
import itertools
import os
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .. import LoadError, Record, loads
from .._model.limits import MAX_RECORD
from ._terminal import warn


def read_save(path: Path) -> bytes:
    """Read just enough of the file for `loads` to accept it or to find it too large."""
    with path.open("rb") as file:
        return file.read(MAX_RECORD + 1)


class SaveFile:
    """A file that one program writes again and again."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path = path
        #: This is what the program last saw in the file, or None if there was no file.
        self._content = content

    def write(self, text: str) -> None:
        """If anyone else has changed the file meanwhile, go on in a new one beside it."""
        with _reported(self.path):
            while not _replace(self.path, text.encode(), expected=self._content):
                taken, self.path, self._content = self.path, _free_name(self.path), None
                warn(f"Something else has changed {taken}, so this game is saved in {self.path}.")
        self._content = text.encode()


def check_record_path(path: Path) -> bytes | None:
    """Return what the file holds now. Raise `OSError` if that is anything but a record."""
    with _reported(path):
        content = _content(path)
    if content:
        try:
            loads(content, Record)
        except LoadError:
            cure = "Choose another name, or remove the file."
            raise OSError(f"{path} exists, and is not a record that can be read. {cure}") from None
    return content


def write_record(path: Path, text: str) -> None:
    earlier = check_record_path(path)
    if earlier and earlier != text.encode():
        kept = _free_name(path)
        with _reported(kept):
            _replace(kept, earlier, expected=None)
        warn(f"The record that was in {path} is now in {kept}.")
    SaveFile(path, earlier).write(text)


@contextlib.contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(f"{path} can't be written: {error.strerror}.") from error


def _mode(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def _content(path: Path) -> bytes | None:
    mode = _mode(path)
    return read_save(path) if mode is not None and stat.S_ISREG(mode) else None


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-{n}{path.suffix}") for n in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))


def _replace(path: Path, data: bytes, *, expected: bytes | None) -> bool:
    """Write the file in one step, or return False if it holds something unexpected."""
    mode = _mode(path)
    if mode is not None and not stat.S_ISREG(mode):  # A pipe or a device can't be replaced.
        path.write_bytes(data)
        return True
    if mode is not None:
        os.close(os.open(path, os.O_WRONLY))  # This fails if the file is read-only.
    path = Path(os.path.realpath(path))
    # Only its owner can read a temporary file. That suits a new save, which holds every secret.
    descriptor, draft = tempfile.mkstemp(prefix=".uno-", dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        if mode is not None:
            os.chmod(draft, stat.S_IMODE(mode))
        # The check comes after the slow work, so that it still holds when the file is replaced.
        if _content(path) not in (expected, None, b""):
            return False
        os.replace(draft, path)
        return True
    finally:
        Path(draft).unlink(missing_ok=True)
