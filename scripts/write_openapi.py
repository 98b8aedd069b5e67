"""Record the examples, then write openapi/openapi.json from the app. Run it with `make openapi`."""

import json
from pathlib import Path

from kermesse.api.openapi.spec import EXAMPLES
from kermesse.asgi import Settings, create_app
from scripts.examples.record import record


def write(target: Path, content: object) -> None:
    target.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(str(EXAMPLES)), record())
    spec = create_app(Settings.model_construct()).openapi()
    write(Path(__file__).parent.parent / "openapi" / "openapi.json", spec)
