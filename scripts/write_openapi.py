"""Record the examples, then write openapi/openapi.json from the app. Run it with `make openapi`."""

import json
from pathlib import Path

from kermesse.actions.store import load_house
from kermesse.api.app import create_app
from kermesse.api.spec import EXAMPLES
from kermesse.settings import Settings
from scripts.examples.record import record


def write(target: Path, content: object) -> None:
    target.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(str(EXAMPLES)), record())
    settings = Settings.model_construct()
    spec = create_app(settings, load_house(settings)).openapi()
    write(Path(__file__).parent.parent / "openapi" / "openapi.json", spec)
