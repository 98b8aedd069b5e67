"""Finds the app that `serve --app` names."""

import re
import sys
from pathlib import Path

from starlette.applications import Starlette
from uvicorn.importer import ImportFromStringError, import_from_string

from kermesse.api.service import kermesse_apps
from kermesse.errors import OperatorError


def import_app(name: str) -> Starlette:
    """Import MODULE:NAME, from the current folder first. A bug in it keeps its traceback."""
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*(?<!\.py):[\w.]+", name):
        raise OperatorError(f"--app takes MODULE:NAME, such as fair:app in fair.py, not {name!r}")
    sys.path.insert(0, str(Path.cwd()))
    try:
        app = import_from_string(name)
    except (ImportFromStringError, ModuleNotFoundError) as error:
        raise OperatorError(f"cannot import {name} from {Path.cwd()}: {error}") from None
    if not (isinstance(app, Starlette) and kermesse_apps(app)):
        raise OperatorError(
            f"{name} is a {type(app).__name__}, "
            "and must be an app that create_app made, or an app that mounts one"
        )
    return app
