"""What each released format stored still opens whole. A folder of released/ never changes.

Each holds a backup, its score.txt, its rules file, and the answers that Hélène got at the time.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from kermesse.asgi import Settings
from tests.support.api import Api, refusal
from tests.support.hands import create_dice


@pytest.fixture(params=sorted(Path(__file__).with_name("released").iterdir()), ids=lambda p: p.name)
def release(request):
    return request.param


def unpack(release, target):
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(gzip.decompress((release / "backup.db.gz").read_bytes()))
    return target


def answers(release):
    return json.loads((release / "answers.json").read_bytes())


def cut_to(old, new):
    """The new answer without the fields that were added since."""
    if isinstance(old, dict):
        return {key: cut_to(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_its_database_and_rules_give_the_same_answers_and_its_games_go_on(sqlite_site, release):
    unpack(release, sqlite_site.sqlite_file)
    player = sqlite_site.open(rules_file=release / "rules.toml").sign_in("Hélène")
    for path, answer in answers(release).items():
        assert cut_to(answer, player.get(path).json()) == answer
    (game,) = player.read_all("/pendu/games", status="playing")
    won = player.play(f"/pendu/games/{game['id']}/guesses", {"word": "manège"})
    assert won["outcome"] == "right_word"

    # By now the file has changed, and the checksum that it had as a backup no longer applies.
    sqlite_site.close()
    assert (
        sqlite_site.run_in_process(
            "restore", shutil.copy(sqlite_site.sqlite_file, "copy.db")
        ).returncode
        == 0
    )


def test_an_answer_that_the_second_format_kept_with_a_gap_replays_whole(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0002", sqlite_site.sqlite_file)
    sqlite_site.sql("UPDATE replies SET expires_at_ms = 9000000000000")
    ((kept,),) = sqlite_site.sql("SELECT answer FROM replies WHERE idempotency_key = 'turn'")
    before, length, after = kept.split("\x1e")
    player = sqlite_site.open().sign_in("Hélène")
    (battle,) = player.read_all("/rpg/battles", status="playing")
    # It lacks the fields added since, so it is not held against today's document.
    again = player.client.post(
        f"/rpg/battles/{battle['id']}/turns",
        json={"action": "potion"},
        headers={"Authorization": f"Bearer {player.token}", "Idempotency-Key": "turn"},
    )
    history = json.dumps(battle["turns"][: int(length)], separators=(",", ":"))
    assert again.text == before + history + after


def test_the_second_format_gains_searches_a_rooms_games_and_what_closed_them(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0002", sqlite_site.sqlite_file)
    # As that format closed a game for its player: in its row, and not in its state.
    sqlite_site.sql("UPDATE games SET status = 'abandoned' WHERE status = 'playing'")
    sqlite_site.sql("UPDATE games SET season = 0 WHERE kind = 'pendu' AND status = 'abandoned'")
    api = sqlite_site.open()
    player = api.sign_in("Hélène")
    assert [game["closed_by"] for game in player.read_all("/pendu/games")] == ["new_season", None]
    assert [game["closed_by"] for game in player.read_all("/rpg/battles")] == [
        "renew_secrets",
        None,
    ]
    assert [row["name"] for row in api.read("/players", search="helene")["items"]] == ["Hélène"]
    assert [game["player"] for game in api.host.read_all("/rooms/cm2/host/pendu/games")] == ["Zoé"]


def test_a_word_contest_of_the_third_format_goes_on_with_the_words_that_were_left(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0003", sqlite_site.sqlite_file)
    lea = Api(sqlite_site.open().client, prefix="/rooms/6b").sign_in("Léa")
    in_play, won, practice = lea.read_all("/pendu/games")
    assert (in_play["word_number"], practice["closed_by"]) == (2, "new_season")
    games = [in_play, lea.play("/pendu/games"), lea.play("/pendu/games")]
    ended = [won, *(lea.play(f"/pendu/games/{game['id']}/forfeit") for game in games)]
    assert {game["as_written"]: game["clue"] for game in ended} == {
        "sœur": "La fille de mes parents",
        **dict.fromkeys(["Noël", "s’il vous plaît", "château"]),
    }


def test_a_word_that_the_third_format_kept_bare_comes_before_those_typed_since(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0003", sqlite_site.sqlite_file)
    # As that format kept a whole word.
    sqlite_site.sql(
        "UPDATE games SET state = json_insert(state, '$.moves[#]', "
        "json_object('action', 'word', 'value', 'eleve')) WHERE status = 'playing'"
    )
    lea = Api(sqlite_site.open().client, prefix="/rooms/6b").sign_in("Léa")
    (game,) = lea.read_all("/pendu/games", status="playing")
    lea.play(f"/pendu/games/{game['id']}/guesses", {"word": "Maître"})
    (row,) = (each for each in lea.host.read_all("/host/pendu/games") if each["id"] == game["id"])
    assert row["typed"][-2:] == ["eleve", "Maître"]
    room = lea.read("/room")
    assert (room["season"]["title"], room["season"]["spelling"]) == (None, False)


def test_the_fourth_format_keeps_a_spelling_contest_an_address_and_a_custom_round(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0004", sqlite_site.sqlite_file)
    lea = Api(sqlite_site.open().client, prefix="/rooms/cm1").sign_in("Léa")
    (game,) = lea.read_all("/pendu/games", status="playing")
    tries = [
        lea.play(f"/pendu/games/{game['id']}/guesses", {"word": w}) for w in ("eleve", "élève")
    ]
    assert [each["outcome"] for each in tries] == ["wrong_word", "right_word"]
    record = lea.host.read_all("/host/players/Léa/contests")
    assert [(each["title"], each["words"][0]["typed"]) for each in record] == [
        ("Semaine 2", ["élevé", "eleve", "élève"]),
        ("Semaine 1", ["ou", "Où"]),
    ]
    assert lea.host.read("/host/address")["url"] == "https://ecole.example/rooms/cm1/"
    assert lea.read_all("/me/ledger")[-2]["round"]["game"] == "pile-ou-face"


def test_the_fifth_format_keeps_mended_contests_practice_and_slips(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0005", sqlite_site.sqlite_file)
    sqlite_site.use_rules("[slots]\njackpot = 7\n[rpg]\npotions = 77")
    host = Api(sqlite_site.open().client, prefix="/rooms/ce2").host
    (contest,) = host.read_all("/host/players/Léa/contests")
    assert (contest["title"], contest["word_total"]) == ("Semaine 1", 1)
    practice = host.session("Léa").read("/me/practice")
    assert [each["word"] for each in practice["words"] + practice["to_review"]] == [
        "hibou",
        "forêt",
    ]
    printed = {pupil["name"]: pupil["slip_printed"] for pupil in host.read_all("/host/players")}
    assert printed == {"Léa": True, "Noé": False}
    rules = host.read("/rules")
    assert (rules["slots"]["jackpot"], rules["rpg"]["potions"]) == ("7.00", 1)


def test_the_fifth_format_keeps_a_hand_in_play_and_what_was_settled_once(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0005", sqlite_site.sqlite_file)
    with TestClient(create_dice(Settings(**sqlite_site.settings))) as client:
        host = Api(client, prefix="/rooms/site").host
        ada = host.session("Ada")
        (hand,) = ada.read("/des")
        ended = ada.play(f"/des/{hand['id']}/fin")
        assert (len(ended["result"]["rolls"]), ended["balance"]) == (2, "159.50")
        gift = {"reason": "Bis", "once": "welcome:Ada", "entries": [{"name": "Ada", "payout": 5}]}
        assert refusal(host.post("/host/settlements", gift)) == (409, "already_settled")
    sqlite_site.assert_audit_passes()


def test_its_backup_restores(sqlite_site, release, tmp_path):
    assert (
        sqlite_site.run_in_process("restore", unpack(release, tmp_path / "backup.db")).returncode
        == 0
    )
    ledger = answers(release)["/me/ledger"]
    assert cut_to(ledger, sqlite_site.open().sign_in("Hélène").read("/me/ledger")) == ledger


def test_its_score_file_brings_back_the_board_and_the_passwords(site, release):
    shutil.copy(release / "board.txt", site.score_file)
    api, board = site.open(), answers(release)["/players"]
    assert cut_to(board, api.read("/players")) == board
    assert [api.sign_in("Hélène").balance, api.sign_in("Ancien", "abc").balance] == [
        "250.50",
        "5.00",
    ]


def test_a_room_that_was_stored_with_rules_keeps_every_one_of_them(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0004", sqlite_site.sqlite_file)
    ((slug, stored), *_) = sqlite_site.sql("SELECT slug, rules FROM rooms WHERE rules NOT NULL")
    sqlite_site.use_rules("[slots]\njackpot = 7\n[rpg]\npotions = 77")
    rules = sqlite_site.open().read(f"/rooms/{slug}/rules")
    assert cut_to(json.loads(stored), rules) == json.loads(stored)


def test_a_contest_of_the_fourth_format_gets_its_report(sqlite_site):
    unpack(Path(__file__).with_name("released") / "0004", sqlite_site.sqlite_file)
    host = Api(sqlite_site.open().client, prefix="/rooms/cm1").host
    word = host.read("/host/pendu/report")["words"][0]
    assert (word["word"], word["to_review"]) == ("élève", True)
    assert word["misspellings"] == [{"typed": "élevé", "count": 1}]
    assert all(pupil["slip_printed"] for pupil in host.read_all("/host/players"))
