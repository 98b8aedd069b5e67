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


def create_cheap_games():
    """Its stake is so small that no crowd runs out of money."""
    games = create_app()

    @games.post("/centime")
    async def centime(wallet: Wallet) -> Round:
        return await wallet.play(
            "centime", stake="0.01", decide=lambda draw: Payout(("0", "0.02")[draw(0, 1)])
        )

    return games
