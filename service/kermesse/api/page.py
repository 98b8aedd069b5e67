"""The play page: static files under a strict Content-Security-Policy."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse

_WEB = Path(__file__).parent.parent / "web"


def add_play_page(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def play_page() -> FileResponse:
        return FileResponse(_WEB / "index.html")
