"""Whatever the table and the choices, a reading never fails, and never loses a row in silence."""

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from jeux.rules.errors import Malformed
from kermesse.files.choices import NAME_ROLES, WORD_ROLES, to_choices
from kermesse.files.rosters import parse_roster
from kermesse.files.words import parse_words

# Each § becomes letters that no other row has.
CELLS = [
    *["lac§", "Roy§", "Léa M§.", "Il dort, § ronfle", "forêt§ :", "- chat§", "2. mer§", "a§ # b"],
    *['"le§', "clé§ / clef", "Total §", "Classe § 6", "# §", "(§)", "a§ - b - c", "[§]"],
    *["", "", "", "1", "0.5", "Mot", "Indice", "Nom", "Prénom", "Total", "Semaine", "6e B"],
]
MARKS = ["qb", "qc", "qd", "qf", "qg", "qh"]
ROWS = st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=len(MARKS))


@st.composite
def readers(draw):
    parse, roles = draw(st.sampled_from([(parse_words, WORD_ROLES), (parse_roster, NAME_ROLES)]))
    separator = draw(st.none() | st.sampled_from([*";,|:=-", "tab", "none"]))
    header = draw(st.none() | st.booleans())
    columns = draw(st.none() | st.lists(st.sampled_from(["", *roles]), max_size=4).map(",".join))
    said = to_choices(roles, None, separator, header, columns)
    return lambda text: parse(text.encode(), said)


def read(reader, text):
    try:
        return reader(text)[0]
    except Malformed:
        reject()


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(ROWS, st.sampled_from([";", ",", ", ", "\t", " : ", " - "]), readers())
def test_each_row_of_a_ragged_table_is_in_an_entry_or_has_a_note(rows, separator, reader):
    lines = [separator.join(row).replace("§", mark) for row, mark in zip(rows, MARKS, strict=False)]
    entries, notes = read(reader, "\n".join(lines))
    assert all(note.message for note in notes)
    told = " ".join(note.detail for note in notes)
    silent = {n: line for n, line in enumerate(lines, start=1) if any(map(str.isalpha, line))}
    for note in notes:
        silent.pop(note.line, None)
    # One note speaks for all the rows if no column has a role, and one for a whole column.
    if "choose columns, such as" not in told:
        assert len(entries) >= len(silent)
    if "column" not in told:
        marks = [MARKS[n - 1] for n, line in silent.items() if MARKS[n - 1] in line]
        assert [mark for mark in marks if mark not in str(entries)] == []
