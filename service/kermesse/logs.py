"""Where the log goes, and what a line of it looks like."""

import logging

SERVER_FORMAT = "%(asctime)s %(levelname)s %(message)s"


def start_logging(
    level: int = logging.INFO, line_format: str = "%(levelname)s %(message)s"
) -> None:
    logging.basicConfig(format=line_format, datefmt="%Y-%m-%dT%H:%M:%S%z", force=True)
    logging.getLogger("kermesse").setLevel(level)
