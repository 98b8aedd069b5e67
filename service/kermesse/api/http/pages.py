"""What the pages share: their folder and their headers. And the page for a wrong address."""

from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

WEB = Path(__file__).parents[2] / "web"

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)

HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # The browser asks before each use, so an upgrade never leaves old modules among new ones.
    "Cache-Control": "no-cache",
}


def read_page(name: str, base: str) -> bytes:
    """Read an HTML file, with `base` in place of the `./` that starts each of its URLs."""
    return (WEB / name).read_bytes().replace(b'="./', f'="{base}'.encode())


def is_opened_in_a_browser(request: Request) -> bool:
    """Tell a browser's navigation from a program's call."""
    # Not text/html alone, which Java's own HTTP client asks for by default.
    accepted = request.headers.get("accept", "")
    return request.scope.get("method") == "GET" and accepted.startswith(
        "text/html,application/xhtml+xml"
    )


def wrong_address_page(base: str) -> Response:
    """Say in French that the address leads nowhere. `base` leads from it to the app's root."""
    return HTMLResponse(read_page("introuvable.html", base), 404, HEADERS | {"Vary": "Accept"})
