"""A season's results as CSV, the search of a board, and the reading of a host's files."""

import csv
import io
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from tests.support.api import refusal

GAMES, SEASONS, SPIN = "/pendu/games", "/host/seasons", "/casino/slots/spin"


def lines(host, **params):
    return host.get("/host/results", params=params).content.decode("utf-8-sig").splitlines()


def test_results_by_a_board_count_one_season_and_end_with_those_who_did_not_play(api):
    rules = {"rpg": {"enemy_hp": 1}, "slots": {"jackpot": 0}}
    host = api.new_room(words=["ab"], rules=rules)
    ada, bob, cleo, _ = map(host.session, ("Ada", "Bob", "Cléo", "Absent"))

    def end(player, path, how, body=None):
        player.play(f"{player.post(path).headers['Location']}/{how}", body)

    for _ in range(2):
        for player in (ada, ada, bob, cleo):
            player.play(SPIN)
        end(bob, GAMES, "guesses", {"word": "ab"})
        end(ada, GAMES, "forfeit")
        cleo.play(GAMES)
        end(cleo, "/rpg/battles", "turns", {"action": "attack"})
        tables = {by: lines(host, by=by) for by in ("casino", "pendu", "duel")}
        assert tables == {
            "casino": [
                "rank;name;balance;spins;bets;external_id",
                '1;Bob;"99,00";1;0;Bob',
                '1;Cléo;"99,00";1;0;Cléo',
                '3;Ada;"98,00";2;0;Ada',
                ';Absent;"100,00";0;0;Absent',
            ],
            "pendu": [
                "rank;name;score;played;won;lost;external_id",
                "1;Bob;4;1;1;0;Bob",
                "2;Ada;0;1;0;1;Ada",
                "2;Cléo;0;1;0;0;Cléo",
                ";Absent;0;0;0;0;Absent",
            ],
            "duel": [
                "rank;name;score;played;won;lost;external_id",
                "1;Cléo;1;1;1;0;Cléo",
                *(f";{name};0;0;0;0;{name}" for name in ("Absent", "Ada", "Bob")),
            ],
        }
        host.play(SEASONS)
    host.session("Tardif").play(SPIN)
    for season in (1, 2):
        assert {by: lines(host, by=by, season=season) for by in tables} == tables
    assert refusal(host.get("/host/results?by=slots")) == (422, "invalid_request")


def test_a_word_contest_has_a_column_for_each_word(api):
    host = api.new_room(seed="lundi", rules={"pendu": {"allowed_penalties": 1}})
    host.play(SEASONS, {"words": ["sœur", "Noël", "vrai", "prénom"]})
    ada, bob, _ = map(host.session, ("Ada", "Bob", "Absent"))
    order = [bob.play(f"{GAMES}/{bob.play(GAMES)['id']}/forfeit")["as_written"] for _ in range(4)]
    for typed in (["z", order[0]], [order[1]], ["z", "z"], ["z"]):
        game = ada.post(GAMES).headers["Location"]
        for word in typed:
            ada.play(f"{game}/guesses", {"word": word})
    marks = dict(zip(order, ("1", "0", "raté", ""), strict=True))
    table = [
        "rank;name;score;penalties;played;won;lost;external_id;sœur;Noël;'vrai;prénom",
        "1;Ada;2;1;4;2;1;Ada;" + ";".join(map(marks.get, ("sœur", "Noël", "vrai", "prénom"))),
        "2;Bob;0;0;4;0;4;Bob;raté;raté;raté;raté",
        ";Absent;0;0;0;0;0;Absent;;;;",
    ]
    assert lines(host, by="pendu") == table
    host.play(SEASONS)
    assert lines(host, by="pendu", season=2) == table
    assert lines(host, season=2)[2].startswith('1;Ada;"100,00";2;0;')
    again = host.play("/host/readings/roster", content="\n".join(table).encode())
    assert again["items"] == ["Ada", "Bob", "Absent"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_keeps_columns_and_texts_and_reads_amounts(sqlite_site, tmp_path):
    host = sqlite_site.open().new_room()
    texts = ["Avril 2", "2 mai", "Déc. 25", "Vrai", "FAUX", "007", "1-2", "1e5", "5 pm", "Léa"]
    texts += ["=1+1", "a,=1+1", 'a;"b', "2,5 %", "1,5 €", "12:30", "Mars", "Julie 2", "1 000"]
    for text in texts:
        name = host.session(text).read("/me")["name"]
        host.play(f"/host/players/{name}/adjustments", {"change": 2.5, "reason": "Bravo"})
    (file := tmp_path / "results.csv").write_bytes(host.get("/host/results").content)
    # Tabs, commas and semicolons all split, as by default. French, with special numbers detected.
    options = ["--headless", "--infilter=CSV:9/44/59,34,76,1,,1036,false,true", "--convert-to"]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, *options, "ods", file], check=True, timeout=120)

    sheet = ElementTree.fromstring(zipfile.ZipFile(tmp_path / "results.ods").read("content.xml"))
    heading, *rows = csv.reader(io.StringIO(file.read_text("utf-8-sig")), delimiter=";")
    assert len(rows) == len(texts)
    for row, opened in zip(rows, sheet.findall(".//{*}table-row")[1:], strict=True):
        cells = []
        for cell in opened:
            traits = {name.partition("}")[2]: value for name, value in cell.attrib.items()}
            value = traits.get("formula") or traits.get("value") or "".join(cell.itertext())
            cells += [(traits.get("value-type"), value)] * int(
                traits.get("number-columns-repeated", 1)
            )
        assert cells[2] == ("float", "102.5")
        for place in (1, heading.index("external_id")):
            assert cells[place] == ("string", row[place])
    assert {"Léa", "Mars", "Julie 2"} < {row[1] for row in rows}


def test_a_search_finds_names_whatever_their_case_accents_and_hyphens_with_true_ranks(api):
    host = api.new_room(rules={"rpg": {"enemy_hp": 1}})
    names = ["Léa Martin", "Hugo", "Jean-Pierre Cœur", "Camille Aubert", "MARTIN Lea", "D’Arc_2"]
    for reward, name in zip((9, 7, 7, 5, 5, 1), names, strict=True):
        player = host.session(name)
        host.play(f"/host/players/{name}/adjustments", {"change": reward, "reason": "Bravo"})
        for _ in range(reward // 4):
            player.play(
                player.post("/rpg/battles").headers["Location"] + "/turns", {"action": "attack"}
            )

    def found(search, board="/players", **params):
        page = host.read(board, search=search, **params)
        return page["total"], [(row["rank"], row["name"]) for row in page["items"]]

    assert found("lea martin") == found(" MARTIN-léa ") == (2, [(1, names[0]), (4, names[4])])
    assert found("lea", limit=1, offset=1) == (2, [(4, names[4])])
    assert found("lea", "/rpg/board") == (2, [(1, names[0]), (2, names[4])])
    for search in ("jean pierre", "jeanpierre", "Pierre‑Jean coeur"):
        assert found(search) == (1, [(2, names[2])])
    assert found("d'arc") == found("_") == (1, [(6, names[5])])
    assert [found(search) for search in ("%", "/", "hugo martin", "hugo\0'")] == [(0, [])] * 4
    assert found("hugo", "/pendu/board") == (0, [])
    assert found(" ")[0] == found("")[0] == 6
    assert [each["rank"] for each in host.read_all("/host/players")] == [6, 4, 4, 2, 2, 1]

    host.patch("/host/players/Hugo", {"name": "Zoé"})
    host.delete("/host/players/Léa Martin")
    host.play(SEASONS)
    assert [found(search, season=1) for search in ("hugo", "zoe")] == [(0, []), (1, [(1, "Zoé")])]
    assert refusal(host.get("/players?search=a&around=Zoé")) == (422, "invalid_request")


@pytest.mark.one_database
def test_a_file_is_read_with_notes_in_both_languages_and_nothing_changes(api):
    host, roster, words = api.new_room(), "/host/readings/roster", "/host/readings/words"
    read = host.play(roster, content="Nom;Prénom\r\nMartin;Léa\r\n<b>;x\r\n".encode("cp1252"))
    assert read["items"] == ["Léa Martin"]
    assert "is not allowed" in read["notes"][-1]["detail"]
    assert "n'est pas permis" in read["notes"][-1]["message"]
    assert read["notes"][-1]["line"] == 3
    read = host.play(words, content="Mot;Indice\nSœur;<b>Fille</b>\nNoël\n".encode())
    assert read["items"] == [
        {"word": "Sœur", "clue": "<b>Fille</b>"},
        {"word": "Noël", "clue": None},
    ]
    assert host.read("/players")["total"] == 0
    assert host.play(words)["items"] == []

    assert "--data-binary" in host.post(roster, files={"file": b"Ada"}).json()["detail"]
    assert refusal(host.post(roster, content=b"%PDF-1.7\0")) == (422, "invalid_request")
    assert refusal(host.post(words, content=b"a" * (2**20 + 1))) == (413, "body_too_large")


@pytest.mark.one_database
@pytest.mark.parametrize("reading", ["roster", "words"])
def test_a_reading_has_at_most_10000_rows_or_entries(api, reading):
    path = f"/host/readings/{reading}"
    assert api.host.post(path, content="Ada\n" * 10_000).is_success
    for too_long in "1\n" * 500_000, str(["1"] * 10_001):
        assert "more than 10,000 entries" in api.host.post(path, content=too_long).json()["detail"]
