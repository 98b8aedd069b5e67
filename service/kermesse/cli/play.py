"""`kermesse play`: the board, the way in, and the menu of the four games."""

import logging
from contextlib import AbstractContextManager, suppress

import click
import httpx

from jeux import Duel, MachineASous, Pendu, Roulette, User
from jeux._terminal.console import INTERRUPTIONS, choose, euros, printable, say
from jeux._terminal.table_game import TableGame
from jeux.rules.errors import Refusal
from jeux.rules.french import counted
from kermesse.cli.api_table import ApiTable
from kermesse.cli.client import Client
from kermesse.cli.entrance import enter
from kermesse.cli.logs import start_logging
from kermesse.cli.remote import remote_client, to_server_url

_GAMES: dict[str, type[TableGame]] = {"1": MachineASous, "2": Roulette, "3": Pendu, "4": Duel}
_BOARD_ROWS = 20


@click.command("play")
@click.option(
    "--url", type=to_server_url, metavar="URL", help="Play on this server, not on the data folder."
)
def play(url: httpx.URL | None) -> None:
    """Play the four games in the terminal, in French."""
    start_logging(logging.WARNING)
    try:
        # Ctrl-C is caught inside the client's block, which saves score.txt only if it ends well.
        with _open(url) as http, suppress(*INTERRUPTIONS):
            _visit(Client(http, on_delay=lambda cause: say(cause.message)))
    except Refusal as refusal:
        raise SystemExit(printable(refusal.message)) from None


def _open(url: httpx.URL | None) -> AbstractContextManager[httpx.Client]:
    if url:
        return remote_client(url)
    # These bring the whole service, which a remote player should not wait for.
    from kermesse.cli.in_process import in_process_client
    from kermesse.settings import load_settings

    return in_process_client(load_settings())


def _visit(client: Client) -> None:
    _show_board(client)
    session = enter(client)
    with client.signed_in(session):
        user = User(session["player"]["name"], session["player"]["balance"])
        with suppress(*INTERRUPTIONS):
            _offer_games(ApiTable(client), user)
        _show_board(client, user)
        say(f"À bientôt, {user.name} !")


def _offer_games(table: ApiTable, user: User) -> None:
    games = {key: game(_table=table) for key, game in _GAMES.items()}
    while True:
        user.money = table.balance()
        say("", f"{user.name}, vous avez {euros(user.money)}.")
        say(*(f"  {key}  {game.nom_du_jeu}" for key, game in games.items()), "  q  Quitter")
        choice = choose("Votre choix ? ", *games, "q")
        if choice == "q":
            return
        say()
        games[choice].bienvenue()
        games[choice].run(user)


def _show_board(client: Client, user: User | None = None) -> None:
    """The richest players, and the user wherever they stand."""
    board = client.get("/players", limit=_BOARD_ROWS)
    rows = board["items"]
    if user and all(row["name"] != user.name for row in rows):
        rows.append(client.get("/me"))
    say("", f"Tableau des scores ({counted(board['total'], 'joueur')})")
    name_width = max((len(row["name"]) for row in rows), default=0)
    money_width = max((len(euros(row["balance"])) for row in rows), default=0)
    for row in rows:
        name, money = row["name"], euros(row["balance"])
        say(f"{row['rank']:>4}  {name:<{name_width}}  {money:>{money_width}}")
    say()
