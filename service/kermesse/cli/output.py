"""Where a command's table goes: to standard output, or to the file of `--output`."""

import codecs
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import click

from kermesse.errors import OperatorError
from kermesse.files.text import read_file, unusable
from kermesse.storage.folder import os_errors, write_atomically

_open_privately = partial(os.open, mode=0o600)


def replace(file: Path | None, data: bytes, *, if_it_starts_with: bytes) -> None:
    """Write a file for its owner alone. One that exists must be empty, or of the same kind."""
    if file is None:
        _write_out(data)
        return
    with os_errors(f"cannot write {file}"):
        if file.exists() and not file.is_file():
            # A pipe or a device, such as /dev/stdout.
            file.write_bytes(data)
            return
        with suppress(FileNotFoundError), file.open("rb") as earlier:
            if earlier.read(len(if_it_starts_with)) not in (b"", if_it_starts_with):
                raise unusable(file, "it is not an export, so it is left alone; name another file")
        write_atomically(file.resolve(), [data])


@contextmanager
def appending(file: Path | None) -> Iterator[Callable[[bytes], None]]:
    """Give a function that adds lines of UTF-8. Once it returns, they have left this process."""
    if file is None:
        # Without the mark, Excel reads UTF-8 as Windows-1252. A program in a pipe wants none.
        _write_out(codecs.BOM_UTF8 if _is_out_an_empty_file() else b"")
        yield _write_out
        return
    earlier = read_file(file, bytes) if file.is_file() else b""
    if earlier.decode(errors="ignore").encode() != earlier or b"\0" in earlier:
        raise unusable(file, "lines can only be added to UTF-8 text; name another file")

    def append(data: bytes) -> None:
        with os_errors(f"cannot write {file}"), open(file, "ab", opener=_open_privately) as output:
            output.write(data)
            output.flush()
            os.fsync(output.fileno())

    if not earlier.endswith(b"\n") and earlier != codecs.BOM_UTF8:
        append(b"\n" if earlier else codecs.BOM_UTF8)
    yield append


def _write_out(data: bytes) -> None:
    if sys.stdout is None:
        raise OperatorError("standard output is closed")
    try:
        click.echo(data, nl=False)
    except OSError as error:
        # Or Python would try again as it exits, and complain.
        with suppress(OSError):
            sys.stdout.close()
        raise OperatorError(f"cannot write to standard output: {error.strerror}") from None


def _is_out_an_empty_file() -> bool:
    try:
        output = os.fstat(sys.stdout.fileno())
    except (OSError, AttributeError):
        return False
    return stat.S_ISREG(output.st_mode) and output.st_size == 0
