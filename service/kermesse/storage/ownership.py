"""What root makes in another user's data folder goes to that user, whose server needs it."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def hand_over_file(descriptor: int, like: list[Path]) -> None:
    """Give the file to the owner of the first of these paths that is not root's."""
    if owner := _rightful_owner(like):
        # Some file systems have no owners, and some containers forbid changing them.
        with suppress(OSError):
            os.fchown(descriptor, *owner)


def hand_over_tree(top: Path) -> None:
    """Give all that is root's in the folder to its owner, or else to its parent's."""
    if not (owner := _rightful_owner([top, top.parent])):
        return
    with suppress(FileNotFoundError):
        for _, _, names, folder in os.fwalk(top):
            for name in [".", *names]:
                with suppress(OSError):
                    found = os.lstat(name, dir_fd=folder)
                    # A link, hard or symbolic, may lead to a file of root's that is not ours.
                    if found.st_uid == 0 and (found.st_nlink == 1 or stat.S_ISDIR(found.st_mode)):
                        os.chown(name, *owner, dir_fd=folder, follow_symlinks=False)


def _rightful_owner(paths: list[Path]) -> tuple[int, int] | None:
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    for path in paths:
        with suppress(FileNotFoundError):
            if (found := path.stat()).st_uid != 0:
                return found.st_uid, found.st_gid
    return None
