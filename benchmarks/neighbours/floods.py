"""The heaviest requests of each route. A flood goes round its list for as long as it lasts."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import click

from benchmarks.neighbours import hard_files
from benchmarks.neighbours.scenes import PAGE, Request, Scene, made_up_words
from benchmarks.sites import CROWD, POOREST
from benchmarks.wrk import CONNECTIONS
from tests.support.api import PASSWORD, SPEC, Api

_Requests = Callable[[Scene], Iterable[Request]]

# For requests that each succeed only once: about what a flood gets through.
_MANY = 1000
_FAR_AHEAD = "2999-01-01T00:00:00Z"
_ATTACK = {"action": "attack"}


class Heavy(NamedTuple):
    requests: _Requests
    title: str = ""
    has_a_size: bool = False
    """Whether its input, or what it reads, follows the scene's share."""
    may_be_refused: bool = False


class Flood(NamedTuple):
    title: str
    method: str
    template: str
    heavy: Heavy


def floods_of(routes: Sequence[str]) -> list[Flood]:
    """List the floods of these operations, or else of all that the OpenAPI document has."""
    operations = {
        operation["operationId"]: (method.upper(), template)
        for template, methods in SPEC["paths"].items()
        for method, operation in methods.items()
    }
    if unknown := set(routes) - operations.keys():
        raise click.ClickException(f"the OpenAPI document has no operation {sorted(unknown)}")
    if left_out := operations.keys() - _HEAVIEST.keys():
        raise click.ClickException(f"{__name__} lacks the heaviest request of {sorted(left_out)}")
    return [
        Flood(f"`{route}`{heavy.title and ', '}{heavy.title}", *operations[route], heavy)
        for route in routes or operations
        for heavy in _HEAVIEST[route]
    ]


_sized = partial(Heavy, has_a_size=True)


def _by_players(body: Any = None, count: int = 16) -> _Requests:
    return lambda scene: (Request(player, body) for player in scene.players(count))


def _with_passwords(body: Any) -> _Requests:
    return lambda scene: (Request(player, body) for player in scene.with_passwords())


def _in_pendu(body: Any = None) -> _Requests:
    return lambda scene: (Request(one, body, {"id": game}) for one, game in scene.pendu_games())


def _in_long_duels(body: Any = None) -> _Requests:
    return lambda scene: (Request(one, body, {"id": duel}) for one, duel in scene.long_duels(8))


def _by_the_veteran(**given: Any) -> _Requests:
    return lambda scene: [Request(scene.veteran, given=given)]


def _of_the_school(**given: Any) -> _Requests:
    return lambda scene: [Request(scene.veteran.holding(scene.school.token), given=given)]


def _of_the_crowd(**given: Any) -> _Requests:
    return lambda scene: [Request(scene.crowd, given=given)]


def _by_a_host(body: Callable[[Scene], Any] = lambda _: None, **given: Any) -> _Requests:
    return lambda scene: [Request(scene.room(), body(scene), given)]


def _numbered(body: Callable[[int], Any]) -> _Requests:
    def requests(scene: Scene) -> Iterable[Request]:
        host = scene.room()
        return (Request(host, body(number)) for number in range(_MANY))

    return requests


def _about_players(body: Callable[[str], Any] = lambda _: None) -> _Requests:
    def requests(scene: Scene) -> Iterable[Request]:
        host, names = _a_class(scene, CONNECTIONS)
        return (Request(host, body(name), {"name": name}) for name in names)

    return requests


def _by_the_operator(**given: Any) -> _Requests:
    return lambda scene: [Request(scene.operator, given=given)]


def _a_class(scene: Scene, size: int) -> tuple[Api, list[str]]:
    scene.players(size, host := scene.room())
    return host, [f"Joueur {number}" for number in range(size)]


def _won_games(scene: Scene) -> Iterable[Request]:
    for player in scene.players(16, scene.room(words=["chat"])):
        game = player.play("/pendu/games")["id"]
        player.play(f"/pendu/games/{game}/guesses", {"word": "chat"})
        yield Request(player, given={"id": game})


def _turns_from_memory(scene: Scene) -> Iterable[Request]:
    for player, duel in scene.long_duels(8):
        player.play(f"/rpg/battles/{duel}/turns", _ATTACK)
        yield Request(player, _ATTACK, {"id": duel})


def _sign_ins(scene: Scene) -> Iterable[Request]:
    visitor = scene.crowd.holding(None)
    return (Request(visitor, {"name": f"Foule{n}", "password": PASSWORD}) for n in range(_MANY))


def _refills(scene: Scene) -> Iterable[Request]:
    host = scene.room(rules={"players": {"starting_balance": 0, "refill": 10}})
    return map(Request, scene.players(16, host))


def _settlement(scene: Scene) -> Iterable[Request]:
    host, names = _a_class(scene, scene.of(100))
    entries = [{"name": name, "stake": 1, "payout": 2} for name in names]
    return [Request(host, {"reason": "é" * 200, "entries": entries})]


def _slips(scene: Scene) -> Iterable[Request]:
    known = scene.crowd.read("/host/players", limit=PAGE)["items"]
    slips = [{key: each[key] for key in ("id", "name", "password_stamp")} for each in known]
    return [Request(scene.crowd, {"url": None, "slips": slips * scene.of(10)})]


def _words_left_out(scene: Scene) -> Iterable[Request]:
    host, words = scene.room(), scene.contest_words()
    host.play("/host/seasons", {"words": words})
    return [Request(host, {"left_out": [each["word"] for each in words[1:]]}, {"number": 2})]


def _contest_deletions(scene: Scene) -> Iterable[Request]:
    host = scene.room()
    for _ in range(CONNECTIONS):
        host.play("/host/seasons", {"words": ["chat"]})
    return (Request(host, given={"number": 2 + number}) for number in range(CONNECTIONS))


def _new_rooms(scene: Scene) -> Iterable[Request]:
    words = _longest_list(scene)
    return (Request(scene.operator, {"id": secrets.token_hex(6), **words}) for _ in range(16))


def _room_deletions(scene: Scene) -> Iterable[Request]:
    ids = [scene.room().prefix.removeprefix("/rooms/") for _ in range(CONNECTIONS)]
    return (Request(scene.operator, given={"id": each}) for each in ids)


def _longest_list(scene: Scene) -> dict[str, Any]:
    return {"words": made_up_words(scene.of(100_000))}


def _boards() -> list[Heavy]:
    return [_sized(_of_the_crowd(limit=PAGE, search="foule"), "a search")]


def _readings() -> list[Heavy]:
    return [
        _sized(_by_a_host(file), title, may_be_refused=True)
        for title, file in hard_files.ALL.items()
    ]


_HEAVIEST: dict[str, list[Heavy]] = {
    "spin_slots": [Heavy(_by_players(count=CONNECTIONS))],
    "bet_roulette": [Heavy(_by_players({"stake": 1, "number": 17}, CONNECTIONS))],
    "start_game": [Heavy(_by_players({"level": 5}))],
    "list_games": [_sized(_by_the_veteran(limit=PAGE))],
    "make_guess": [Heavy(_in_pendu({"word": "é" * 64}))],
    "take_hint": [Heavy(_in_pendu({"pay_with": "penalty"}))],
    "next_level": [Heavy(_won_games)],
    "forfeit_game": [Heavy(_in_pendu())],
    "get_game": [Heavy(_in_pendu())],
    "get_pendu_board": _boards(),
    "start_battle": [Heavy(_by_players())],
    "list_battles": [
        _sized(lambda scene: [Request(scene.long_duels(1, 20)[0][0], given={"limit": PAGE})])
    ],
    "play_turn": [_sized(_in_long_duels(_ATTACK)), _sized(_turns_from_memory, "from memory")],
    "forfeit_battle": [_sized(_in_long_duels())],
    "get_battle": [_sized(_in_long_duels())],
    "get_duel_board": _boards(),
    "sign_up": [Heavy(_numbered(lambda n: {"name": f"Joueur {n}", "password": "é" * 128}))],
    "get_board": [
        *_boards(),
        _sized(
            lambda scene: [Request(scene.crowd, given={"offset": scene.of(CROWD) - PAGE})],
            "the last page",
        ),
    ],
    "sign_in": [Heavy(_sign_ins)],
    "sign_out": [Heavy(_by_players(count=CONNECTIONS))],
    "get_player": [_sized(_of_the_crowd(name=POOREST))],
    "get_me": [_sized(_by_the_veteran())],
    "get_ledger": [_sized(_by_the_veteran(limit=PAGE))],
    "refill": [Heavy(_refills)],
    "change_password": [Heavy(_with_passwords({"current": PASSWORD, "new": PASSWORD}))],
    "delete_me": [Heavy(_with_passwords({"password": PASSWORD}))],
    "get_commitments": [Heavy(_by_players())],
    "rotate_seed": [Heavy(_by_players({"client_seed": "x" * 64}))],
    "list_revealed_seeds": [_sized(_by_the_veteran(limit=PAGE))],
    "get_room": [Heavy(_by_the_veteran())],
    "get_rules": [Heavy(_by_the_veteran())],
    "list_seasons": [_sized(_by_the_veteran(limit=PAGE))],
    "change_room": [
        _sized(_by_a_host(_longest_list), "100,000 words"),
        _sized(
            _by_a_host(lambda scene: {"words": ["1"] * scene.of(260_000)}),
            "260,000 unusable words",
            may_be_refused=True,
        ),
    ],
    # A room's own key would end at the first request.
    "renew_key": [Heavy(lambda scene: [Request(scene.room().holding(scene.operator.token))])],
    "create_link": [Heavy(_by_a_host())],
    "sign_host_in": [Heavy(_by_a_host())],
    "sign_host_out": [Heavy(_by_a_host())],
    "note_printed_slips": [_sized(_slips)],
    "open_session": [Heavy(_numbered(lambda n: {"external_id": str(n), "name": "Le même nom"}))],
    "add_player": [Heavy(_numbered(lambda n: {"name": f"Joueur {n}"}))],
    "list_players": [_sized(_of_the_crowd(limit=PAGE))],
    "rename_player": [Heavy(_about_players(lambda name: {"name": name.upper()}))],
    "delete_player": [Heavy(_about_players())],
    "reset_password": [
        Heavy(_about_players()),
        Heavy(_by_a_host(name="Personne"), "an unknown name", may_be_refused=True),
    ],
    "adjust_balance": [Heavy(_about_players(lambda _: {"change": 1, "reason": "é" * 200}))],
    "settle": [_sized(_settlement)],
    "list_events": [_sized(_of_the_school(limit=PAGE))],
    "start_season": [_sized(_by_a_host(lambda scene: {"words": scene.contest_words()}))],
    "change_season": [Heavy(_by_a_host(lambda _: {"ends_at": _FAR_AHEAD}))],
    "mend_season": [_sized(_words_left_out)],
    "delete_season": [Heavy(_contest_deletions)],
    "get_report": [_sized(_of_the_school())],
    "get_practice": [_sized(_by_the_veteran())],
    "get_practice_list": [Heavy(_of_the_school())],
    "give_practice_list": [_sized(_by_a_host(lambda scene: {"words": scene.contest_words()}))],
    "get_results": [_sized(_of_the_crowd())],
    "list_hosted_games": [_sized(_of_the_school(limit=PAGE))],
    "list_contest_words": [_sized(_of_the_school())],
    "list_player_contests": [_sized(_of_the_school(name="Ada", limit=PAGE))],
    "read_roster": _readings(),
    "read_words": _readings(),
    "get_address": [Heavy(_by_a_host())],
    "choose_address": [Heavy(_by_a_host(lambda _: {"url": "ecole.example"}))],
    "get_qr_code": [
        _sized(lambda scene: [Request(scene.room(), given={"text": "🎡" * scene.of(500)})])
    ],
    "create_room": [_sized(_new_rooms)],
    "list_rooms": [Heavy(_by_the_operator(limit=PAGE))],
    "delete_room": [Heavy(_room_deletions)],
    "get_storage": [Heavy(_by_the_operator())],
    # PostgreSQL has none.
    "get_backup": [Heavy(_by_the_operator(), may_be_refused=True)],
    "get_health": [Heavy(lambda scene: [Request(scene.stranger)])],
    "get_metrics": [Heavy(lambda scene: [Request(scene.stranger)])],
}
