"""A game of one's own, for a server to import."""

from typing import Literal

from kermesse.asgi import Draw, Payout, Round, Wallet, create_app


async def toss(call: Literal["pile", "face"], wallet: Wallet) -> Round:
    def decide(draw: Draw) -> Payout:
        side = ("pile", "face")[draw(0, 1)]
        return Payout(4 if side == call else 0, side=side)

    return await wallet.play("pile-ou-face", stake=2, decide=decide)


def create_games(settings=None):
    games = create_app(settings)
    games.post("/pile-ou-face")(toss)
    return games
