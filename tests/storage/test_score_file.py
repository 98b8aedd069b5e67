"""score.txt as the database's mirror, and as a source at start-up."""

import errno
import hashlib
import logging
import shlex
import shutil
import stat
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jeux.rules.money import MAX_BALANCE_CENTS, as_short_text
from kermesse.errors import OperatorError
from kermesse.storage.queries import board
from tests.support.api import PASSWORD, refusal
from tests.support.site import Site
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _log_everything(caplog):
    caplog.set_level(logging.INFO, "kermesse")


def lines(site):
    return [";".join(line.split(";")[:2]) for line in site.score_file.read_text().splitlines()]


def copies(site):
    return [copy.read_text() for copy in site.folder.glob(".kermesse/score-*.txt")]


def test_it_lists_name_money_and_hash_richest_first_for_its_owner_only(site):
    site.score_file.write_text("Zoé;0\nbob;99.5\nGressier;999\nAl;99.50\nIan;0.07\n")
    site.open().sign_up("Hélène")
    site.close()
    assert lines(site) == [
        "Gressier;999",
        "Hélène;100",
        "Al;99.50",
        "bob;99.50",
        "Ian;0.07",
        "Zoé;0",
    ]
    stored = site.score_file.read_text().splitlines()[1].split(";")[2]
    scheme, iterations, salt, digest = stored.split("$")
    expected = hashlib.pbkdf2_hmac("sha512", PASSWORD.encode(), salt.encode(), int(iterations))
    assert (scheme, digest) == ("pbkdf2_sha512", expected.hex())
    assert stat.S_IMODE(site.score_file.stat().st_mode) == 0o600
    assert sorted(path.name for path in site.folder.iterdir()) == [".kermesse", "score.txt"]


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(0, MAX_BALANCE_CENTS), min_size=30, max_size=30))
def test_a_board_of_several_chunks_is_written_whole_and_in_order(site, monkeypatch, amounts):
    monkeypatch.setattr(board, "_LINES_PER_CHUNK", 7)
    site.score_file.write_text("".join(f"p{n:02};0\n" for n in range(30)))
    site.open()
    cases = " ".join(f"WHEN 'p{n:02}' THEN {cents}" for n, cents in enumerate(amounts))
    site.sql(f"UPDATE players SET balance_cents = CASE name {cases} END")
    site.close()
    ranked = sorted(enumerate(amounts), key=lambda pair: -pair[1])
    assert lines(site) == [f"p{n:02};{as_short_text(cents)}" for n, cents in ranked]


def test_it_follows_a_move_a_change_by_another_process_and_a_deletion(site, ada):
    balance = ada.play("/casino/slots/spin")["balance"].removesuffix(".00")
    eventually(lambda: lines(site) == [f"Ada;{balance}"])
    site.sql("UPDATE players SET balance_cents = 5")
    eventually(lambda: lines(site) == ["Ada;0.05"])
    ada.play("/me/deletion", {"password": PASSWORD})
    assert eventually(lambda: lines(site) == [])


def test_it_is_alone_enough_to_bring_back_names_balances_and_passwords(site, ada, tmp_path):
    balance = ada.play("/casino/roulette/bets", {"stake": "0.29", "number": 1})["balance"]
    site.close()
    with Site(tmp_path / "elsewhere") as other:
        shutil.copy(site.score_file, other.score_file)
        again = other.open().sign_in("Ada")
        assert [(e["kind"], e["change"]) for e in again.read_all("/me/ledger")] == [
            ("import", balance)
        ]


def test_it_is_imported_again_if_the_database_is_lost(sqlite_site):
    sqlite_site.open().sign_up("Ada")
    sqlite_site.close()
    sqlite_site.sqlite_file.unlink()
    assert sqlite_site.open().sign_in("Ada").balance == "100.00"


def test_its_own_last_export_is_neither_imported_nor_copied(site, ada, caplog):
    site.close()
    site.open()
    assert (copies(site), caplog.messages) == ([], [])


def test_an_older_file_rolls_nothing_back_and_the_warning_says_how_to_apply_it(site, ada, caplog):
    site.close()
    edited = f"ada;5000;{'0' * 128}\nEve;7\nMarc;-5\n"
    site.score_file.write_text(edited)
    api = site.open()
    assert (api.sign_in("Ada").balance, api.read("/players/Eve")["balance"]) == ("100.00", "7.00")
    assert copies(site) == [edited]
    bad_line, differs = (r.message for r in caplog.records if r.levelno == logging.WARNING)
    assert "line 3" in bad_line

    assert site.run(*shlex.split(differs.partition("run: ")[2])[1:]).returncode == 0
    entry = api.sign_in("Ada").read("/me/ledger")["items"][0]
    assert (entry["kind"], entry["change"], entry["balance"]) == (
        "adjustment",
        "4900.00",
        "5000.00",
    )


def test_a_missing_line_deletes_nobody_and_an_old_one_brings_nobody_back(site, api, ada):
    api.sign_up("Bob")
    ada.play("/me/deletion", {"password": PASSWORD})
    site.close()
    site.score_file.write_text("ADA;100\n")
    api = site.open()
    assert lines(site) == ["Bob;100"]
    assert api.sign_up("Ada").balance == "100.00"


def test_an_edit_made_while_serving_is_copied_before_it_is_replaced(site, caplog):
    api = site.open()
    with site.lock():
        site.score_file.write_text("Eve;7\n")
    api.sign_up("Ada")
    eventually(lambda: lines(site) == ["Ada;100"])
    assert copies(site) == ["Eve;7\n"]
    assert "a copy is kept" in caplog.text


def test_a_name_with_no_hash_goes_with_its_money_to_the_first_who_signs_up(site):
    site.score_file.write_text("Gressier;999\n")
    api = site.open()
    assert api.read("/players/gressier")["claimable"]
    assert api.post("/sessions", {"name": "Gressier", "password": ""}).status_code == 401
    me = api.sign_up("GRESSIER").read("/me")
    assert (me["name"], me["balance"], me["claimable"]) == ("Gressier", "999.00", False)
    assert api.post("/players", {"name": "Gressier", "password": PASSWORD}).status_code == 409


def test_with_claims_off_such_a_name_waits_for_set_password(site):
    site.score_file.write_text("Gressier;999\n")
    api = site.open(claim_imported=False)
    response = api.post("/players", {"name": "Gressier", "password": PASSWORD})
    assert refusal(response) == (409, "name_taken")
    assert not api.read("/players/Gressier")["claimable"]
    site.run("set-password", "Gressier", stdin=PASSWORD)
    assert api.sign_in("Gressier").balance == "999.00"


def test_a_bare_sha512_works_at_any_length_and_is_replaced_at_sign_in(site):
    site.score_file.write_text(f"Ada;5;{hashlib.sha512(b'abc').hexdigest().upper()}\n")
    api = site.open()
    assert api.post("/sessions", {"name": "Ada", "password": "abd"}).status_code == 401
    api.sign_in("Ada", "abc")
    eventually(lambda: site.score_file.read_text().startswith("Ada;5;pbkdf2_sha512$10$"))
    assert api.sign_in("Ada", "abc").balance == "5.00"


def test_a_file_that_is_not_text_stops_start_up_and_is_left_alone(site):
    site.score_file.write_bytes(picture := b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(OperatorError, match="text"):
        site.open()
    assert site.score_file.read_bytes() == picture


@contextmanager
def held_open(file):
    """As Excel holds a file on Windows: others may read it, but neither write nor replace it."""
    real_open, real_replace = Path.open, Path.replace

    def refuse_if(is_refused):
        if is_refused:
            raise PermissionError(errno.EACCES, "Permission denied")

    def open_(path, mode="r", *args, **options):
        refuse_if(path == file and "w" in mode)
        return real_open(path, mode, *args, **options)

    def replace(path, target):
        refuse_if(target == file)
        return real_replace(path, target)

    with mock.patch.multiple(Path, open=open_, replace=replace):
        yield


def test_a_command_does_its_work_while_excel_holds_the_file(sqlite_site, caplog):
    sqlite_site.score_file.write_text("Eve;7\n")
    with held_open(sqlite_site.score_file):
        assert sqlite_site.run_in_process("set-balance", "Eve", 9).returncode == 0
    assert caplog.text.count("such as Excel: close it") == 1
    assert sqlite_site.open().read("/players/Eve")["balance"] == "9.00"


def test_a_server_catches_up_once_excel_lets_go_of_the_file(sqlite_site, caplog):
    sqlite_site.score_file.write_text("Eve;7\n")
    with held_open(sqlite_site.score_file):
        sqlite_site.open().sign_up("Ada")
        eventually(lambda: "will be tried again" in caplog.text)
        assert lines(sqlite_site) == ["Eve;7"]
    eventually(lambda: lines(sqlite_site) == ["Ada;100", "Eve;7"])


def test_a_symbolic_link_stays_one(sqlite_site, tmp_path):
    (tmp_path / "board.txt").write_text("Eve;7\n")
    sqlite_site.score_file.symlink_to(tmp_path / "board.txt")
    sqlite_site.open().sign_up("Ada")
    sqlite_site.close()
    assert sqlite_site.score_file.is_symlink()
    assert lines(sqlite_site) == ["Ada;100", "Eve;7"]
