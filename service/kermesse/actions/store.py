"""Open the data folder and its database, as the server and every command must before they work."""

import logging
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from kermesse.actions.context import InRoom, in_room
from kermesse.actions.house import House
from kermesse.actions.imports import import_lines
from kermesse.actions.upkeep import carry_on, finish_seasons, purge
from kermesse.errors import OperatorError
from kermesse.files.rules import load_rules
from kermesse.files.scores import parse_scores
from kermesse.files.text import read_bytes, summarise
from kermesse.files.words import load_levels
from kermesse.settings import Settings
from kermesse.storage.database import Database
from kermesse.storage.folder import DataFolder, database_for, os_errors
from kermesse.storage.migrate import migrate
from kermesse.storage.queries.rooms import MAIN
from kermesse.storage.score_file import ScoreMirror
from kermesse.workers import repeating

_NAMES_IN_A_WARNING = 5

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Store:
    database: Database
    mirror: ScoreMirror
    house: House

    @contextmanager
    def changing(self, slug: str) -> Iterator[InRoom]:
        """A transaction with the room locked, which commits if the block ends well."""
        with self.database.write() as tx:
            yield in_room(tx, self.house, slug, lock=True)

    @contextmanager
    def reading(self, slug: str) -> Iterator[InRoom]:
        with self.database.read() as tx:
            yield in_room(tx, self.house, slug)


def load_house(settings: Settings) -> House:
    rules, levels = load_rules(settings.rules_file), load_levels(settings.words_file)
    return House(rules, levels, settings.claim_imported)


@contextmanager
def open_store(settings: Settings, *, create: bool = True) -> Iterator[Store]:
    """Migrate, and import score.txt. It is saved again if the block ends well.

    Without `create`, a folder with no data is taken for the wrong one, and left as it is.
    """
    folder = DataFolder(settings.data_dir)
    has_data = settings.database_url or folder.sqlite_file.exists() or folder.score_file.exists()
    if not (create or has_data):
        raise OperatorError(f"there is no database at {folder.sqlite_file}: see KERMESSE_DATA_DIR")
    # No command deals a word, and a server has read its list, and told of its faults, already.
    house = House(load_rules(settings.rules_file), (), settings.claim_imported)
    folder.create()
    with closing(database_for(settings)) as database:
        with os_errors(f"cannot set up {folder.private}"), folder.lock:
            migrate(database)
            finish_seasons(database)
            mirror = ScoreMirror(folder, database)
            store = Store(database, mirror, house)
            if mirror.is_foreign():
                _import_score_file(store)
            # A file that cannot be written is better found out now than at shutdown.
            mirror.save(even_if_unchanged=True)
        yield store
        mirror.save()


@contextmanager
def tended_store(settings: Settings) -> Iterator[Store]:
    """For as long as people play: keeps score.txt up to date, and does the upkeep."""
    with (
        open_store(settings) as store,
        repeating("Saving score.txt", store.mirror.save_if_changed, retry_seconds=1),
        repeating("The purge", lambda: purge(store.database), retry_seconds=60),
        repeating("The upkeep", lambda: carry_on(store.database), retry_seconds=1),
    ):
        yield store


def some_names(names: list[str]) -> str:
    others = len(names) - _NAMES_IN_A_WARNING
    return ", ".join(names[:_NAMES_IN_A_WARNING]) + (f" and {others} more" if others > 0 else "")


def _import_score_file(store: Store) -> None:
    mirror = store.mirror
    scores = parse_scores(read_bytes(mirror.path), str(mirror.path))
    copy = mirror.keep_copy()
    for note in summarise(scores.notes):
        _log.log(logging.WARNING if note.is_fault else logging.INFO, "%s, %s", mirror.path, note)
    report = import_lines(store.database, store.house, MAIN, scores.lines, overwrite=False)
    _log.info("Players imported from %s: %d", mirror.path, report.imported)
    if report.deleted:
        _log.info("Deleted or renamed earlier, and so not imported: %s", some_names(report.deleted))
    if report.differing:
        _log.warning(
            "%s has other amounts than the database for %s. The database wins; "
            "to apply the file instead, run: kermesse import-scores %s --overwrite",
            mirror.path,
            some_names(report.differing),
            shlex.quote(str(copy)),
        )
