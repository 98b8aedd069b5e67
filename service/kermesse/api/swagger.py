"""Swagger UI, from the files that fastapi-offline ships, so that it needs no network."""

from importlib.resources import files

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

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


def add_swagger_ui(app: FastAPI) -> None:
    def swagger_ui(request: Request) -> Response:
        root = request.scope.get("root_path", "")
        page = get_swagger_ui_html(
            title=f"{app.title} - Swagger UI",
            openapi_url=f"{root}{app.openapi_url}",
            swagger_js_url=f"{root}{_STATIC}/swagger-ui-bundle.js",
            swagger_css_url=f"{root}{_STATIC}/swagger-ui.css",
            swagger_favicon_url=f"{root}{_STATIC}/favicon.png",
            swagger_ui_parameters=_PARAMETERS,
        )
        html = bytes(page.body).decode()
        return HTMLResponse(html.replace("</head>", f"{_STORAGE_OF_THE_ROOM}</head>"))

    for path in ("/docs", "/docs/"):
        app.add_route(path, swagger_ui, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount(_STATIC, StaticFiles(directory=str(files("fastapi_offline") / "static")))
