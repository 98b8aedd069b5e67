"""The OpenAPI document, and Swagger UI from fastapi-offline's files, which need no network."""

from functools import partial
from importlib.resources import files

from fastapi import Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, JSONResponse

from kermesse.actions.hosting import rooms
from kermesse.api.callers.roles import Anyone
from kermesse.api.http.assets import Assets
from kermesse.api.http.paths import prefix_of, room_in_path
from kermesse.api.http.routing import Router
from kermesse.api.openapi import spec
from kermesse.api.transactions import read

_STATIC = "/static-offline-docs"

_PARAMETERS = {
    "tryItOutEnabled": True,
    "persistAuthorization": True,
    "defaultModelsExpandDepth": 0,
    "validatorUrl": None,
}

# Swagger UI stores its authorization under one name for the whole host, and has no setting for
# it. It is handed a storage that adds the room's path to every name, and that ends with the tab.
_STORAGE_OF_THE_ROOM = r"""<script>{
    const storage = sessionStorage, room = location.pathname.replace(/\/docs\/?$/, "");
    Object.defineProperty(window, "localStorage", {value: {
        getItem: (name) => storage.getItem(name + room),
        setItem: (name, value) => storage.setItem(name + room, value),
    }});
}</script>"""


_FILES = Assets(directory=str(files("fastapi_offline") / "static"))

router = Router(include_in_schema=False)


@router.get("/openapi.json")
async def get_openapi(caller: Anyone) -> Response:
    document = caller.app.openapi() | {"servers": [{"url": prefix_of(caller.scope) or "/"}]}
    if room_in_path(caller.scope):
        document = spec.of_room(document, await read(caller, rooms.read))
    return await caller.service.runner.run_at_length(partial(JSONResponse, document))


@router.get("/docs")
@router.get("/docs/")
async def swagger_ui(caller: Anyone) -> Response:
    root = prefix_of(caller.scope)
    page = get_swagger_ui_html(
        title=f"{room_in_path(caller.scope) or caller.app.title} - Swagger UI",
        openapi_url=f"{root}/openapi.json",
        swagger_js_url=f"{root}{_STATIC}/swagger-ui-bundle.js",
        swagger_css_url=f"{root}{_STATIC}/swagger-ui.css",
        swagger_favicon_url=f"{root}{_STATIC}/favicon.png",
        swagger_ui_parameters=_PARAMETERS,
    )
    html = bytes(page.body).decode()
    return HTMLResponse(html.replace("</head>", f"{_STORAGE_OF_THE_ROOM}</head>"))


@router.get(_STATIC + "/{name}")
async def swagger_file(caller: Anyone, name: str) -> Response:
    return await _FILES.get_response(name, caller.scope)
