import re

import pytest
from click.testing import CliRunner

from kermesse.cli.check_scores import check_scores
from kermesse.errors import OperatorError


def check(path, data):
    path.write_bytes(data)
    return CliRunner().invoke(check_scores, [str(path)])


def test_the_board_is_printed_richest_first_then_by_name_without_hashes(tmp_path):
    data = b"Nom;Argent\nZia;5\nada;5,0\nNo\xc3\xa9;7.5;" + b"ab" * 64
    result = check(tmp_path / "board.txt", data)
    assert result.stdout == "Noé;7.50\nada;5\nZia;5\n"
    assert result.stderr == "line 1: skipped as a header\n"
    assert result.exit_code == 0
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


def test_a_fault_goes_to_standard_error_and_exits_1(tmp_path):
    result = check(tmp_path / "board.txt", b"Ada;5\nZia;-5\n")
    assert result.stdout == "Ada;5\n"
    assert result.stderr == 'line 2: left out: the amount "-5" is negative\n'
    assert result.exit_code == 1


def test_a_missing_file_is_an_operator_error(tmp_path):
    with pytest.raises(OperatorError, match=r"absent\.txt"):
        CliRunner().invoke(check_scores, [str(tmp_path / "absent.txt")], catch_exceptions=False)


def test_thousands_of_bad_lines_are_counted_by_cause(tmp_path):
    lines = (f"Ada;{n}.5\nZia;-{n}\n{chr(0x2600 + n % 99)};1\nLéa;{n}.250\n" for n in range(1, 900))
    result = check(tmp_path / "board.txt", "".join(lines).encode())
    counts = re.findall(r"(line \d+): .* \(and (\d+) more like it\)", result.stderr)
    assert counts == [
        ("line 12", "896"),
        ("line 13", "895"),
        ("line 14", "895"),
        ("line 15", "895"),
    ]
    assert result.exit_code == 1
