"""The menu of `kermesse play`: the open stalls, the refill, and where the season stands."""

from collections.abc import Iterator
from datetime import UTC, datetime

from jeux import User
from jeux._terminal.console import choose, euros, say
from jeux.rules.errors import IllegalMove
from jeux.rules.french import counted
from kermesse.client.calls import Client
from kermesse.terminal.api_table import ApiTable
from kermesse.terminal.room import RoomView, read_room


def offer_games(client: Client, user: User, room: RoomView) -> None:
    """Run the menu until the player quits."""
    table = ApiTable(client)
    while True:
        say()
        earlier, room = room, read_room(client)
        for line in _news(earlier, room):
            say(line)
        me = client.get("/me")
        user.name, user.money = me["name"], me["balance"]
        money = f"vous avez {euros(user.money)}" if room.has_money else "à vous de jouer"
        say(f"{user.name}, {money}.")
        offered = [game for game in room.games if game.dialogue]
        left = me["games_left"] or {}
        if counts := [f"{left[g.section]} au {g.name}" for g in offered if g.section in left]:
            say(f"Parties restantes : {', '.join(counts)}.")
        games = {str(n): g.dialogue(_table=table) for n, g in enumerate(offered, 1) if g.dialogue}
        labels = {key: game.nom_du_jeu for key, game in games.items()}
        if room.has_money and me["can_refill"]:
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


def _news(earlier: RoomView, room: RoomView) -> Iterator[str]:
    season = room.season
    name = f"La saison {season['number']}"
    if season["number"] != earlier.season["number"]:
        is_money_reset = room.has_money and not season["keep_balances"]
        what = "soldes et classements" if is_money_reset else "les classements"
        yield f"{name} a commencé : {what} repartent du début."
    if season["title"]:
        yield f"« {season['title']} »"
    if season["spelling"]:
        yield f"Concours d'orthographe, au pendu : {counted(season['games_each'], 'mot')} à écrire."
    elif season["word_count"]:
        yield f"Concours au pendu : {counted(season['games_each'], 'mot')} à trouver."
    if season["ends_at"]:
        # This clock only chooses the words. The server's decides whether a move is played.
        end = datetime.fromisoformat(season["ends_at"]).astimezone()
        if end <= datetime.now(UTC):
            advice = "" if room.hides_boards else " : tapez q pour voir les classements"
            yield f"{name} est terminée{advice}."
        else:
            yield f"{name} se termine le {end:%d/%m} à {end.hour} h {end:%M}."


def _refill(client: Client) -> None:
    try:
        say(client.post("/me/refills")["message"])
    except IllegalMove as refusal:
        say(refusal.message)
