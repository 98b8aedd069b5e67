"""The way into `kermesse play`: a name, then its password."""

import getpass
import warnings
from contextlib import suppress
from urllib.parse import quote

from jeux._terminal.console import ask, ask_until_accepted, choose, say, telling_refusals
from jeux._terminal.table import Answer
from kermesse.client.calls import Client
from kermesse.errors import NameTaken, NotFound, NotSignedIn
from kermesse.names import to_name


def enter(client: Client, *, is_closed: bool) -> Answer:
    """Sign the player up or in, and give a session. A wrong password raises."""
    if is_closed:
        say("Entrez le nom et le mot de passe que l'organisateur vous a donnés.")
    name = ask_until_accepted("Votre nom ? ", to_name)
    if not is_closed and (invitation := _invitation_to_sign_up(client, name)):
        say(invitation)
        return _sign_up(client, name)
    return client.post("/sessions", name=name, password=ask_password("Mot de passe : "))


def ask_password(prompt: str) -> str:
    # With no terminal, getpass prints its own notice, and this warning would say it again.
    with warnings.catch_warnings(action="ignore", category=getpass.GetPassWarning):
        return ask(prompt, getpass.getpass)


def _invitation_to_sign_up(client: Client, name: str) -> str | None:
    try:
        player = client.get(f"/players/{quote(name)}")
    except NotFound:
        return "Ce nom est nouveau : choisissez son mot de passe."
    except NotSignedIn:
        # This room tells a stranger nothing of its players.
        is_known = choose("Avez-vous déjà un compte ici, oui (O) ou non (N) ? ", "o", "n") == "o"
        return None if is_known else "Choisissez votre mot de passe."
    return "Ce nom n'a pas encore de mot de passe : choisissez-le." if player["claimable"] else None


def _sign_up(client: Client, name: str) -> Answer:
    while True:
        password = ask_password("Mot de passe : ")
        with telling_refusals():
            with suppress(NameTaken):
                return client.post("/players", name=name, password=password)
            # It may be ours: a sign-up whose answer was lost is refused when it is sent again.
            return client.post("/sessions", name=name, password=password)
