"""Keeps the server's memory near what it uses."""

import ctypes
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Stop glibc from giving each thread a heap, which stays as large as its largest file."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
