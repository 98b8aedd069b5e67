import pytest

from jeux.rules.pendu.clues import without_its_word


@pytest.mark.parametrize(
    ("clue", "spellings", "shown"),
    [
        ("Ma SŒUR, ta soeur, leurs sœurs", ["soeur"], "Ma …, ta …, leurs sœurs"),
        ("Noe\u0308l, pas noel", ["noël"], "…, pas noel"),
        ("Aujourd’hui ou aujourdʼhui", ["aujourd'hui"], "… ou …"),
        ("La pomme de terre est une pomme", ["pomme de terre"], "La … est une pomme"),
        ("Un porte-clé, sa clef", ["clé", "Clef"], "Un porte-…, sa …"),
        ("Le chaton d'achat", ["chat"], "Le chaton d'achat"),
    ],
)
def test_a_clue_loses_its_word_where_that_stands_whole(clue, spellings, shown):
    assert without_its_word(clue, *spellings) == shown
