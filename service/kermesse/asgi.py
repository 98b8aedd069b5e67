"""Kermesse as a FastAPI app. These names are public, and the rest of the package is private.

Importing this touches no file: the app's lifespan opens the data folder, and closes it.
"""

from jeux.rules.draws import Draw
from jeux.rules.errors import Refusal as Refused
from kermesse.actions.play.custom import Continue, IllegalMove, Payout, Round
from kermesse.actions.play.hands import Hand
from kermesse.api.app import create_app
from kermesse.api.building.bank import Bank
from kermesse.api.building.players import Accounts, CurrentPlayer, current_player
from kermesse.api.building.wallet import Wallet
from kermesse.settings import Settings

__all__ = [
    "Accounts",
    "Bank",
    "Continue",
    "CurrentPlayer",
    "Draw",
    "Hand",
    "IllegalMove",
    "Payout",
    "Refused",
    "Round",
    "Settings",
    "Wallet",
    "app",
    "create_app",
    "current_player",
]

app = create_app()
