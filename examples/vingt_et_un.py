"""Twenty-one, with no storage of its own. In this folder: kermesse serve --app vingt_et_un:games"""

from typing import TypedDict

from kermesse.asgi import Continue, Draw, Hand, IllegalMove, Payout, Wallet, create_app

GAME = "vingt-et-un"
STAKE = 2
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "V", "D", "R"]
DEALER_STANDS_AT = 17

games = create_app()


class Table(TypedDict):
    """A hand's state. The dealer's second card is hidden until the end."""

    player: list[str]
    dealer: list[str]


@games.post("/vingt-et-un")
async def deal(wallet: Wallet) -> Hand:
    """Stake 2 €, and get two cards."""

    def decide(draw: Draw) -> Continue | Payout:
        player, dealer = ([card(draw), card(draw)] for _ in range(2))
        return go_on({"player": player, "dealer": dealer}, draw)

    return await wallet.start(GAME, stake=STAKE, decide=decide)


@games.get("/vingt-et-un")
async def in_play(wallet: Wallet) -> list[Hand]:
    return await wallet.hands(GAME)


@games.post("/vingt-et-un/{id}/carte")
async def hit(id: str, wallet: Wallet, version: int | None = None) -> Hand:
    def decide(table: Table, draw: Draw) -> Continue | Payout:
        table["player"].append(card(draw))
        return go_on(table, draw)

    return await wallet.move(GAME, id, decide=decide, version=version)


@games.post("/vingt-et-un/{id}/rester")
async def stand(id: str, wallet: Wallet, version: int | None = None) -> Hand:
    return await wallet.move(GAME, id, decide=show_down, version=version)


@games.post("/vingt-et-un/{id}/doubler")
async def double(id: str, wallet: Wallet, version: int | None = None) -> Hand:
    """Stake as much again, for exactly one more card."""

    def decide(table: Table, draw: Draw) -> Payout:
        if len(table["player"]) > 2:
            raise IllegalMove("On ne double que sur ses deux premières cartes.")
        table["player"].append(card(draw))
        return show_down(table, draw, staked=2 * STAKE)

    return await wallet.move(GAME, id, decide=decide, stake=STAKE, version=version)


def card(draw: Draw) -> str:
    return RANKS[draw(0, len(RANKS) - 1)]


def total(cards: list[str]) -> int:
    """A face is worth 10, and one ace is worth 11 if that fits."""
    points = sum(min(RANKS.index(rank) + 1, 10) for rank in cards)
    return points + 10 if "A" in cards and points + 10 <= 21 else points


def go_on(table: Table, draw: Draw) -> Continue | Payout:
    if total(table["player"]) >= 21:
        return show_down(table, draw)
    return Continue(table, player=table["player"], dealer=table["dealer"][:1])


def show_down(table: Table, draw: Draw, staked: int = STAKE) -> Payout:
    """The dealer plays. A win pays twice the stakes, and a tie gives them back."""
    ours, dealer = total(table["player"]), table["dealer"]
    while ours <= 21 and total(dealer) < DEALER_STANDS_AT:
        dealer.append(card(draw))
    if ours > 21 or ours < total(dealer) <= 21:
        return Payout(0, **table)
    return Payout(staked if ours == total(dealer) else 2 * staked, **table)
