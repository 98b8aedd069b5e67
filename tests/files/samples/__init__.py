"""Files as teachers bring them. Every name in them is invented."""

from pathlib import Path


def sample(name):
    return (Path(__file__).parent / name).read_bytes()
