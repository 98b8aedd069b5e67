"""The copies that Kermesse keeps of what it replaces. They hold people's data, so they expire."""

import logging
import shutil
import time
from pathlib import Path

from kermesse.errors import OperatorError
from kermesse.storage.backups import write_backup
from kermesse.storage.database import Database
from kermesse.storage.folder import DataFolder, os_errors
from kermesse.storage.migrate import known_revision, migrate, newest_revision
from kermesse.storage.sqlite import Sqlite
from kermesse.storage.tidying import compact
from kermesse.system.clock import file_stamp

DAYS_KEPT = 30

# The last is what a crash may leave of any file that was being written.
_PATTERNS = ("replaced-*", "score-*.txt", "before-upgrade-*.db", ".*.draft-*")

_log = logging.getLogger(__name__)


def remove_expired(folder: DataFolder) -> None:
    """Remove the old copies. Those of a version that kept them for good count from the upgrade."""
    first_run = folder.private / "copies-expire"
    with os_errors(f"cannot remove the old copies in {folder.private}"), folder.lock:
        copies = [copy for pattern in _PATTERNS for copy in folder.private.glob(pattern)]
        if not first_run.exists():
            first_run.touch()
            for copy in copies:
                _log.warning("%s will be removed in %d days: move it to keep it", copy, DAYS_KEPT)
        for copy in copies if _is_old(first_run) else ():
            if _is_old(copy):
                remove = shutil.rmtree if copy.is_dir() else Path.unlink
                remove(copy)
                _log.info("%s was kept for %d days, and is now removed", copy, DAYS_KEPT)


def migrate_with_a_copy(folder: DataFolder, database: Database) -> str | None:
    """Migrate the folder's database, and give its former revision. SQLite is backed up first."""
    if not folder.private.exists():
        # PostgreSQL's commands work from any folder, and leave it as it is.
        return migrate(database)
    with os_errors(f"cannot set up {folder.private}"), folder.lock:
        remove_expired(folder)
        if (revision := known_revision(database)) == newest_revision():
            return revision
        if revision and isinstance(database, Sqlite):
            if database.is_open_elsewhere():
                raise OperatorError(f"{database.path} is in use: stop the older Kermesse first")
            copy = folder.private / f"before-upgrade-{file_stamp()}.db"
            write_backup(database, copy)
            _log.warning(
                "Upgrading the database. A backup is kept for %d days: %s", DAYS_KEPT, copy
            )
            compact(database)
        return migrate(database)


def _is_old(path: Path) -> bool:
    return time.time() - path.lstat().st_mtime > DAYS_KEPT * 24 * 3600
