"""The menu of `kermesse play`: the four games, the refill, and where the season stands."""

from collections.abc import Iterator
from datetime import UTC, datetime

from jeux import Duel, MachineASous, Pendu, Roulette, User
from jeux._terminal.console import choose, euros, say
from jeux._terminal.table import Answer
from jeux._terminal.table_game import TableGame
from jeux.rules.errors import IllegalMove
from kermesse.cli.api_table import ApiTable
from kermesse.cli.client import Client

_GAMES: dict[str, type[TableGame]] = {"1": MachineASous, "2": Roulette, "3": Pendu, "4": Duel}


def offer_games(client: Client, user: User, season: Answer | None) -> None:
    """An older server has no season, and does not tell when it would grant a refill."""
    table = ApiTable(client)
    games = {key: game(_table=table) for key, game in _GAMES.items()}
    while True:
        say()
        if season:
            earlier, season = season, client.get("/room")["season"]
            for line in _news(earlier, season):
                say(line)
        me = client.get("/me")
        user.name, user.money = me["name"], me["balance"]
        say(f"{user.name}, vous avez {euros(user.money)}.")
        if left := me.get("games_left"):
            say(f"Parties restantes : {left['pendu']} au pendu, {left['rpg']} au duel.")
        labels = {key: game.nom_du_jeu for key, game in games.items()}
        if me.get("can_refill"):
            labels["r"] = "Recharger votre solde"
        say(*(f"  {key}  {label}" for key, label in labels.items()), "  q  Quitter")
        choice = choose("Votre choix ? ", *labels, "q")
        if choice == "q":
            return
        say()
        if choice == "r":
            _refill(client)
        else:
            games[choice].bienvenue()
            games[choice].run(user)


def _news(earlier: Answer, season: Answer) -> Iterator[str]:
    name = f"La saison {season['number']}"
    if season["number"] != earlier["number"]:
        yield f"{name} a commencé : soldes et classements repartent du début."
    if season["ends_at"]:
        # This clock only chooses the words. The server's decides whether a move is played.
        end = datetime.fromisoformat(season["ends_at"]).astimezone()
        if end <= datetime.now(UTC):
            yield f"{name} est terminée : tapez q pour voir les classements."
        else:
            yield f"{name} se termine le {end:%d/%m} à {end.hour} h {end:%M}."


def _refill(client: Client) -> None:
    try:
        say(client.post("/me/refills")["message"])
    except IllegalMove as refusal:
        say(refusal.message)
