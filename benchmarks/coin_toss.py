"""The games, and one more that is built on the wallet."""

from typing import Literal

from kermesse.asgi import Draw, Payout, Round, Wallet, create_app

games = create_app()


@games.post("/pile-ou-face")
async def toss(call: Literal["pile", "face"], wallet: Wallet) -> Round:
    def decide(draw: Draw) -> Payout:
        side = ("pile", "face")[draw(0, 1)]
        return Payout(4 if side == call else 0, side=side)

    return await wallet.play("pile-ou-face", stake=2, decide=decide)
