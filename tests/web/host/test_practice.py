"""The list that a class is given to practise, and a word's other spellings."""

from playwright.sync_api import expect


def practised(pupil):
    return [(each["word"], each["clue"]) for each in pupil.read("/me/practice")["words"]]


def test_a_list_with_no_clues_is_given_for_practice_then_taken_away(teacher_of, new_class):
    room = new_class()
    lea = room.add("Léa")
    teacher = teacher_of(room).come_in("Nouveau concours", "concours")
    page = teacher.page
    teacher.paste("forêt\nélève")
    expect(page.locator(".alarm")).to_contain_text("en entraînement, ou choisissez Pendu")
    teacher.press("Donner en entraînement")
    expect(page.locator(".part", has_text="en entraînement")).to_contain_text("forêt, élève")
    assert practised(lea) == [("forêt", None), ("élève", None)]
    assert room.api.read("/room")["season"]["word_count"] is None

    teacher.press("Reprendre cette liste")
    page.get_by_label("Indice 1").fill("Des arbres")
    teacher.confirm("Donner en entraînement", "6e B", "Remplacer")
    teacher.sees_lines()
    assert practised(lea) == [("forêt", "Des arbres"), ("élève", None)]
    teacher.confirm("Retirer cette liste", "entraînement", "Retirer")
    expect(teacher.button("Retirer cette liste")).to_have_count(0)
    assert practised(lea) == []


def test_a_list_goes_to_the_chosen_class_and_the_next_one_to_this_class(teacher_of, new_class):
    room, other = new_class(), new_class(title="5e Saule")
    teacher = teacher_of(room).come_in("Nouveau concours", "concours")
    page = teacher.page
    teacher.paste("forêt")
    page.get_by_label("Pour la classe").select_option(label="5e Saule")
    teacher.press("Donner en entraînement")
    expect(page.locator("#room-title")).to_have_text("5e Saule")
    assert practised(other.add("Léa")) == [("forêt", None)]
    teacher.come_in("Nouveau concours", "concours").paste("île")
    expect(page.get_by_label("Pour la classe").locator(":checked")).to_have_text("6e B")


def test_a_word_keeps_its_other_spellings_from_a_list_to_its_revision(teacher_of, new_class):
    room = new_class()
    room.new_season(words=[{"word": "clé", "also": ["clef"], "clue": "Ouvre"}], spelling=True)
    room.end_season(in_seconds=0)
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    teacher.page.get_by_role("checkbox", name="clé").check()
    teacher.press("Rejouer le mot coché")
    teacher.sees_lines("clé / clef", "Ouvre")
    teacher.press("Lancer le concours")
    teacher.sees("Concours")
    listed = room.host.read("/host/pendu/words?season=3")["items"]
    assert listed == [{"word": "clé", "also": ["clef"], "clue": "Ouvre"}]
