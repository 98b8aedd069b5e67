"""Each refusal that an operation declares, brought about for real."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from kermesse.actions.games import MAX_GAMES_IN_PLAY
from kermesse.api.bodies import MAX_ROOM_BODY_BYTES
from scripts.examples.answers import ADA, SEED, first_word
from scripts.examples.recorder import SERVER_KEY, Caller

_CONTEST = timedelta(seconds=2)


def provoke(anyone: Caller) -> None:
    """Follows `answers.play`, whose bodies it sends again."""
    server = anyone.holding(SERVER_KEY)
    _of_any_operation(server)
    _of_hosts_and_accounts(server)
    _of_games(server)
    _of_contests(server)


def provoke_limits(anyone: Caller) -> None:
    """On a server that allows one move and one sign-in a minute."""
    ada = anyone.holding(anyone.do("sign_up", ADA)["token"])
    ada.do("get_me")
    for operation, body in _declaring(ada, "rate_limited"):
        ada.refused("rate_limited", operation, body, "x")


def _of_any_operation(server: Caller) -> None:
    host, ada = _room(server, "fermee", closed=True)
    game, battle = ada.do("start_game")["id"], ada.do("start_battle")["id"]
    host.with_key("used").do("adjust_balance", {"change": 1, "reason": "Bonus"}, "Ada")
    ada.with_key("used").do("rotate_seed", {"client_seed": "une autre"})

    def allowed_to(operation: str) -> Caller:
        tag = server.recording.operations[operation]["tags"][0]
        return {"rooms": server, "host": host}.get(tag, ada)

    for operation, body in _declaring(server, "not_signed_in"):
        allowed_to(operation).holding(None).refused("not_signed_in", operation, body, "x")
    for operation, body in _declaring(server, "forbidden"):
        caller = allowed_to(operation)
        lesser = host if caller is server else ada
        caller.holding(lesser.credential).refused("forbidden", operation, body, "x")
    for operation, body in _declaring(server, "not_found"):
        caller = allowed_to(operation)
        names_something = "{" in server.recording.operations[operation]["path"]
        caller = caller if names_something else caller.in_room("nulle-part")
        caller.refused("not_found", operation, body, "personne")
    for operation, _ in _declaring(server, "body_too_large"):
        allowed_to(operation).refused("body_too_large", operation, " " * MAX_ROOM_BODY_BYTES, "x")
    for operation, body in _declaring(server, "invalid_request"):
        caller = allowed_to(operation)
        if body is not None:
            caller.refused("invalid_request", operation, [], "x")
        elif operation == "get_results":
            caller.refused("invalid_request", operation, season=0)
        else:
            caller.refused("invalid_request", operation, limit=0)
    ada.refused("invalid_request", "bet_roulette", {"stake": 0, "number": 17})
    for operation, body in _declaring(server, "idempotency_key_reused"):
        caller = allowed_to(operation).with_key("used")
        at = _subject(server, operation, game, battle)
        caller.refused("idempotency_key_reused", operation, body, at)


def _of_hosts_and_accounts(server: Caller) -> None:
    host, ada = _room(server, "comptes")
    grace = ada.holding(ada.do("sign_up", ADA | {"name": "Grace"})["token"])
    server.refused("room_taken", "create_room", {"id": "comptes"})
    server.refused("main_room", "delete_room", at="main")
    ada.refused("name_taken", "sign_up", ADA)
    host.refused("name_taken", "add_player", {"name": "Ada"})
    host.refused("name_taken", "rename_player", {"name": "Ada"}, "Grace")
    ada.refused("wrong_credentials", "sign_in", ADA)
    grace.refused("wrong_password", "change_password", {"current": "?", "new": ADA["password"]})
    grace.refused("wrong_password", "delete_me", {"password": "?"})
    host.refused("insufficient_funds", "adjust_balance", {"change": -500, "reason": "Gage"}, "Ada")
    host.do("adjust_balance", {"change": -99.5, "reason": "Gage"}, "Ada")
    ada.refused("insufficient_funds", "spin_slots")
    ada.refused("insufficient_funds", "bet_roulette", {"stake": "2.50", "number": 17})
    ada.refused("refill_unavailable", "refill")
    host.do("change_room", {"closed": True})
    ada.refused("sign_up_closed", "sign_up", ADA | {"name": "Alan"})


def _of_games(server: Caller) -> None:
    _, ada = _room(server, "jeux", rules={"pendu": {"allowed_penalties": 1}})
    won = _win(ada)
    game, battle = ada.do("start_game")["id"], ada.do("start_battle")["id"]
    for operation, body in _declaring(server, "stale_game"):
        stale = {**(body or {}), "version": 99}
        ada.refused("stale_game", operation, stale, _subject(server, operation, game, battle))
    ada.refused("game_not_won", "next_level", at=game)
    ada.refused("not_enough_points", "take_hint", {"pay_with": "points"}, game)
    ada.do("take_hint", {"pay_with": "penalty"}, game)
    ada.refused("hint_unavailable", "take_hint", {"pay_with": "penalty"}, game)
    for _potion in range(3):
        ada.do("play_turn", {"action": "potion"}, battle)
    ada.refused("no_potion_left", "play_turn", {"action": "potion"}, battle)
    ada.do("forfeit_game", at=game)
    ada.do("forfeit_battle", at=battle)
    for operation, body in _declaring(server, "game_over"):
        ada.refused("game_over", operation, body, _subject(server, operation, game, battle))
    for _game in range(MAX_GAMES_IN_PLAY):
        game, battle = ada.do("start_game")["id"], ada.do("start_battle")["id"]
    for operation, body in _declaring(server, "too_many_games"):
        ada.refused("too_many_games", operation, body, won)
    ada.do("forfeit_game", at=game)
    ada.do("next_level", at=won)
    ada.refused("already_continued", "next_level", at=won)


def _of_contests(server: Caller) -> None:
    host, ada = _room(server, "concours", words=[first_word()])
    host.do("start_season", {"games_each": 1})
    won, battle = _win(ada), ada.do("start_battle")["id"]
    for operation, body in _declaring(server, "no_games_left"):
        ada.refused("no_games_left", operation, body, won)
    host.do("start_season", {"ends_at": (datetime.now(UTC) + _CONTEST).isoformat()})
    time.sleep(_CONTEST.total_seconds())
    for operation, body in _declaring(server, "season_over"):
        ada.refused("season_over", operation, body, _subject(server, operation, won, battle))


def _declaring(caller: Caller, code: str) -> Iterator[tuple[str, dict[str, object] | None]]:
    """The operations that declare this code, each with the first example of its body."""
    recording = caller.recording
    for name, operation in recording.operations.items():
        if any(f"`{code}`" in each["description"] for each in operation["responses"].values()):
            yield name, next(iter(recording.examples[name].get("body", {}).values()), None)


def _subject(caller: Caller, operation: str, game: str, battle: str) -> str:
    tag = caller.recording.operations[operation]["tags"][0]
    return {"pendu": game, "duel": battle}.get(tag, "Ada")


def _room(server: Caller, room_id: str, **choices: object) -> tuple[Caller, Caller]:
    """Its host, and a player."""
    key = server.do("create_room", {"id": room_id, "seed": SEED, **choices})["key"]
    host = server.in_room(room_id).holding(key)
    return host, host.holding(host.do("open_session", {"external_id": "1", "name": "Ada"})["token"])


def _win(player: Caller) -> str:
    game: str = player.do("start_game")["id"]
    player.do("make_guess", {"word": first_word()}, game)
    return game
