"""The problems that a connection sends by itself, for requests that the app cannot be given."""

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE

from jeux.rules.errors import Malformed, Refusal
from kermesse.api.http.problems import answer_to

_URL_CURE = (
    "Start the path with /, and percent-encode spaces and all that is not ASCII, as in "
    "?around=L%C3%A9a. curl does so with -G --data-urlencode."
)
# The first of these words to be found in the parser's reason chooses the cure.
_CURES = {
    "url": _URL_CURE,
    "expected http/": _URL_CURE,
    "method": (
        "Start with a method in capitals, over http:// and not https://. If a body came just "
        "before, its Content-Length must count bytes, not characters."
    ),
    "content-length": "Send one Content-Length, in digits, or else Transfer-Encoding: chunked.",
    "transfer-encoding": "Send Transfer-Encoding: chunked, or else a Content-Length.",
    "chunk": "Send each chunk as its size in hexadecimal, CR LF, its bytes, CR LF.",
    "header": "Write each header as 'Name: value' and CR LF, with no other control character.",
}
_GENERAL_CURE = "Send HTTP/1.1, and end each line with CR LF."


def unreadable(error: httptools.HttpParserError) -> Malformed:
    """Name the cause and the cure. The request is never quoted: it may hold a password."""
    # Uvicorn's callbacks fail only on a URL that they cannot split.
    reason = "Invalid URL" if isinstance(error, httptools.HttpParserCallbackError) else str(error)
    cure = next((cure for word, cure in _CURES.items() if word in reason.lower()), _GENERAL_CURE)
    return Malformed(f"The request is not valid HTTP ({reason}). {cure}")


def cut_short() -> Malformed:
    return Malformed(
        "The request stops before its end. Send an empty line after the headers, then as many "
        "bytes as Content-Length says."
    )


def as_http(refusal: Refusal, default_headers: list[tuple[bytes, bytes]]) -> bytes:
    """Give the bytes of a connection's last answer."""
    answer = answer_to(refusal)
    # It tells nothing of the server, so any page may read it whatever KERMESSE_CORS_ORIGINS says.
    answer.headers.update({"Access-Control-Allow-Origin": "*", "Connection": "close"})
    lines = [b"%s: %s\r\n" % header for header in default_headers + answer.raw_headers]
    return b"".join([STATUS_LINE[answer.status_code], *lines, b"\r\n", answer.body])
