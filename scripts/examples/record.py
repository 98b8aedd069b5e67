"""Records every example, on a service of its own that it then throws away."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from kermesse.asgi import Settings, create_app
from kermesse.client.in_process import in_process_client
from scripts.examples import answers
from scripts.examples.recorder import SERVER_KEY, Caller, Json, Recording


def record() -> Json:
    with service() as client:
        recording = Recording(client.get("/openapi.json").json())
        answers.play(Caller(recording, client))
    return dict(sorted(recording.examples.items()))


@contextmanager
def service(**limits: Any) -> Iterator[httpx.Client]:
    with TemporaryDirectory() as folder:
        # Built this way, the settings owe nothing to the environment.
        settings = Settings.model_construct(
            data_dir=Path(folder),
            host_key=SERVER_KEY,
            password_iterations=1,
            public_url="http://192.168.1.20:8000",
            **limits,
        )
        with in_process_client(create_app(settings)) as client:
            yield client
