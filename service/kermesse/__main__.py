"""The `kermesse` program."""

import atexit
import gc

from kermesse.cli.main import main


def run() -> None:
    # Looking for garbage among the libraries' objects would take a quarter of a command's time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    main()


if __name__ == "__main__":
    run()
