from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from jeux.rules.errors import Malformed
from jeux.rules.money import MAX_BALANCE_CENTS, as_short_text
from kermesse.files.scores import ScoreLine, parse_scores
from kermesse.names import name_key, to_name

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)
MISLEADING_NAMES = ["Total", "Nom", "Argent", "Scores", "123", "1.250", "1e5", "O'Neil", "sep"]
# A file that starts with one of these has the signature of an image, a program or a font.
MISLEADING_NAMES += ["BMX", "MZ", "ID3", "OTTO"]


def as_name(typed):
    with suppress(Malformed):
        return to_name(typed)
    return "Ada"


names = st.one_of(
    st.sampled_from(MISLEADING_NAMES),
    st.text("aÉ1 -_.'’", max_size=8).map(as_name),
    st.text(st.characters(categories=["L", "Nd"]), max_size=4).map(as_name),
)
players = st.builds(
    lambda name, cents, password_hash: ScoreLine(name, name_key(name), cents, password_hash),
    names,
    st.integers(0, 3) | st.integers(0, MAX_BALANCE_CENTS),
    st.sampled_from([None, "1" * 128, f"pbkdf2_sha512$220000$0a1b${'e' * 128}"]),
)
boards = st.lists(players, max_size=6, unique_by=lambda player: player.name_key).map(
    lambda board: sorted(board, key=lambda player: (-player.balance_cents, player.name_key))
)
PIECES = [*';;,\t|"# -.€\x1b\u202e', "Nom", "Argent", "Total", "Ada", "12", "250", "sep="]


def ends_like_a_spreadsheet(board):
    total = ScoreLine("Total", "total", sum(player.balance_cents for player in board[:-1]), None)
    return len(board) > 1 and board[-1] == total


@SEEDED
@given(boards)
def test_whatever_the_service_writes_reads_back_exactly(board):
    assume(not ends_like_a_spreadsheet(board))
    text = "".join(
        ";".join(filter(None, [name, as_short_text(cents), password_hash])) + "\n"
        for name, _, cents, password_hash in board
    )
    scores = parse_scores(text.encode())
    assert (scores.lines, scores.notes) == (board, [])


@SEEDED
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=4))
def test_any_text_gives_valid_players_printable_notes_and_at_most_one_fault_a_line(lines):
    text = "\n".join(lines)
    scores = parse_scores(text.encode("utf-8-sig"))
    assert all(to_name(line.name) == line.name for line in scores.lines)
    assert all(str(note).isprintable() for note in scores.notes)
    faults = [note.line for note in scores.notes if note.is_fault]
    assert len(faults) == len(set(faults)) <= len(lines) - len(scores.lines)
