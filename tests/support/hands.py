"""A game of several moves, for a server to import: roll as often as you like, then stop."""

from kermesse.asgi import Continue, Hand, IllegalMove, Payout, Wallet, create_app

GAME = "dés"


def create_dice(settings=None):
    """Each roll is told, but the first stays secret until the end."""
    games = create_app(settings)

    @games.post("/des")
    async def start(wallet: Wallet, game: str = GAME) -> Hand:
        return await wallet.start(game, stake=2, decide=lambda draw: Continue([draw(1, 10**9)]))

    @games.get("/des")
    async def in_play(wallet: Wallet) -> list[Hand]:
        return await wallet.hands(GAME)

    @games.post("/des/{id}/lancers")
    async def roll(id: str, wallet: Wallet, stake: str = "0", version: int | None = None) -> Hand:
        def decide(rolls, draw):
            rolls.append(draw(1, 10**9))
            return Continue(rolls, rolled=rolls[-1])

        return await wallet.move(GAME, id, decide=decide, stake=stake, version=version)

    @games.post("/des/{id}/faute")
    async def fail(id: str, wallet: Wallet) -> Hand:
        def decide(rolls, draw):
            rolls.append(draw(1, 10**9))
            raise IllegalMove(str(rolls[-1]))

        return await wallet.move(GAME, id, decide=decide, stake=1)

    @games.post("/des/{id}/fin")
    async def stop(id: str, wallet: Wallet, prize: str = "4") -> Hand:
        return await wallet.move(GAME, id, decide=lambda rolls, draw: Payout(prize, rolls=rolls))

    return games


games = create_dice()
