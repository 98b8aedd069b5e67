"""Where a data folder's server can be reached from this machine, kept for as long as it runs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kermesse.storage.folder import DataFolder, os_errors, write_atomically


class ServedUrl:
    def __init__(self, data_dir: Path) -> None:
        self._file = DataFolder(data_dir).private / "url"

    def read(self) -> str | None:
        with suppress(OSError):
            return self._file.read_text("utf-8", "replace")
        return None

    @contextmanager
    def kept(self, url: str) -> Iterator[None]:
        with os_errors(f"cannot write {self._file}"):
            write_atomically(self._file, [url.encode()])
        try:
            yield
        finally:
            with suppress(OSError):
                self._file.unlink()
