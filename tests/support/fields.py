"""Importing this makes the apps of a process share the fields of their routes.

FastAPI builds them again for each app, which is a third of a short test's time.
"""

from functools import cache

from fastapi import routing
from fastapi.dependencies import utils


def _shared(build):
    cached = cache(build)

    def share(**arguments):
        try:
            hash(tuple(arguments.values()))
        except TypeError:
            return build(**arguments)
        return cached(**arguments)

    return share


routing.create_model_field = _shared(routing.create_model_field)
utils.analyze_param = _shared(utils.analyze_param)
