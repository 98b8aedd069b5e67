"""A morning at the fair, in a seeded room: every operation, and every form of each body."""

from jeux._offline.dealer import Dealer
from scripts.examples.recorder import SERVER_KEY, Caller

SEED = "42"
ADA = {"name": "Ada", "password": "barbe à papa"}
LEA = "Léa Martin"
PRIVATE = {"boards": "hosts", "self_deletion": False}


def play(anyone: Caller) -> None:
    server = anyone.holding(SERVER_KEY)
    server.show(
        "create_room",
        "class",
        {"id": "cm2", "title": "La classe de CM2", "closed": True, "stalls": ["pendu", "duel"]}
        | PRIVATE,
    )
    own = {"rules": {"slots": {"jackpot": 35}}, "words": ["manège", "barbe à papa"]}
    server.show("create_room", "own_rules_and_words", {"id": "fete", **own})
    key = server.show("create_room", "seeded", {"id": "tests", "seed": SEED})["key"]
    server.show("list_rooms", "all")
    server.show("delete_room", "class", at="cm2")
    server.show("get_storage", "embedded")
    anyone.show("get_health", "well")

    visitor = anyone.in_room("tests")
    host = visitor.holding(key)
    visitor.show("get_room", "seeded")
    visitor.show("get_rules", "unchanged")
    visitor.show("sign_up", "new_player", ADA)
    ada = visitor.holding(visitor.show("sign_in", "player", ADA)["token"])
    _players_of(host)
    _casino(ada)
    _pendu(ada)
    _duel(ada)
    for board in ("get_board", "get_pendu_board", "get_duel_board"):
        visitor.show(board, "top")
    visitor.show("get_player", "player", at="Ada")
    ada.show("get_me", "player")
    host.show("list_players", "all")
    host.show("list_events", "oldest", limit=3)
    _lesson(server)
    _room_of(host, ada)
    _account(visitor, ada)


def _players_of(host: Caller) -> None:
    host.show("open_session", "with_a_wish", {"external_id": "8035111022467", "name": "🔥Zoé🔥"})
    host.show("open_session", "returning", {"external_id": "8035111022467"})
    host.show("add_player", "pupil", {"name": LEA.lower()})
    host.show("rename_player", "capitals", {"name": LEA}, at=LEA)
    slip = host.show("reset_password", "pupil", {}, at=LEA)
    host.show("adjust_balance", "reward", {"change": "5.00", "reason": "Bonne réponse"}, at=LEA)
    host.show("adjust_balance", "fine", {"change": -2.5, "reason": "Gage"}, at=LEA)
    bet = [{"name": LEA, "stake": 10, "payout": 20}, {"name": "Zoé", "stake": 10}]
    host.show("settle", "bet", {"reason": "Pari sur le duel", "entries": bet})
    gift = {"reason": "Cadeau du jour", "entries": [{"external_id": "8035111022467", "payout": 10}]}
    host.show("settle", "once", gift | {"once": "daily:8035111022467:2026-06-20"})
    host.show("get_results", "before_any_game")
    address = host.show("get_address", "on_the_network")["url"]
    printed = {"id": slip["id"], "name": LEA, "password_stamp": slip["password_stamp"]}
    host.show("note_printed_slips", "one", {"url": address, "slips": [printed]})
    host.show("choose_address", "typed", {"url": "ecole.lan:8000"})
    host.show("choose_address", "back_to_the_default", {"url": None})
    host.show("get_qr_code", "of_the_address", text=address)
    host.show("delete_player", "pupil", at=LEA)


def _casino(ada: Caller) -> None:
    ada.show("spin_slots", "spin", {})
    ada.show("bet_roulette", "stake_as_text", {"stake": "2.50", "number": 17})
    ada.show("bet_roulette", "stake_as_a_number", {"stake": 10, "number": 8})
    ada.show("bet_roulette", "stake_as_typed", {"stake": "0,50 €", "number": 0})
    ada.refused("invalid_request", "bet_roulette", {"stake": 0, "number": 17})
    ada.show("get_ledger", "after_four_rounds")
    # With a season's number, an example would stop working at the next one.
    terms = {"stake": "1.00", "season": None}
    ada.show("spin_slots", "on_the_terms_shown", terms | {"rules": {"jackpot": "500.00"}})
    odds = {"exact_multiplier": 3, "parity_multiplier": 0.5}
    ada.show("bet_roulette", "on_the_terms_shown", terms | {"number": 17, "rules": odds})
    ada.show("get_commitments", "first_seed")
    ada.show("rotate_seed", "new_client_seed", {"client_seed": "ma graine"})
    ada.show("rotate_seed", "same_client_seed", {})
    ada.show("list_revealed_seeds", "two")


def first_word() -> str:
    """Give the word of a new player's first game."""
    return Dealer(SEED).start_pendu().word


def _pendu(ada: Caller) -> None:
    game = ada.show("start_game", "first_level", {})["id"]
    ada.show("make_guess", "letter", {"letter": "e"}, game)
    ada.show("make_guess", "word", {"word": "manège"}, game)
    ada.show("take_hint", "for_a_penalty", {"pay_with": "penalty"}, game)
    ada.show("get_game", "in_play", at=game)
    ada.do("make_guess", {"word": first_word()}, game)
    ada.show("list_games", "one_win")
    game = ada.show("next_level", "any_version", {}, game)["id"]
    ada.show("take_hint", "at_version_0", {"pay_with": "hint_penalty", "version": 0}, game)
    ada.show("take_hint", "for_points", {"pay_with": "points"}, game)
    ada.show("forfeit_game", "any_version", {}, game)
    game = ada.show("start_game", "chosen_level", {"level": 3})["id"]
    ada.show("make_guess", "at_version_0", {"letter": "a", "version": 0}, game)
    ada.show("forfeit_game", "at_version_0", {"version": 0}, ada.do("start_game")["id"])

    quick = ada.holding(ada.do("sign_up", ADA | {"name": "Grace"})["token"])
    game = quick.do("start_game")["id"]
    quick.do("make_guess", {"word": first_word()}, game)
    quick.show("next_level", "won_at_version_1", {"version": 1}, game)


def _duel(ada: Caller) -> None:
    battle = ada.show("start_battle", "new", {})["id"]
    ada.show("play_turn", "attack", {"action": "attack"}, battle)
    ada.show("play_turn", "potion", {"action": "potion"}, battle)
    ada.show("get_battle", "in_play", at=battle)
    ada.show("list_battles", "one_in_play")
    ada.show("forfeit_battle", "any_version", {}, battle)
    ada.show("forfeit_battle", "at_version_0", {"version": 0}, ada.do("start_battle")["id"])
    battle = ada.do("start_battle")["id"]
    turn = ada.show("play_turn", "at_version_0", {"action": "attack", "version": 0}, battle)
    # Until a win, for the board.
    while (status := turn["battle"]["status"]) != "won":
        battle = battle if status == "playing" else ada.do("start_battle")["id"]
        turn = ada.do("play_turn", {"action": "attack"}, battle)


def _lesson(server: Caller) -> None:
    key = server.do("create_room", {"id": "6b", "seed": SEED})["key"]
    host = server.in_room("6b").holding(key)
    host.show("change_room", "no_casino", {"stalls": ["pendu", "duel"]})
    names = host.show(
        "read_roster", "table", "Classe de 6e B\nNom;Prénom\nMartin;Léa\nPetit;Hugo\n"
    )
    lea, _ = (
        host.holding(host.do("open_session", {"external_id": name, "name": name})["token"])
        for name in names["items"]
    )
    table = "Mot;Indice\nsœur;La fille de mes parents\nNoël;Le 25 décembre\nR2-D2;Un robot\n"
    words = host.show("read_words", "with_clues", table)["items"]
    host.show("start_season", "word_contest", {"words": [*words, "manège"]})
    host.show("list_contest_words", "three")
    game = lea.show("start_game", "in_a_word_contest", {})["id"]
    lea.do("make_guess", {"word": "Noëlle"}, game)
    word = host.do("list_hosted_games")["items"][0]["word"]
    lea.show("make_guess", "in_a_word_contest", {"word": word}, game)
    lea.do("forfeit_game", at=lea.do("start_game")["id"])
    host.show("change_season", "later", {"ends_at": "2099-06-30T16:05:00+02:00"})
    host.show("change_season", "with_no_end", {"ends_at": None})
    host.show("change_season", "now", {"ends_at": "2000-01-01T00:00:00+01:00"})
    host.show("get_pendu_board", "of_a_word_contest", search="lea")
    host.show("list_hosted_games", "of_a_word_contest")
    host.show("get_results", "of_a_word_contest", by="pendu")
    host.show(
        "start_season", "spelling_contest", {"title": "Semaine 2", "spelling": True, "words": words}
    )
    game = lea.do("start_game")["id"]
    lea.show("make_guess", "in_a_spelling_contest", {"word": "seur"}, game)
    host.show("get_report", "of_a_spelling_contest")
    host.show("list_player_contests", "two", at=LEA)
    host.show("mend_season", "title", {"title": "Semaine 1"}, at="2")
    host.show("mend_season", "a_word_left_out", {"left_out": ["Noël"]}, at="2")
    host.show("delete_season", "a_contest", at="2")
    host.show("start_season", "keeping_wallets", {"keep_balances": True})
    host.show("give_practice_list", "three", {"words": [*words, {"word": "clé", "also": ["clef"]}]})
    host.show("get_practice_list", "three")
    lea.show("get_practice", "with_a_word_to_review")


def _room_of(host: Caller, ada: Caller) -> None:
    host.show("change_room", "title", {"title": "La fête de l'école"})
    host.show("change_room", "own_words", {"words": ["manège", "barbe à papa", "R2-D2"]})
    host.show(
        "change_room", "own_rules", {"rules": {"players": {"refill": 100, "refill_every_hours": 0}}}
    )
    ada.show("refill", "low_balance", {})
    host.do("adjust_balance", {"change": -1, "reason": "Gage"}, "Ada")
    ada.show("refill", "on_the_terms_shown", {"season": None, "rules": {"refill": "100.00"}})
    host.show("change_room", "server_rules_and_words", {"rules": None, "words": None})
    host.show("change_room", "private", PRIVATE)
    host.show("change_room", "less_private", {"boards": None, "self_deletion": True})
    host.show("change_room", "closed", {"closed": True})
    host.show("start_season", "with_no_end", {})
    host.show("start_season", "contest", {"ends_at": "2099-06-30T16:00:00+02:00", "games_each": 3})
    host.show("list_seasons", "three")
    code = host.show("create_link", "for_a_colleague", {})["code"]
    token = host.holding(code).show("sign_host_in", "with_a_code", {})["token"]
    host.holding(token).show("sign_host_out", "done")
    host.show("renew_key", "new", {})


def _account(visitor: Caller, ada: Caller) -> None:
    visitor.holding(visitor.do("sign_in", ADA)["token"]).show("sign_out", "done")
    # The same password, so that the other examples go on working.
    ada.show("change_password", "password", {"current": ADA["password"], "new": ADA["password"]})
    ada.show("delete_me", "password", {"password": ADA["password"]})
