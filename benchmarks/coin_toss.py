"""The games, and two more that are built on the wallet."""

from typing import Literal

from kermesse.asgi import Continue, Draw, Hand, Payout, Round, Wallet, create_app

games = create_app()


@games.post("/pile-ou-face")
async def toss(call: Literal["pile", "face"], wallet: Wallet) -> Round:
    def decide(draw: Draw) -> Payout:
        side = ("pile", "face")[draw(0, 1)]
        return Payout(4 if side == call else 0, side=side)

    return await wallet.play("pile-ou-face", stake=2, decide=decide)


@games.post("/serie")
async def start_series(wallet: Wallet) -> Hand:
    return await wallet.start("serie", stake=2, decide=lambda draw: Continue([]))


@games.post("/serie/{id}/lancers")
async def toss_again(id: str, wallet: Wallet) -> Hand:
    """A hand of eight tosses, about as long as a duel."""

    def decide(sides: list[int], draw: Draw) -> Continue | Payout:
        sides = [*sides, draw(0, 1)]
        return Continue(sides, side=sides[-1]) if len(sides) < 8 else Payout(2, sides=sides)

    return await wallet.move("serie", id, decide=decide)
