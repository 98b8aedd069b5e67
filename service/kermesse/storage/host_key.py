"""The server's key: KERMESSE_HOST_KEY, or else the one that its first start made."""

import secrets
from contextlib import suppress

from kermesse.settings import Settings
from kermesse.storage.folder import DataFolder, os_errors, write_atomically


class HostKey:
    def __init__(self, settings: Settings) -> None:
        self._chosen = settings.host_key
        self._folder = DataFolder(settings.data_dir)
        self.file = self._folder.private / "host-key"

    def read(self) -> str | None:
        """Give the key in force. The file is read each time, so a new one holds at once."""
        if self._chosen is None:
            with suppress(OSError):
                return self.file.read_text("ascii", "replace").strip() or None
        return self._chosen

    def make_if_missing(self) -> None:
        with self._folder.lock:
            if self.read() is None:
                self._make()

    def renew(self) -> bool:
        """Replace the key that was made, if there is one. True if that is the one in force."""
        if not self.file.exists():
            return False
        self._make()
        return self._chosen is None

    def _make(self) -> None:
        with os_errors(f"cannot write {self.file}"), self._folder.lock:
            write_atomically(self.file, [f"{secrets.token_hex(32)}\n".encode()])
