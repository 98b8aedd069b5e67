"""Records every example, on services of its own that it then throws away."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from kermesse.cli.in_process import in_process_client
from kermesse.settings import Settings
from scripts.examples import answers, refusals
from scripts.examples.recorder import SERVER_KEY, Caller, Json, Recording


def record() -> Json:
    with _service() as client:
        recording = Recording(client.get("/openapi.json").json())
        answers.play(Caller(recording, client))
        refusals.provoke(Caller(recording, client))
    with _service(moves_per_minute=1, sign_ins_per_minute=1) as client:
        refusals.provoke_limits(Caller(recording, client))
    return dict(sorted(recording.examples.items()))


@contextmanager
def _service(**limits: Any) -> Iterator[httpx.Client]:
    with TemporaryDirectory() as folder:
        # Built this way, the settings owe nothing to the environment.
        settings = Settings.model_construct(
            data_dir=Path(folder), host_key=SERVER_KEY, password_iterations=1, **limits
        )
        with in_process_client(settings) as client:
            yield client
