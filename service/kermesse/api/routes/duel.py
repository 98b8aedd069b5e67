"""The RPG duel."""

from jeux.rules.duel import Action
from jeux.rules.errors import NoPotionLeft
from kermesse.actions.play import duel
from kermesse.actions.play.duel import BATTLES
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.fields import Body
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.moves import play
from kermesse.api.routes import games
from kermesse.api.routes.games import GameId, Version
from kermesse.catalogue import DUEL

router = Router(tags=[DUEL.tag])


class NewTurn(Body):
    action: Action
    version: Version = None


games.add_start(router, BATTLES, duel.start, "Face a new enemy. You strike first.")


@router.post("/rpg/battles/{id}/turns", responses=refusals(*games.MOVE_REFUSALS, NoPotionLeft))
async def play_turn(
    caller: SignedIn, battle_id: GameId, body: NewTurn
) -> Replayable[duel.Exchange]:
    """Attack, or drink a potion and skip the next turn. A living enemy strikes each turn."""
    needs = BATTLES.needs(battle_id)
    return await play(caller, needs, duel.play_turn, body.version, body.action)


games.add_shared_routes(router, BATTLES, "The players by duels won in the season.")
