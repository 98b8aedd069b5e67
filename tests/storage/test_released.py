"""What each released format stored still opens whole. A folder of released/ never changes.

Each holds a backup, its score.txt, its rules file, and the answers that Hélène got at the time.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest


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
        sqlite_site.run("restore", shutil.copy(sqlite_site.sqlite_file, "copy.db")).returncode == 0
    )


def test_its_backup_restores(sqlite_site, release, tmp_path):
    assert sqlite_site.run("restore", unpack(release, tmp_path / "backup.db")).returncode == 0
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
