"""Open the data folder and its database, as the server and every command must before they work."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from kermesse.actions.context import InRoom, in_room
from kermesse.actions.house import House
from kermesse.actions.maintenance import score_files
from kermesse.actions.maintenance.upkeep import finish_seasons
from kermesse.errors import OperatorError
from kermesse.files.rules import load_rules
from kermesse.files.words import load_levels
from kermesse.settings import Settings
from kermesse.storage import copies
from kermesse.storage.database import Database
from kermesse.storage.folder import DataFolder, database_for, os_errors
from kermesse.storage.host_key import HostKey
from kermesse.storage.migrate import known_revision, migrate
from kermesse.storage.queries import exports
from kermesse.storage.score_file import ScoreMirror
from kermesse.storage.tidying import tidy
from kermesse.threads.chores import repeating

_HOUR_SECONDS = 3600


@dataclass(frozen=True)
class Store:
    database: Database
    house: House

    @contextmanager
    def changing(self, slug: str) -> Iterator[InRoom]:
        """Open a transaction with the room locked, which commits if the block ends well."""
        with self.database.write() as tx:
            yield in_room(tx, self.house, slug, lock=True)

    @contextmanager
    def reading(self, slug: str) -> Iterator[InRoom]:
        with self.database.read() as tx:
            yield in_room(tx, self.house, slug)


def load_house(settings: Settings) -> House:
    rules, levels = load_rules(settings.rules_file), load_levels(settings.words_file)
    return House(rules, levels)


@contextmanager
def open_store(settings: Settings, *, create: bool = True) -> Iterator[Store]:
    """Open the store for a command, and save score.txt if the block ends well.

    Without `create`, a folder with no data is taken for the wrong one, and left as it is.
    """
    folder = DataFolder(settings.data_dir)
    has_data = settings.database_url or folder.sqlite_file.exists() or folder.score_file.exists()
    if not (create or has_data or score_files.in_the_current_folder(settings)):
        raise OperatorError(f"there is no database at {folder.sqlite_file}: see KERMESSE_DATA_DIR")
    if is_stray_folder(settings, create=create):
        with closing(database_for(settings)) as database:
            migrate(database)
            finish_seasons(database)
            yield Store(database, _house_with_no_words(settings))
    else:
        with _open_with_mirror(settings, _house_with_no_words(settings)) as (store, mirror):
            yield store
            mirror.save()
            tidy(store.database)


@contextmanager
def open_store_to_serve(settings: Settings, house: House) -> Iterator[tuple[Database, ScoreMirror]]:
    """Open the store for a server, which has a key, and saves score.txt however it ends."""

    def remove_old_copies() -> float:
        copies.remove_expired(DataFolder(settings.data_dir))
        return _HOUR_SECONDS

    with _open_with_mirror(settings, house) as (store, mirror):
        HostKey(settings).make_if_missing()
        try:
            with repeating("The removal of old copies", remove_old_copies, _HOUR_SECONDS):
                yield store.database, mirror
        finally:
            mirror.save()


def is_stray_folder(settings: Settings, *, create: bool = True) -> bool:
    """Tell whether the folder is none of those that a PostgreSQL database keeps score.txt in.

    With `create`, a database that has none yet takes this one.
    """
    if not settings.database_url:
        return False
    known: set[str] = set()
    with closing(database_for(settings)) as database:
        if known_revision(database):
            with database.read() as tx:
                known = exports.folder_ids(tx)
    return not DataFolder(settings.data_dir).is_among(known) if known else not create


@contextmanager
def _open_with_mirror(settings: Settings, house: House) -> Iterator[tuple[Store, ScoreMirror]]:
    """Set the folder up, migrate, and import score.txt."""
    folder = DataFolder(settings.data_dir)
    folder.create()
    with closing(database_for(settings)) as database:
        with os_errors(f"cannot set up {folder.private}"), folder.lock:
            is_new = copies.migrate_with_a_copy(folder, database) is None
            finish_seasons(database)
            store, mirror = Store(database, house), ScoreMirror(folder, database)
            if mirror.is_foreign():
                score_files.import_mirror(database, house, mirror)
            elif is_new and (file := score_files.in_the_current_folder(settings)):
                score_files.start_from(database, house, file)
            # A file that cannot be written is better found out now than at shutdown.
            mirror.save(even_if_unchanged=True)
        yield store, mirror


def _house_with_no_words(settings: Settings) -> House:
    # No command deals a word.
    return House(load_rules(settings.rules_file), ())
