"""Reading and writing saves, without ever losing what a file held."""

from __future__ import annotations

import contextlib
import itertools
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from .. import LoadError, Record, loads
from .._model.limits import MAX_RECORD
from ._terminal import warn

if sys.platform != "win32":
    import fcntl


def read_save(path: Path) -> bytes:
    """Just enough of the file for `loads` to accept it or to find it too large."""
    with path.open("rb") as file:
        return file.read(MAX_RECORD + 1)


class SaveFile:
    """A file that one program writes again and again."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path = path
        #: What this program last saw in the file; None if there was no file.
        self._content = content

    def write(self, text: str) -> None:
        """If anyone else has changed the file meanwhile, go on in a new one beside it."""
        with _reported(self.path):
            while not _replace(self.path, text.encode(), expected=self._content):
                taken, self.path, self._content = self.path, _free_name(self.path), None
                warn(f"Something else has changed {taken}, so this game is saved in {self.path}.")
        self._content = text.encode()


def check_record_path(path: Path) -> bytes | None:
    """What the file holds now. Only an earlier record may give way to a new one."""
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
    """Write the file, unless it holds something unexpected. After a crash it is old or new."""
    mode = _mode(path)
    if mode is not None and not stat.S_ISREG(mode):  # a pipe or a device is written to
        path.write_bytes(data)
        return True
    if mode is not None:
        os.close(os.open(path, os.O_WRONLY))  # a read-only file is refused here
    path = Path(os.path.realpath(path))
    with _draft_for(path) as draft:
        if _content(path) not in (expected, None, b""):
            return False
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:  # a new file stays private, since a save holds every secret
            draft.chmod(stat.S_IMODE(mode))
        os.replace(draft, path)
    return True


@contextlib.contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    """A temporary file, held by one program at a time. Its name is fixed, so none pile up."""
    draft = path.with_name(f".{path.name[:100]}.uno-draft")
    with contextlib.ExitStack() as stack:
        while True:
            flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
            descriptor = os.open(draft, flags, 0o600)
            opened = os.fstat(descriptor)
            if sys.platform == "win32":  # it can't rename an open file, so there is no lock
                os.close(descriptor)
                break
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            if _is_still(draft, opened):  # or whoever had the lock has renamed it
                break
        try:
            yield draft
        finally:
            if _is_still(draft, opened):
                draft.unlink()


def _is_still(path: Path, opened: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), opened)
    except FileNotFoundError:
        return False
