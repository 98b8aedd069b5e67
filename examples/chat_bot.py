"""A chat bot's command handler, for any platform. Run it to chat in a terminal: see docs/bot.md."""

import hashlib
import json
import os
import sys
import uuid
from collections.abc import Callable, MutableMapping
from typing import Any

import httpx

HELP = (
    "!solde · !classement · !machine · !roulette NUMÉRO MISE · "
    "!pendu · !lettre E · !mot MOT · !indice · !duel · !attaque · !potion"
)
PENDU, DUEL = "/pendu/games", "/rpg/battles"


class Refused(Exception):
    """A refusal of the API. Its text is a sentence for the player."""


class Bot:
    """Answers chat commands by playing through the API.

    `server` carries the server's key. `replies` may be a `shelve`, to outlive a restart.
    """

    def __init__(self, server: httpx.Client, replies: MutableMapping[str, str]) -> None:
        self.server, self.replies = server, replies

    def handle(self, guild: str, user_id: str, name: str, message_id: str, text: str) -> str | None:
        """Gives the reply, if it is a command. After an `httpx.HTTPError`, just call it again."""
        if not text.startswith("!"):
            return None
        key = digest(guild, user_id, message_id)
        if key not in self.replies:
            try:
                self.replies[key] = obey(text, self.sign_in(guild, user_id, name, key))
            except Refused as refusal:
                self.replies[key] = str(refusal)
        return self.replies[key]

    def sign_in(self, guild: str, user_id: str, name: str, key: str) -> Callable[..., Any]:
        """Gives a way to call the API as this user, in their guild's room."""
        room = f"chat-{digest(guild)}"
        if self.server.get(f"/rooms/{room}/room").status_code == 404:
            created = self.server.post("/host/rooms", json={"id": room, "closed": True})
            if created.is_error and created.json()["code"] != "room_taken":
                read(created)
        user = {"external_id": user_id, "name": name}
        token = read(self.server.post(f"/rooms/{room}/host/sessions", json=user))["token"]
        # With the message as its key, a move is played once even if its answer is lost.
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
        return lambda method, path, **body: read(
            self.server.request(method, f"/rooms/{room}{path}", json=body or None, headers=headers)
        )


def obey(text: str, call: Callable[..., Any]) -> str:
    def latest(games: str) -> str:
        for game in call("GET", f"{games}?limit=1")["items"]:
            return f"{games}/{game['id']}"
        raise Refused("Commencez par !pendu ou !duel.")

    command, *words = text.split()
    match command.lower(), words:
        case "!solde", []:
            return f"Vous avez {euros(call('GET', '/me')['balance'])}."
        case "!classement", []:
            rows = call("GET", "/players?limit=5")["items"]
            return "\n".join(f"{r['rank']}. {r['name']} : {euros(r['balance'])}" for r in rows)
        case "!machine", []:
            return tell(call("POST", "/casino/slots/spin"))
        case "!roulette", [number, *stake] if number.isdecimal() and len(number) <= 2:
            bet = {"number": int(number), "stake": " ".join(stake)}
            return tell(call("POST", "/casino/roulette/bets", **bet))
        case "!pendu" | "!duel" as game, []:
            games = PENDU if game == "!pendu" else DUEL
            in_play = call("GET", f"{games}?status=playing&limit=1")["items"]
            return tell(in_play[0] if in_play else call("POST", games))
        case "!lettre", [letter]:
            return tell(call("POST", f"{latest(PENDU)}/guesses", letter=letter))
        case "!mot", [_, *_]:
            return tell(call("POST", f"{latest(PENDU)}/guesses", word=" ".join(words)))
        case "!indice", []:
            return tell(call("POST", f"{latest(PENDU)}/hints", pay_with="penalty"))
        case "!attaque" | "!potion" as move, []:
            action = "attack" if move == "!attaque" else "potion"
            return tell(call("POST", f"{latest(DUEL)}/turns", action=action))
    return HELP


def tell(answer: dict[str, Any]) -> str:
    """Word an answer for the chat. The API writes the sentences; a game adds where it stands."""
    if (game := answer.get("game", answer)).get("mask") and game["status"] == "playing":
        return f"{answer['message']} `{game['mask']}`"
    if (battle := answer.get("battle")) and battle["status"] == "playing":
        return f"{answer['message']} {battle['message']}"
    return str(answer["message"])


def read(response: httpx.Response) -> Any:
    # A wrong key, or an outage, is for whoever runs the bot.
    if response.is_success or response.is_server_error or response.status_code in (401, 403):
        return response.raise_for_status().json()
    if response.json()["code"] == "idempotency_key_reused":
        raise Refused("Ce message a déjà été joué.")
    raise Refused(response.json()["message"])


def euros(amount: str) -> str:
    return f"{amount.replace('.', ',')} €"


def digest(*ids: str) -> str:
    """Turn a platform's id, which may hold anything, into one fit for a room or a header."""
    return hashlib.sha256(json.dumps(ids).encode()).hexdigest()[:32]


if __name__ == "__main__":
    host = {"Authorization": f"Bearer {os.environ['KERMESSE_HOST_KEY']}"}
    bot = Bot(httpx.Client(base_url=sys.argv[1], headers=host), replies={})
    for line in sys.stdin:
        print(bot.handle("terminal", "1", "Ada", uuid.uuid4().hex, line) or HELP)
