"""Plays through a client from openapi-python-client. Arguments: the server's URL and its key."""

import json
import sys
from typing import TypeVar, assert_type

import httpx
from kermesse_client import AuthenticatedClient, Client, models
from kermesse_client.api.casino import bet_roulette, spin_slots
from kermesse_client.api.duel import forfeit_battle, list_battles, play_turn, start_battle
from kermesse_client.api.fairness import rotate_seed
from kermesse_client.api.host import adjust_balance, get_results, open_session, start_season
from kermesse_client.api.me import get_ledger, get_me, refill
from kermesse_client.api.pendu import (
    forfeit_game,
    list_games,
    make_guess,
    next_level,
    start_game,
    take_hint,
)
from kermesse_client.api.players import get_board, sign_up
from kermesse_client.api.rooms import create_room, delete_room

T = TypeVar("T")


def ok(answer: T | models.Problem | None) -> T:
    assert answer is not None
    assert not isinstance(answer, models.Problem), answer
    return answer


def play_casino(player: AuthenticatedClient) -> None:
    spin = ok(spin_slots.sync(client=player, idempotency_key="first"))
    assert spin == ok(spin_slots.sync(client=player, idempotency_key="first"))
    bet = ok(bet_roulette.sync(client=player, body=models.NewBet(stake="2,50", number=17)))
    print("casino", spin.reels, bet.drawn)
    ok(rotate_seed.sync(client=player))
    refused = refill.sync(client=player)
    assert isinstance(refused, models.Problem)
    assert refused.code is models.ProblemCode.REFILL_UNAVAILABLE


def play_pendu(player: AuthenticatedClient) -> None:
    game = ok(start_game.sync(client=player))
    assert models.GameActionsItem.HINT_PENALTY in game.actions
    hint = models.NewHint(models.NewHintPayWith.HINT_PENALTY, version=game.version)
    ok(take_hint.sync(game.id, client=player, body=hint))
    game = ok(make_guess.sync(game.id, client=player, body=models.NewGuess(word="manege"))).game
    assert ok(list_games.sync(client=player, status=game.status)).items == [game]
    following = ok(next_level.sync(game.id, client=player))
    print("pendu", game.status, ok(forfeit_game.sync(following.id, client=player)).status)


def play_duel(player: AuthenticatedClient) -> None:
    battle = ok(start_battle.sync(client=player))
    while battle.status is models.BattleStatus.PLAYING:
        action = battle.actions[0]
        assert isinstance(action, models.NewTurnAction)
        turn = models.NewTurn(action, version=battle.version)
        battle = ok(play_turn.sync(battle.id, client=player, body=turn)).battle
    assert ok(list_battles.sync(client=player, status=battle.status)).items == [battle]
    another = ok(start_battle.sync(client=player))
    print("duel", battle.status, ok(forfeit_battle.sync(another.id, client=player)).status)


def read_a_later_version(player: AuthenticatedClient) -> None:
    """Today's answers, with values that this client has never heard of."""
    entry = ok(get_ledger.sync(client=player)).items[0].to_dict()
    battle = ok(list_battles.sync(client=player)).items[0].to_dict()
    problem = {"title": "Conflict", "status": 409, "detail": "", "message": "", "code": "nap"}

    def answering(status: int, answer: object) -> AuthenticatedClient:
        transport = httpx.MockTransport(lambda _: httpx.Response(status, text=json.dumps(answer)))
        return AuthenticatedClient("http://later", "token", httpx_args={"transport": transport})

    ledger = {"items": [entry | {"kind": "lottery", "round": {"ticket": 7}}], "next": None}
    kind = ok(get_ledger.sync(client=answering(200, ledger))).items[0].kind
    assert_type(kind, models.LedgerEntryKind | str)
    fleeing = answering(201, battle | {"actions": ["attack", "flee"]})
    known, action = ok(start_battle.sync(client=fleeing)).actions
    assert known is models.NewTurnAction.ATTACK
    refused = spin_slots.sync(client=answering(409, problem))
    assert isinstance(refused, models.Problem)
    print("later", kind, action, refused.code)


def main(url: str, server_key: str) -> None:
    server = AuthenticatedClient(url, server_key)
    room = models.NewRoom(id="python", seed="42", words=["manège"])
    key = ok(create_room.sync(client=server, body=room)).key
    url += "/rooms/python"
    host = AuthenticatedClient(url, key)
    wish = models.ExternalSignIn(external_id="1", name="🔥Ada🔥")
    ada = AuthenticatedClient(url, ok(open_session.sync(client=host, body=wish)).token)
    ok(sign_up.sync(client=Client(url), body=models.SignUp("Grace", "barbe à papa")))

    play_casino(ada)
    play_pendu(ada)
    play_duel(ada)

    ok(adjust_balance.sync("Ada", client=host, body=models.NewAdjustment(5, "Bravo")))
    print("ledger", *(entry.kind for entry in ok(get_ledger.sync(client=ada)).items))
    assert ok(get_board.sync(client=Client(url))).total == 2
    assert ok(get_me.sync(client=ada)).name == "Ada"
    assert "Grace" in ok(get_results.sync(client=host))
    print("season", ok(start_season.sync(client=host)).number)
    read_a_later_version(ada)
    assert delete_room.sync_detailed("python", client=server).status_code == 204


if __name__ == "__main__":
    main(*sys.argv[1:])
