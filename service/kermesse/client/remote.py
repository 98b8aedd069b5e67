"""A server named by `--url`, and what can go wrong on the way to it."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
import httpx

from jeux.rules.errors import Refusal

# A sign-in may wait its turn behind a whole class.
_TIMEOUT = httpx.Timeout(30, connect=5)
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class Unreachable(Refusal):
    detail = "The server does not answer. Check its address, and that it is running."
    message = "Le serveur ne répond pas : vérifiez son adresse, et qu'il est démarré."


class TooFast(Refusal):
    def __init__(self, wait_seconds: int) -> None:
        super().__init__(
            f"The server limits the pace: waiting {wait_seconds} s.",
            f"Trop de demandes : la partie reprend dans {wait_seconds} s.",
        )


class NoAnswer(Refusal):
    detail = "No answer from the server: trying again."
    message = "Connexion perdue ou serveur indisponible : nouvel essai en cours."


class ConnectionLost(Refusal):
    detail = "The server no longer answers."
    message = "Le serveur ne répond plus. Votre dernier coup a été joué au plus une fois."


class StrangeAnswer(Refusal):
    detail = "This is not how a Kermesse server answers. Check the address."
    message = "Cette réponse n'est pas celle d'un serveur Kermesse : vérifiez l'adresse."


def to_server_url(typed: str) -> httpx.URL:
    try:
        url = httpx.URL(typed)
        if url.scheme in ("http", "https") and url.host and not (url.userinfo or url.query):
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise click.BadParameter("write it as http://127.0.0.1:8000 or https://example.org/jeux")


@contextmanager
def remote_client(url: httpx.URL) -> Iterator[httpx.Client]:
    # A proxy named in the environment would take "localhost" for itself.
    trust_env = url.host not in _THIS_MACHINE
    with httpx.Client(base_url=url, timeout=_TIMEOUT, trust_env=trust_env) as client:
        try:
            yield client
        except (LookupError, TypeError, AttributeError) as error:
            # Valid JSON, but without the fields that the API promises.
            raise StrangeAnswer from error
