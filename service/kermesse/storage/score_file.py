"""score.txt, the mirror of the main room. Nothing that somebody else wrote in it is ever lost."""

import errno
import hashlib
import logging
import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kermesse.errors import OperatorError
from kermesse.storage.copies import DAYS_KEPT
from kermesse.storage.database import Database
from kermesse.storage.folder import DataFolder, os_errors, write_atomically
from kermesse.storage.queries import board, exports, rooms
from kermesse.system.clock import file_stamp

_POLL_SECONDS = 0.25
# Writing takes longer on a larger board, and must not become the server's main work.
_PAUSE_SECONDS_PER_PLAYER = 0.00005
# A file mounted by itself, or one in a folder that is not ours to change.
_CANNOT_RENAME = {errno.EBUSY, errno.EXDEV, errno.EACCES, errno.EPERM, errno.EROFS}

_log = logging.getLogger(__name__)


class _HeldOpen(OperatorError):
    """Another program keeps the file to itself, as Excel does on Windows."""


class ScoreMirror:
    def __init__(self, folder: DataFolder, database: Database) -> None:
        self.path = folder.score_file
        self._folder = folder
        self._folder_id = folder.identity()
        self._database = database
        self._saved_marker: object = None
        self._pause_seconds = 0.0
        self._writes_in_place = False
        self._has_told_of_a_hold = False

    def is_foreign(self) -> bool:
        """Tell whether there is a file that is not this database's own last export."""
        with os_errors(f"cannot read {self.path}"):
            return self._is_foreign(self._digest_on_disk())

    def keep_copy(self) -> Path:
        with os_errors(f"cannot keep a copy of {self.path}"):
            data = self.path.read_bytes()
            ending = f"-{hashlib.sha256(data).hexdigest()[:16]}.txt"
            if kept_before := next(self._folder.private.glob(f"score-*{ending}"), None):
                kept_before.touch()
                return kept_before
            copy = self._folder.private / f"score-{file_stamp()}{ending}"
            write_atomically(copy, [data])
        _log.info(
            "%s is not our last export: a copy is kept for %d days: %s", self.path, DAYS_KEPT, copy
        )
        return copy

    def save(self, *, even_if_unchanged: bool = False) -> None:
        """Write the file, or warn that it is held open: the database has all that it lacks."""
        try:
            self._save(even_if_unchanged)
        except _HeldOpen as error:
            if not self._has_told_of_a_hold:
                _log.warning("%s. Until then it is not kept up to date, but nothing is lost", error)
            self._has_told_of_a_hold = True

    def _save(self, even_if_unchanged: bool = False) -> None:
        """Write the file. The lock keeps an older snapshot from replacing a newer."""
        with os_errors(f"cannot write {self.path}"), self._folder.lock:
            with self._database.read() as tx:
                # Half of a new season must not show. Its last step brings another save.
                if rooms.MAIN_ID in rooms.resetting(tx):
                    return
                chunks = list(board.score_lines(tx))
                players = board.wealth(tx, rooms.MAIN_ID).size()
            self._pause_seconds = max(2 * _POLL_SECONDS, players * _PAUSE_SECONDS_PER_PLAYER)
            digest, on_disk = _digest(chunks), self._digest_on_disk()
            if self._is_foreign(on_disk):
                self.keep_copy()
            elif digest == on_disk and not even_if_unchanged:
                return
            # Both digests count as ours meanwhile, so a crash in between does no harm.
            with self._database.write() as tx:
                exports.add(tx, self._folder_id, digest)
            self._write(chunks)
            with self._database.write() as tx:
                exports.keep_only(tx, self._folder_id, digest)

    def save_if_changed(self) -> float:
        """Save if the database has changed. Gives the seconds to wait before asking again."""
        marker = self._database.change_marker()
        if marker == self._saved_marker:
            return _POLL_SECONDS
        with os_errors(f"cannot write {self.path}"), self._folder.lock:
            # The pause counts from whoever wrote last, so more workers do not write more often.
            if 0 <= self._age_seconds() < self._pause_seconds:
                return _POLL_SECONDS
            self._save()
        self._saved_marker = marker
        return self._pause_seconds

    def _age_seconds(self) -> float:
        with suppress(FileNotFoundError):
            return time.time() - self.path.stat().st_mtime
        return math.inf

    def _is_foreign(self, digest: str | None) -> bool:
        with self._database.read() as tx:
            return digest is not None and digest not in exports.digests(tx, self._folder_id)

    def _digest_on_disk(self) -> str | None:
        with suppress(FileNotFoundError), _telling_holds(self.path), self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
        return None

    def _write(self, chunks: list[bytes]) -> None:
        target = self.path.resolve()
        # A crash may have left a draft, password hashes and all.
        for draft in target.parent.glob(".score.txt.draft-*"):
            draft.unlink(missing_ok=True)
        try:
            write_atomically(target, chunks)
        except OSError as error:
            if error.errno not in _CANNOT_RENAME or not target.exists():
                raise
            with _telling_holds(target):
                _write_in_place(target, b"".join(chunks))
            if not self._writes_in_place:
                _log.warning("%s is written in place, not atomically: %s", target, error.strerror)
            self._writes_in_place = True


@contextmanager
def _telling_holds(file: Path) -> Iterator[None]:
    """Take a refusal that the file's permissions do not explain for another program's doing."""
    try:
        yield
    except PermissionError:
        if not os.access(file, os.R_OK | os.W_OK):
            raise
        raise _HeldOpen(f"{file} is open in another program, such as Excel: close it") from None


def _write_in_place(target: Path, data: bytes) -> None:
    old = target.read_bytes()
    with suppress(PermissionError):
        target.chmod(0o600)
    try:
        with target.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        target.write_bytes(old)
        raise


def _digest(chunks: list[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()
