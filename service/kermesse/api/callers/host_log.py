"""The log of what hosts change through the API."""

import logging

_log = logging.getLogger("kermesse.host")


def log_changes(slug: str, journal: list[str]) -> None:
    for line in journal:
        _log.info("In room %s, a host %s", slug, line)
