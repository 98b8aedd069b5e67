"""Each refusal that an operation declares, brought about for real."""

from collections.abc import Iterator
from typing import Any

from kermesse.actions.play.games import MAX_GAMES_IN_PLAY
from kermesse.api.http.bodies import MAX_LARGE_BODY_BYTES
from kermesse.catalogue import GAMES, PENDU, SCORED_GAMES
from scripts.examples import answers
from scripts.examples.answers import ADA, SEED, first_word
from scripts.examples.record import service
from scripts.examples.recorder import SERVER_KEY, Caller, Recording
from tests.support.api import SPEC, is_valid

_BAD_VALUES: dict[str, Any] = {"text": ""}


def test_every_declared_refusal_can_be_brought_about():
    recording = Recording(SPEC)
    with service() as client:
        # These are the bodies that are then sent again.
        answers.play(Caller(recording, client))
        server = Caller(recording, client).holding(SERVER_KEY)
        _of_any_operation(server)
        _of_hosts_and_accounts(server)
        _of_any_game(server)
        _of_pendu(server)
        _of_the_duel(server)
        _of_contests(server)
        _of_stalls(server)
    limits = {f"{what}_per_minute": 1 for what in ("moves", "sign_ins", "host_requests")}
    with service(**limits) as client:
        _of_limits(Caller(recording, client))

    unseen = set()
    for name, operation in recording.operations.items():
        for status, response in operation["responses"].items():
            if problem := response.get("content", {}).get("application/problem+json"):
                seen = recording.examples[name][status]
                unseen |= problem["examples"].keys() - seen.keys()
                assert seen.keys() <= problem["examples"].keys(), name
                assert all(is_valid(each, problem["schema"]) for each in seen.values()), name
    # These take a fault, a full server, PostgreSQL, or a day.
    faults = {"internal_error", "unavailable", "room_full", "too_many_rooms"}
    assert unseen == faults | {"backup_unavailable", "cursor_expired"}


def _of_limits(anyone: Caller) -> None:
    """Bring about each 429, on a server that allows each caller one request a minute."""
    ada = anyone.holding(anyone.do("sign_up", ADA)["token"])
    ada.do("get_me")
    host = anyone.holding(anyone.holding(SERVER_KEY).do("renew_key")["key"])
    host.do("list_players")
    for operation, body in _declaring(ada, "rate_limited"):
        caller = host if "host" in ada.recording.operations[operation]["tags"] else ada
        caller.refused("rate_limited", operation, body, "x")


def _of_any_operation(server: Caller) -> None:
    host, ada = _room(server, "fermee", closed=True, boards="hosts", self_deletion=False)
    games = _start_each(ada)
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
    host.do("change_room", {"boards": None})
    for operation, body in _declaring(server, "not_found"):
        caller = allowed_to(operation)
        names_something = "{" in server.recording.operations[operation]["path"]
        caller = caller if names_something else caller.in_room("nulle-part")
        caller.refused("not_found", operation, body, "personne")
    for operation, _ in _declaring(server, "body_too_large"):
        too_large = " " * (MAX_LARGE_BODY_BYTES + 1)
        allowed_to(operation).refused("body_too_large", operation, too_large, "x")
    for operation, _ in _declaring(server, "invalid_request"):
        caller = allowed_to(operation)
        if "requestBody" in server.recording.operations[operation]:
            caller.refused("invalid_request", operation, "\0", "x")
        else:
            parameters = server.recording.operations[operation]["parameters"]
            first = next(each["name"] for each in parameters if each["in"] == "query")
            caller.refused(
                "invalid_request", operation, at="x", **{first: _BAD_VALUES.get(first, 0)}
            )
    for operation, body in _declaring(server, "idempotency_key_reused"):
        caller = allowed_to(operation).with_key("used")
        caller.refused("idempotency_key_reused", operation, body, _subject(ada, operation, games))


def _of_hosts_and_accounts(server: Caller) -> None:
    host, ada = _room(server, "comptes")
    grace = ada.holding(ada.do("sign_up", ADA | {"name": "Grace"})["token"])
    server.refused("room_taken", "create_room", {"id": "comptes"})
    host.refused("room_taken", "change_room", {"title": "Kermesse"})
    server.refused("main_room", "delete_room", at="main")
    ada.refused("name_taken", "sign_up", ADA)
    host.refused("name_taken", "add_player", {"name": "Ada"})
    host.refused("name_taken", "rename_player", {"name": "Ada"}, "Grace")
    ada.refused("wrong_credentials", "sign_in", ADA)
    grace.refused("wrong_password", "change_password", {"current": "?", "new": ADA["password"]})
    grace.refused("wrong_password", "delete_me", {"password": "?"})
    host.refused("insufficient_funds", "adjust_balance", {"change": -500, "reason": "Gage"}, "Ada")
    host.do("adjust_balance", {"change": -99.5, "reason": "Gage"}, "Ada")
    host.refused(
        "insufficient_funds", "settle", {"reason": "Pari", "entries": [{"name": "Ada", "stake": 1}]}
    )
    nothing = {"reason": "Rien", "entries": [{"name": "Ada"}], "once": "1"}
    host.do("settle", nothing)
    host.refused("already_settled", "settle", nothing)
    ada.refused("insufficient_funds", "spin_slots")
    ada.refused("insufficient_funds", "bet_roulette", {"stake": "2.50", "number": 17})
    ada.refused("refill_unavailable", "refill")
    host.do("change_room", {"closed": True})
    ada.refused("sign_up_closed", "sign_up", ADA | {"name": "Alan"})


def _of_any_game(server: Caller) -> None:
    _, ada = _room(server, "jeux")
    won = _win(ada, ada.do("start_game")["id"])
    games = _start_each(ada)
    for operation, body in _declaring(server, "stale_game"):
        stale = {**(body or {}), "version": 99}
        ada.refused("stale_game", operation, stale, _subject(ada, operation, games))
    for game in SCORED_GAMES:
        ada.do(ada.recording.posted_to(f"{game.path}/{{id}}/forfeit"), at=games[game.tag])
    for operation, body in _declaring(server, "game_over"):
        ada.refused("game_over", operation, body, _subject(ada, operation, games))
    for _game in range(MAX_GAMES_IN_PLAY):
        _start_each(ada)
    for operation, body in _declaring(server, "too_many_games"):
        ada.refused("too_many_games", operation, body, won)


def _of_pendu(server: Caller) -> None:
    host, ada = _room(server, "pendu", rules={"pendu": {"allowed_penalties": 1}})
    won, game = _win(ada, ada.do("start_game")["id"]), ada.do("start_game")["id"]
    ada.refused("game_not_won", "next_level", at=game)
    ada.refused("not_enough_points", "take_hint", {"pay_with": "points"}, game)
    ada.do("take_hint", {"pay_with": "penalty"}, game)
    ada.refused("hint_unavailable", "take_hint", {"pay_with": "penalty"}, game)
    ada.do("next_level", at=won)
    ada.refused("already_continued", "next_level", at=won)
    host.do("start_season", {"spelling": True, "words": [{"word": "où", "clue": "Le lieu"}]})
    ada.refused("word_first", "make_guess", {"letter": "o"}, ada.do("start_game")["id"])


def _of_the_duel(server: Caller) -> None:
    _, ada = _room(server, "duel", rules={"rpg": {"potions": 0}})
    ada.refused("no_potion_left", "play_turn", {"action": "potion"}, ada.do("start_battle")["id"])


def _of_contests(server: Caller) -> None:
    host, ada = _room(server, "concours", words=[first_word()])
    host.do("start_season", {"games_each": 1})
    host.refused("not_a_contest", "delete_season", at="2")
    for operation, body in _declaring(server, "terms_changed"):
        ada.refused("terms_changed", operation, {**body, "season": 1})
    games = _start_each(ada)
    won = _win(ada, games[PENDU.tag])
    for operation, body in _declaring(server, "no_games_left"):
        ada.refused("no_games_left", operation, body, won)
    host.do("change_season", {"ends_at": "2000-01-01T00:00:00Z"})
    for operation, body in _declaring(server, "season_over"):
        caller = host if operation == "settle" else ada
        caller.refused("season_over", operation, body, _subject(ada, operation, games))


def _of_stalls(server: Caller) -> None:
    host, ada = _room(server, "stands")
    games = _start_each(ada)
    for operation, body in _declaring(server, "stall_closed"):
        tag = server.recording.operations[operation]["tags"][0]
        host.do("change_room", {"stalls": [game.name for game in GAMES if game.tag != tag]})
        ada.refused("stall_closed", operation, body, _subject(ada, operation, games))


def _declaring(caller: Caller, code: str) -> Iterator[tuple[str, dict[str, object] | None]]:
    """Give the operations that declare this code, each with the first example of its body."""
    recording = caller.recording
    for name, operation in recording.operations.items():
        body = next(iter(recording.examples[name].get("body", {}).values()), None)
        if any(f"`{code}`" in each["description"] for each in operation["responses"].values()):
            yield name, body


def _start_each(player: Caller) -> dict[str, str]:
    """Start one of each game that lasts several moves, and give their ids by tag."""
    starts = {game.tag: player.recording.posted_to(game.path) for game in SCORED_GAMES}
    return {tag: player.do(operation)["id"] for tag, operation in starts.items()}


def _subject(caller: Caller, operation: str, games: dict[str, str]) -> str:
    return games.get(caller.recording.operations[operation]["tags"][0], "Ada")


def _room(server: Caller, room_id: str, **choices: object) -> tuple[Caller, Caller]:
    """Create a room, and give its host and a player."""
    key = server.do("create_room", {"id": room_id, "seed": SEED, **choices})["key"]
    host = server.in_room(room_id).holding(key)
    return host, host.holding(host.do("open_session", {"external_id": "1", "name": "Ada"})["token"])


def _win(player: Caller, game: str) -> str:
    player.do("make_guess", {"word": first_word()}, game)
    return game
