"""Kermesse as a FastAPI app. These four names are public, and the rest of the package is private.

Importing this touches no file: the app's lifespan opens the data folder, and closes it.
"""

from kermesse.api.app import create_app
from kermesse.api.current_player import CurrentPlayer
from kermesse.settings import Settings

__all__ = ["CurrentPlayer", "Settings", "app", "create_app"]

app = create_app()
