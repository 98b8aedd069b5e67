"""A site with a round, a game of several moves, and a rule that fails."""

from kermesse.asgi import Continue, Hand, IllegalMove, Payout, Round, Wallet, create_app

# A game's name and its result are their author's own text.
CARDS = "<b>Cartes</b>"

games = create_app()


@games.post("/de")
async def throw(wallet: Wallet) -> Round:
    result = {"<i>faces</i>": [6, 6], "double": True, "récit": "a" * 1000}
    return await wallet.play("<b>Dé</b>", stake=2, decide=lambda _: Payout(5, **result))


@games.post("/panne")
async def fail(wallet: Wallet) -> Round:
    def decide(draw):
        raise IllegalMove(f"Pas de {draw(1, 6)}.")

    return await wallet.play("Panne", stake=2, decide=decide)


@games.post("/cartes")
async def deal(wallet: Wallet) -> Hand:
    return await wallet.start(CARDS, stake=3, decide=lambda _: Continue({}, carte="roi"))


@games.post("/cartes/{id}")
async def double(id: str, wallet: Wallet) -> Hand:
    return await wallet.move(CARDS, id, stake=3, decide=lambda *_: Payout(12, carte="as"))
