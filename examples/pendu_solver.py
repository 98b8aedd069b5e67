"""Plays pendu by elimination, and climbs the levels: python examples/pendu_solver.py URL"""

import argparse
import secrets
import sys
import time
import unicodedata
from collections import Counter
from typing import Any

import httpx

from jeux import Pendu

Game = dict[str, Any]

BY_FREQUENCY = "eaisnrtoludcmpgbvhfqyxjkwz"
TRIES = 5


def plain(text: str) -> str:
    """Take the accents away, as they do not count in a guess."""
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def fits(word: str, game: Game) -> bool:
    """Tell whether the mask would look as it does, if this were the word."""
    tried = game["tried"]
    places = ["_" if c.isalpha() and c not in tried else c for c in word.replace(" ", "/")]
    return " ".join(places) == plain(game["mask"])


def choose(candidates: list[str], tried: list[str]) -> dict[str, str]:
    """Pick the word if only one is left, or else the letter that the most candidates hold."""
    if len(candidates) == 1:
        return {"word": candidates[0]}
    held = Counter(letter for word in candidates for letter in set(word))
    # With no candidate, as in a room with words of its own, the commonest in French comes first.
    untried = [letter for letter in BY_FREQUENCY if letter not in tried]
    return {"letter": max(untried, key=lambda letter: held[letter])}


def post(client: httpx.Client, path: str, **body: object) -> Any:
    """Send a move, with one key for every try, so that a lost answer does not play it twice."""
    headers = {"Idempotency-Key": secrets.token_hex(16)}
    for _ in range(TRIES):
        try:
            response = client.post(path, json=body, headers=headers)
        except httpx.TransportError as error:
            cause, wait = f"{client.base_url} does not answer: {error}", 1
        else:
            if response.is_success:
                return response.json()
            cause, wait = response.text, int(response.headers.get("Retry-After", 1))
            if response.is_client_error and response.status_code != 429:
                break
        time.sleep(wait)
    sys.exit(cause)


def solve(client: httpx.Client, game: Game, words: list[str]) -> Game:
    while game["status"] == "playing":
        words = [word for word in words if fits(word, game)]
        guess = choose(words, game["tried"])
        path = f"/pendu/games/{game['id']}/guesses"
        game = post(client, path, **guess, version=game["version"])["game"]
        words = [word for word in words if word != guess.get("word")]
    return game


def play(client: httpx.Client, games: int) -> None:
    words = sorted({plain(word) for word in Pendu.words()})
    path = "/pendu/games"
    for _ in range(games):
        game = solve(client, post(client, path), words)
        print(
            f"Niveau {game['level']}. {game['message']} "
            f"Pénalités : {game['penalties']}, points : {game['points']}."
        )
        path = f"/pendu/games/{game['id']}/next" if "next" in game["actions"] else "/pendu/games"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="of the server, or of one of its rooms")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--token", help="a player's; with none, a new robot signs up")
    options = parser.parse_args()
    with httpx.Client(base_url=options.url) as client:
        robot = {"name": f"Robot {secrets.token_hex(3)}", "password": secrets.token_hex(16)}
        token = options.token or post(client, "/players", **robot)["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        play(client, options.games)


if __name__ == "__main__":
    main()
