"""The score files that start-up reads: the data folder's own, and the current folder's."""

import logging
from contextlib import closing
from pathlib import Path

from kermesse.actions.hosting.imports import ImportReport, import_lines, unknown_among
from kermesse.actions.house import House
from kermesse.errors import OperatorError
from kermesse.files.scores import ScoreFile, parse_scores
from kermesse.files.text import read_file, summarise
from kermesse.settings import Settings
from kermesse.storage.database import Database
from kermesse.storage.folder import DataFolder, database_for
from kermesse.storage.queries.rooms import MAIN, MAIN_ID
from kermesse.storage.score_file import ScoreMirror
from kermesse.system.program import command_line

_NAMES_IN_A_WARNING = 5

_log = logging.getLogger(__name__)


def in_the_current_folder(settings: Settings) -> Path | None:
    """Give the score.txt that a new data folder starts from. One that was chosen starts empty."""
    file = DataFolder(Path.cwd()).score_file
    is_elsewhere = "data_dir" not in settings.model_fields_set and settings.data_dir != file.parent
    return file if is_elsewhere and file.is_file() else None


def start_from(database: Database, house: House, file: Path) -> None:
    """Import a file into a new database. It may be another program's, so it stops nothing."""
    try:
        _import(database, house, file, read_file(file, parse_scores))
    except OperatorError as error:
        _log.warning("Nothing is imported from %s", error)


def import_mirror(database: Database, house: House, mirror: ScoreMirror) -> None:
    """Import what somebody else wrote in the data folder's own score.txt, and keep a copy."""
    scores = read_file(mirror.path, parse_scores)
    copy = mirror.keep_copy()
    if differing := _import(database, house, mirror.path, scores).differing:
        _log.warning(
            "%s has other amounts than the database for %s. The database wins; "
            "to apply the file instead, run: %s",
            mirror.path,
            some_names(differing),
            command_line("import-scores", str(copy), "--overwrite"),
        )


def warn_of_unknown_names(settings: Settings) -> None:
    """Say in one line if the current folder's score.txt has players whom the database lacks."""
    if (file := in_the_current_folder(settings)) is None:
        return
    try:
        names = [line.name for line in read_file(file, parse_scores).lines]
    except OperatorError:
        return
    with closing(database_for(settings)) as database, database.read() as tx:
        unknown = unknown_among(tx, MAIN_ID, names)
    if unknown:
        importing = command_line("import-scores", str(file))
        _log.warning("%s is not in use. To add %s, run: %s", file, some_names(unknown), importing)


def some_names(names: list[str]) -> str:
    others = len(names) - _NAMES_IN_A_WARNING
    return ", ".join(names[:_NAMES_IN_A_WARNING]) + (f" and {others} more" if others > 0 else "")


def _import(database: Database, house: House, file: Path, scores: ScoreFile) -> ImportReport:
    for note in summarise(scores.notes):
        _log.log(logging.WARNING if note.is_fault else logging.INFO, "%s, %s", file, note)
    report = import_lines(database, house, MAIN, scores.lines, overwrite=False)
    _log.info("Players imported from %s: %d", file, report.imported)
    if report.deleted:
        _log.info("Deleted or renamed earlier, and so not imported: %s", some_names(report.deleted))
    return report
