"""Swagger UI, from the files that fastapi-offline ships, so that it needs no network."""

from importlib.resources import files

from fastapi import Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from kermesse.api.callers import Anyone
from kermesse.api.routing import Router

_STATIC = "/static-offline-docs"

_PARAMETERS = {
    "tryItOutEnabled": True,
    "persistAuthorization": True,
    "defaultModelsExpandDepth": 0,
    "validatorUrl": None,
}

# Swagger UI stores its authorization under one name for the whole host, and has no setting for
# it. It is handed a storage that adds the room's path to every name.
_STORAGE_OF_THE_ROOM = r"""<script>{
    const storage = localStorage, room = location.pathname.replace(/\/docs\/?$/, "");
    Object.defineProperty(window, "localStorage", {value: {
        getItem: (name) => storage.getItem(name + room),
        setItem: (name, value) => storage.setItem(name + room, value),
    }});
}</script>"""


_FILES = StaticFiles(directory=str(files("fastapi_offline") / "static"))

router = Router("docs")


async def swagger_ui(caller: Anyone) -> Response:
    root = caller.scope["root_path"]
    page = get_swagger_ui_html(
        title=f"{caller.app.title} - Swagger UI",
        openapi_url=f"{root}/openapi.json",
        swagger_js_url=f"{root}{_STATIC}/swagger-ui-bundle.js",
        swagger_css_url=f"{root}{_STATIC}/swagger-ui.css",
        swagger_favicon_url=f"{root}{_STATIC}/favicon.png",
        swagger_ui_parameters=_PARAMETERS,
    )
    html = bytes(page.body).decode()
    return HTMLResponse(html.replace("</head>", f"{_STORAGE_OF_THE_ROOM}</head>"))


for _path in ("/docs", "/docs/"):
    router.route("GET", _path, allow=Anyone, include_in_schema=False)(swagger_ui)


@router.route("GET", _STATIC + "/{name}", allow=Anyone, include_in_schema=False)
async def swagger_file(caller: Anyone, name: str) -> Response:
    return await _FILES.get_response(name, caller.scope)
