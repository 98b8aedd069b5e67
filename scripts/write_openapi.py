"""Write openapi/openapi.json from the app. Run it with `make openapi`."""

import json
from pathlib import Path

from kermesse.actions.store import load_house
from kermesse.api.app import create_app
from kermesse.settings import Settings

if __name__ == "__main__":
    settings = Settings.model_construct()
    spec = create_app(settings, load_house(settings)).openapi()
    target = Path(__file__).parent.parent / "openapi" / "openapi.json"
    target.write_text(json.dumps(spec, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
