"""A chat bot's command handler, for any platform. Run it to chat in a terminal: see docs/bot.md."""

import hashlib
import json
import os
import re
import secrets
import sys
import uuid
from collections.abc import Callable, MutableMapping
from decimal import Decimal
from typing import Any, NamedTuple

import httpx

HELP = (
    "!solde · !classement · !machine · !roulette NUMÉRO MISE · !pari MISE · "
    "!pendu · !lettre E · !mot MOT · !indice · !duel · !attaque · !potion"
)
COMMANDS = {"!aide", *re.findall(r"!\w+", HELP)}
PENDU, DUEL = "/pendu/games", "/rpg/battles"
STAKE = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?€?")


class Refused(Exception):
    """A refusal of the API. Its text is a sentence for the player."""


class Member(NamedTuple):
    id: str
    name: str


class Offer(NamedTuple):
    """A bet that waits for a second member. Its coin is tossed already, so a retry is the same."""

    key: str
    member: Member
    wins: bool


class Bot:
    """Answers chat commands by playing through the API.

    `server` carries the server's key. `replies` may be a `shelve`, to outlive a restart.
    """

    def __init__(self, server: httpx.Client, replies: MutableMapping[str, str]) -> None:
        self.server, self.replies = server, replies
        self.offers: dict[tuple[str, Decimal], Offer] = {}

    def handle(self, guild: str, user_id: str, name: str, message_id: str, text: str) -> str | None:
        """Gives the reply, if it is a command. After an `httpx.HTTPError`, just call it again."""
        command, *words = text.split() or [""]
        if (command := command.lower()) not in COMMANDS:
            return None
        key = digest(guild, user_id, message_id)
        if key not in self.replies:
            try:
                room = self.room_of(guild)
                call = self.sign_in(room, user_id, name, key)
                if command == "!pari":
                    member = Member(user_id, call("GET", "/me")["name"])
                    self.replies[key] = self.bet(room, member, words, key)
                else:
                    self.replies[key] = obey(command, words, call)
            except Refused as refusal:
                self.replies[key] = str(refusal)
        return self.replies[key]

    def jackpots(self, guild: str) -> list[str]:
        """Gives a sentence for each jackpot since the last call, wherever it was won."""
        feed = f"{self.room_of(guild)}/host/events"
        since = {"cursor": self.replies[feed]} if feed in self.replies else {}
        answer = self.server.get(feed, params={"limit": "100", **since})
        if answer.status_code == 409:
            # The cursor has expired: the bot was away for a day, or the data was restored.
            del self.replies[feed]
            return self.jackpots(guild)
        page = answer.raise_for_status().json()
        self.replies[feed] = page["next"]
        return [e["message"] for e in page["items"] if e["kind"] == "win" and e["game"] == "slots"]

    def room_of(self, guild: str) -> str:
        """Gives the path of the guild's room, which is created if need be."""
        room = f"chat-{digest(guild)}"
        if self.server.get(f"/rooms/{room}/room").status_code == 404:
            created = self.server.post("/host/rooms", json={"id": room, "closed": True})
            if created.status_code != 409 or created.json()["code"] != "room_taken":
                created.raise_for_status()
        return f"/rooms/{room}"

    def sign_in(self, room: str, user_id: str, name: str, key: str) -> Callable[..., Any]:
        """Gives a way to call the API as this user."""
        user = {"external_id": user_id, "name": name}
        token = read(self.server.post(f"{room}/host/sessions", json=user))["token"]
        # With the message as its key, a move is played once even if its answer is lost.
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
        return lambda method, path, **body: read(
            self.server.request(method, f"{room}{path}", json=body or None, headers=headers)
        )

    def bet(self, room: str, member: Member, words: list[str], key: str) -> str:
        """Offer a coin toss, take up another member's offer of the same stake, or withdraw one."""
        typed = STAKE.fullmatch(" ".join(words))
        if not (typed and (stake := Decimal(typed[1].replace(",", ".")))):
            return HELP
        amount = euros(f"{stake:.2f}")
        offer = self.offers.get((room, stake))
        if offer is None:
            how = f"Pour relever le pari : !pari {amount}"
            self.offers[room, stake] = Offer(key, member, wins=secrets.choice((True, False)))
            return f"{member.name} parie {amount} à pile ou face. {how}"
        if offer.member.id == member.id:
            del self.offers[room, stake]
            return f"{member.name} retire son pari."
        winner, loser = (offer.member, member) if offer.wins else (member, offer.member)
        # By id, as a name may have passed to someone else since the offer.
        entries = [
            {"external_id": winner.id, "stake": str(stake), "payout": str(2 * stake)},
            {"external_id": loser.id, "stake": str(stake)},
        ]
        settled = self.server.post(
            f"{room}/host/settlements",
            # `once` settles a bet once, whoever takes it up. The key gives a lost answer again.
            json={"reason": "Pari à pile ou face", "entries": entries, "once": f"bet:{offer.key}"},
            headers={"Idempotency-Key": offer.key},
        )
        if not settled.is_server_error:
            del self.offers[room, stake]
        read(settled)
        return f"{winner.name} gagne {amount} contre {loser.name}."


def obey(command: str, words: list[str], call: Callable[..., Any]) -> str:
    def latest(games: str) -> str:
        for game in call("GET", f"{games}?limit=1")["items"]:
            return f"{games}/{game['id']}"
        raise Refused("Commencez par !pendu ou !duel.")

    match command, words:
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
    if "mask" in (game := answer.get("game", answer)) and game["status"] == "playing":
        # In a spelling contest, the mask is empty until the first try.
        mask = game["mask"] and f"`{game['mask']}`"
        return " ".join(filter(None, [answer["message"], game["clue"], mask]))
    if (battle := answer.get("battle")) and battle["status"] == "playing":
        return f"{answer['message']} {battle['message']}"
    return str(answer["message"])


def read(response: httpx.Response) -> Any:
    # A wrong key, or an outage, is for whoever runs the bot.
    if response.is_success or response.is_server_error or response.status_code == 401:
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
        for jackpot in bot.jackpots("terminal"):
            print(f"📣 {jackpot}")
