"""A list is shown as it was read, and the host says which column is what."""

from playwright.sync_api import expect

from tests.files.samples import sample
from tests.web.network import LostRequests


def choose(teacher, menu, label):
    teacher.page.get_by_role("combobox", name=menu).select_option(label=label)
    teacher.settle()


def test_a_workbook_s_sheet_and_columns_are_chosen_on_the_page(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    teacher.drop("école.xlsx", sample("school.xlsx"))
    expect(teacher.page.get_by_label("Feuille")).to_have_value("")
    teacher.sees_lines()
    choose(teacher, "Feuille", "6e B")
    expect(teacher.page.locator(".cells td")).to_have_text(["OMBRET", "Basile", "ARVEL", "Ninon"])
    expect(teacher.page.locator(".notes")).to_contain_text("Choisissez")
    choose(teacher, "Colonne 1", "Nom")
    choose(teacher, "Colonne 2", "Prénom")
    teacher.sees_lines("Basile OMBRET", "Ninon ARVEL")
    teacher.press("Inscrire ces élèves")
    teacher.sees_slips("Basile OMBRET", "Ninon ARVEL")


def test_each_choice_shows_its_words_at_once(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    page = teacher.page
    teacher.menu("Concours", "Nouveau concours")
    teacher.paste("Sens : Vocable\nclog, hoof : sabot\n<b>lamp</b>, light : lanterne")
    choose(teacher, "Séparateur", "Deux-points :")
    expect(page.locator(".cells td").nth(4)).to_have_text("<b>lamp</b>, light")
    page.get_by_label("La première ligne").check()
    expect(page.locator(".labels")).to_be_visible()
    choose(teacher, "Colonne 2", "Indice")
    choose(teacher, "Colonne 1", "Indice")
    expect(page.locator(".notes")).to_contain_text("Aucune colonne")
    page.get_by_label("Colonne 2").focus()
    choose(teacher, "Colonne 2", "Mot")
    teacher.sees_lines("sabot", "clog, hoof", "lanterne", "<b>lamp</b>, light")
    expect(page.get_by_label("Colonne 2")).to_be_focused()


def test_the_menus_still_work_after_a_reload(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    teacher.page.on("dialog", lambda warning: warning.accept())
    teacher.drop("école.ods", sample("school.ods"))
    choose(teacher, "Feuille", "6e B")
    choose(teacher, "Colonne 1", "Nom")
    teacher.reload()
    expect(teacher.page.get_by_label("Feuille")).to_have_value("6e B")
    choose(teacher, "Colonne 2", "Prénom")
    teacher.sees_lines("Basile OMBRET", "Ninon ARVEL")


def test_a_pupil_who_was_left_out_is_taken_back(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    page = teacher.page
    teacher.paste("Nom;Prénom\nRoy;Zoé\nRoy;Zoé")
    expect(page.locator(".notes li").last).to_contain_text("déjà à la ligne 2")
    teacher.press("Reprendre la ligne 3")
    teacher.sees_lines("Zoé Roy", "Zoé Roy")
    expect(page.get_by_label("Nom 2")).to_be_focused()
    expect(page.locator(".notes s")).to_have_count(0)
    page.get_by_label("Nom 2").fill("Zoé B. Roy")
    teacher.press("Inscrire ces élèves")
    teacher.sees_slips("Zoé B. Roy", "Zoé Roy")


def test_a_pasted_list_reaches_the_contest_as_the_page_shows_it(teacher_of, new_class):
    room = new_class()
    teacher = teacher_of(room).come_in()
    teacher.menu("Concours", "Nouveau concours")
    teacher.paste("clé / clef : Elle ouvre\nf0rêt : <b>Des</b> arbres")
    teacher.press("Reprendre la ligne 2")
    teacher.sees_lines("clé / clef", "Elle ouvre", "f0rêt", "<b>Des</b> arbres")
    teacher.page.get_by_label("Mot 2").fill("forêt")
    teacher.press("Lancer le concours")
    expect(teacher.page.locator(".tally")).to_be_visible()
    assert room.host.read("/host/pendu/words")["items"] == [
        {"word": "clé", "clue": "Elle ouvre", "also": ["clef"]},
        {"word": "forêt", "clue": "<b>Des</b> arbres"},
    ]


def test_a_column_that_is_called_clues_keeps_their_commas(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    teacher.menu("Concours", "Nouveau concours")
    teacher.paste("navet,turnip\nsabot,clog, hoof")
    expect(teacher.page.locator(".notes")).to_contain_text("choisissez «\u00a0Indice")
    choose(teacher, "Colonne 2", "Indice")
    teacher.sees_lines("navet", "turnip", "sabot", "clog, hoof")


def test_a_choice_that_is_not_carried_out_leaves_its_menu_as_it_was(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    page, menu = teacher.page, teacher.page.get_by_label("Colonne 2")
    teacher.paste("Nom;Prénom\nROY\tZoé")
    lost = LostRequests(teacher, "/readings/roster")
    choose(teacher, "Colonne 2", "Ignorer")
    expect(teacher.notices).to_contain_text("ne répond pas")
    expect(menu).to_have_value("first_name")
    lost.mend()
    teacher.press("Réessayer")
    teacher.sees_lines("ROY")

    page.get_by_label("Nom 1").fill("Zoé R.")
    menu.select_option(label="Prénom")
    teacher.agree("Relire la liste", "Annuler")
    expect(menu).to_have_value("")
    teacher.sees_lines("Zoé R.")


def test_a_roster_dropped_again_marks_who_is_new_and_who_may_be_renamed(teacher_of, new_class):
    room = new_class()
    for name in "Ada Byron", "Zoé R.":
        room.add(name)
    teacher = teacher_of(room).come_in()
    page = teacher.page
    teacher.press("Ajouter une liste")
    teacher.paste("ADA BYRON\nZoé Roy")
    expect(page.locator(".lines .tag")).to_have_text(["déjà inscrit", "nouveau"])
    expect(page.locator(".alarm")).to_contain_text("pas dans cette liste\u00a0: Zoé R.")
    page.get_by_label("Nom 2").fill("Zoé R.")
    expect(page.locator(".lines .tag")).to_have_text(["déjà inscrit"] * 2)
    expect(page.locator(".alarm")).to_have_count(0)


def test_a_list_that_was_partly_enrolled_says_so_after_a_reload(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    page = teacher.page
    teacher.provokes(422)
    page.on("dialog", lambda warning: warning.accept())
    teacher.paste("Léa\nNoé\nZoé")
    page.get_by_label("Nom 3").fill("<Zoé>")
    teacher.press("Inscrire ces élèves")
    teacher.sees_lines("<Zoé>")
    teacher.reload()
    teacher.press("Reprendre la liste")
    expect(page.get_by_text("Déjà dans la classe")).to_contain_text(
        "2\u00a0élèves. À inscrire\u00a0: 1"
    )
    expect(page.locator(".alarm")).to_have_count(0)
