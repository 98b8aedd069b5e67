"""`kermesse add-players`: every player that it adds has a slip that works."""

import signal
import subprocess
from pathlib import Path

import pytest

from kermesse.actions.players import members
from kermesse.cli import add_players
from tests.support.site import KERMESSE, one_line_error


@pytest.fixture
def chosen(api):
    """The main room, whose host has said who reads its boards."""
    api.host.patch("/host/room", json={"boards": "everyone"}).raise_for_status()


def slips(output):
    return dict(line.split(";") for line in output.splitlines())


def names_in(site):
    return {name for (name,) in site.sql("SELECT name FROM players")}


@pytest.mark.one_database
def test_with_no_room_named_nothing_is_created(site, kermesse, file):
    refused = kermesse("add-players", file("Ada"), "--output", "slips.csv")
    assert "room create ID --closed and give --room ID" in one_line_error(refused)
    assert (list(site.folder.iterdir()), Path("slips.csv").exists()) == ([], False)


@pytest.mark.one_database
@pytest.mark.parametrize("cure", [["--closed"], ["--boards", "everyone"], ["--boards", "hosts"]])
def test_a_room_whose_boards_are_public_by_default_is_refused(site, kermesse, file, cure):
    kermesse("room", "create", "6b")
    for slug in "main", "6b":
        command = ["add-players", file("Ada"), "--room", slug, "--output", "slips.csv"]
        assert f"room set {slug} --boards everyone" in one_line_error(kermesse(*command))
    assert (names_in(site), Path("slips.csv").exists()) == (set(), False)
    kermesse("room", "set", "6b", *cure)
    kermesse(*command)
    assert names_in(site) == {"Ada"}


def test_a_second_run_adds_only_the_newcomers(api, kermesse, file):
    host = api.new_room(closed=True, rules={"players": {"starting_balance": 20}})
    roster = "Classe;Nom;Prénom\n6B;N'Golo;Léa\n6B;Roy;Noé\n6B;ROY;Noé\n"
    first = kermesse("add-players", file(roster), "--room", "salle")
    assert list(slips(first.stdout)) == ["Léa N'Golo", "Noé Roy"]
    for told in 'ignored: "Classe"', 'line 4: left out: "Noé ROY"', "salle: 2. Lines left out: 1.":
        assert told in first.stderr

    second = kermesse("add-players", file("léa  n’golo\nZoé\nNoé Roy\n"), "--room", "salle")
    assert list(slips(second.stdout)) == ["Zoé"]
    assert "left as they are: léa n’golo, Noé Roy" in second.stderr
    for name, password in slips(first.stdout + second.stdout).items():
        assert host.holding(None).sign_in(name, password).balance == "20.00"
    assert api.read("/players")["total"] == 0


@pytest.mark.one_database
def test_a_deleted_player_can_be_added_again_and_that_is_said(site, chosen, kermesse, file):
    kermesse("add-players", file("Ada"))
    kermesse("delete-player", "Ada", "--yes")
    again = kermesse("add-players", file("Ada"))
    assert "Deleted or renamed earlier, and added afresh: Ada" in again.stderr
    assert site.score_file.read_text().startswith("Ada;100;pbkdf2_sha512$")


@pytest.mark.one_database
def test_a_roster_with_no_name_is_an_error(site, chosen, kermesse, file):
    assert "no usable name" in one_line_error(kermesse("add-players", file("")))
    assert kermesse("add-players", file("Nom;Prénom\n")).returncode == 1
    assert names_in(site) == set()


@pytest.mark.one_database
def test_a_roster_too_large_for_the_room_adds_nobody(site, chosen, kermesse, file, monkeypatch):
    monkeypatch.setattr(members, "MAX_PLAYERS_IN_A_ROOM", 2)
    refused = kermesse("add-players", file("Ada\nBob\nEve"))
    assert (refused.stdout, "at most 2 players" in refused.stderr) == ("", True)
    assert names_in(site) == set()


def test_a_name_taken_during_its_hash_stays_with_whoever_took_it(
    api, chosen, kermesse, file, monkeypatch
):
    hash_password, rivals = add_players.hash_password, ["Ada"]

    def hash_while_one_signs_up(*arguments):
        # This would fail if the command held the room while it hashes.
        if rivals:
            api.sign_up(rivals.pop())
        return hash_password(*arguments)

    monkeypatch.setattr(add_players, "hash_password", hash_while_one_signs_up)
    run = kermesse("add-players", file("Ada\nBob"))
    assert "The line of Ada is void" in run.stderr
    assert "main: 1." in run.stderr
    assert api.sign_in("Ada").balance == api.sign_in("Bob", slips(run.stdout)["Bob"]).balance


@pytest.mark.one_database
@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_leaves_nobody_without_a_slip(
    site, api, chosen, kermesse, file, interruption
):
    names = [f"Inès {n}" for n in range(12)]
    roster = file("\n".join(names))
    with subprocess.Popen(
        [*KERMESSE, "add-players", roster],
        env=site.environment(password_iterations=100_000),
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as command:
        printed = command.stdout.readline() + command.stdout.readline()
        command.send_signal(interruption)
        printed += command.stdout.read()
    assert {names[0]} <= names_in(site) <= slips(printed).keys() < set(names)
    all_slips = slips(printed + kermesse("add-players", roster).stdout)
    assert [api.sign_in(*slip).read("/me")["name"] for slip in all_slips.items()] == names


@pytest.mark.one_database
def test_only_a_new_file_starts_with_the_mark_that_excel_needs(site, chosen, file):
    output = Path("slips.csv")
    for roster in "Léa", "Léa\nŁucja":
        with output.open("ab") as appended:
            environment = site.environment() | {"PYTHONIOENCODING": "cp1252"}
            command = [*KERMESSE, "add-players", file(roster)]
            subprocess.run(command, env=environment, stdout=appended, check=True, timeout=120)
    assert list(slips(output.read_text("utf-8"))) == ["\ufeffLéa", "Łucja"]


@pytest.mark.one_database
def test_nobody_is_added_whose_slip_cannot_be_written(site, chosen, file):
    with Path("/dev/full").open("wb") as full:
        run = subprocess.run(
            [*KERMESSE, "add-players", file("Ada")],
            env=site.environment(),
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            timeout=120,
        )
    assert run.returncode == 1
    assert run.stderr.endswith("Error: cannot write to standard output: No space left on device\n")
    assert names_in(site) == set()


@pytest.mark.one_database
def test_a_sheet_with_no_header_is_refused_until_its_columns_are_named(site, chosen, kermesse):
    command = [
        "add-players",
        Path(__file__).parents[1] / "files/samples/school.xlsx",
        "--sheet",
        "6e B",
    ]
    refused = kermesse(*command)
    assert (refused.returncode, "give --columns" in refused.stderr) == (1, True)
    assert "is no role" in one_line_error(kermesse(*command, "--columns", "nom,prénom"))
    kermesse(*command, "--columns", "last_name,first_name")
    assert names_in(site) == {"Basile OMBRET", "Ninon ARVEL"}
