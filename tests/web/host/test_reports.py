"""What the reports say of a contest, of a past one, and of one pupil's term."""

import re
from itertools import product, zip_longest

from playwright.sync_api import expect

from tests.support.api import refusal
from tests.web.host.teacher import entries, play_words

WORDS = {"Il miaule": "chat", "Il apprend": "élève", "En quel lieu": "où", "Il va … Paris": "à"}
MISSPELT = {"élève": "élevé", "où": "ou", "à": "ha"}


def test_the_report_names_the_words_that_a_class_cannot_spell(teacher_of, new_class, visit):
    room = new_class()
    others = [room.add(f"Élève {letter}") for letter in "ABCDEFGHIJKLM"]
    teacher = teacher_of(room).come_in("Nouveau concours", "concours")
    page = teacher.page
    teacher.paste("".join(f"{word} : {clue}\n" for clue, word in WORDS.items()))
    page.get_by_label("Titre du concours").fill("Les <accents>")
    teacher.press("Lancer le concours")
    expect(page.locator(".caption")).to_contain_text("Orthographe, 4 mots")

    # One misspells every word, one tries the same letters on each, and one gives up on all.
    pupil = visit(room).arrive("pendu", api=room.add("Léa"))
    for start in ["Premier mot"] + ["Mot suivant"] * 3:
        pupil.press(start)
        [word] = (WORDS[clue] for clue in WORDS if clue in pupil.page.inner_text(".clue"))
        for typed in MISSPELT.get(word, "cha"), word:
            pupil.page.get_by_label("Le mot entier").fill(typed)
            pupil.page.keyboard.press("Enter")
            pupil.settle()
    noe = room.add("Noé")
    for _ in WORDS:
        path = f"/pendu/games/{noe.play('/pendu/games')['id']}/guesses"
        game = noe.play(path, {"word": "zut"})["game"]
        for letter in "eaoutlchv":
            if game["status"] == "playing":
                game = noe.play(path, {"letter": letter})["game"]
        assert game["status"] == "won"
    password = room.host.play("/host/players", {"name": "Zoé"})["password"]
    zoe = room.api.sign_in("Zoé", password)
    play_words(zoe, WORDS, missed=WORDS.values())
    pupil.go(f"token={zoe.token}", "Bienvenue, Zoé")
    pupil.go("compte")
    expect(pupil.page.locator("main h2")).to_have_text(["Changer de mot de passe"])
    assert refusal(zoe.post("/me/deletion", {"password": password})) == (403, "forbidden")
    mistakes = [{"élève": "élevé", "où": "ou"}] * 4 + [{"élève": "eleve"}]
    for pupil, typed in zip_longest(others, mistakes):
        play_words(pupil, WORDS, typed=typed)

    teacher.menu("Bilan")
    expect(page.locator(".tally dd")).to_have_text(["16 sur 16", "2 sur 4"])
    expect(page.locator(".word-bars b")).to_have_text(["élève", "où", "chat", "à"])
    hardest = page.locator(".word-bars li").first
    expect(hardest.locator(".bar span")).to_have_text(["8", "8"])
    expect(hardest.locator(".spelling")).to_have_text(["élevé ×5", "eleve", "zut"])
    for name, marks in ("Léa", "✗✗✗✗"), ("Élève E", "✗✓✓✓"):
        expect(page.locator("tr", has_text=name).locator("[aria-hidden]")).to_have_text(list(marks))
    expect(page.locator("tr", has_text="Noé").locator("b")).to_have_text("0/4")
    expect(page.locator(".ranks li").last).to_have_text("Zoé0 mot")
    assert re.search(r"Les <accents>\s+6e B · \d\d/", teacher.printed()[0])
    name = teacher.downloads("CSV").suggested_filename
    assert re.fullmatch(r"6e B - \d{4}-\d\d-\d\d - Les .accents.\.csv", name)

    page.get_by_role("checkbox", name="où").uncheck()
    page.get_by_role("checkbox", name="à").check()
    teacher.press("Rejouer les 2 mots cochés")
    teacher.sees_lines("élève", "Il apprend", "à", "Il va … Paris")
    expect(page.get_by_label("Titre du concours")).to_have_value("Révision : Les <accents>")


def test_a_past_contest_keeps_its_ranks_and_its_absentees(teacher_of, new_class):
    room = new_class()
    lea, noe, zoe, _ = map(room.add, ("Léa", "Noé", "Zoé", "Tom"))
    room.new_season(words=entries(WORDS), title="Semaine 1", spelling=True)
    play_words(lea, WORDS, typed=MISSPELT)
    play_words(noe, WORDS)
    play_words(zoe, WORDS, missed=WORDS.values())
    room.end_season(in_seconds=0)
    room.add("Nouvelle")
    room.new_season()
    room.change(stalls=["duel"])
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    expect(teacher.page.locator(".part", has_text="N’ont pas joué").locator("p")).to_have_text(
        "Tom"
    )
    expect(teacher.page.locator(".podium bdi")).to_have_text(["Noé", "Léa"])

    screen = teacher.projector(teacher.button("Projeter le classement"))
    screen.sees("6e B · Semaine 1")
    lines = ["1Noé4 mots0 pén.", "2Léa4 mots3 pén.", "Zoé0 mot", "Tom"]
    expect(screen.page.locator(".stage li")).to_have_text(lines)
    screen.page.get_by_label("Podium").check()
    screen.reload()
    expect(screen.page.locator(".podium bdi")).to_have_text(["Noé", "Léa"])


def test_a_past_list_is_changed_and_launched_in_another_class(teacher_of, new_class):
    room, other = new_class(), new_class(title="5e Chêne")
    room.new_season(words=entries(WORDS), title="Semaine 1", spelling=True)
    room.new_season()
    teacher = teacher_of(room).come_in("Nouveau concours", "concours")
    page = teacher.page
    teacher.press("Ouvrir cette liste")
    page.get_by_label("Mot 1").fill("chatte")
    page.get_by_label("Indice 1").fill("")
    page.get_by_label("Pour la classe").select_option(label="5e Chêne")
    page.get_by_label("Sans limite").check()
    teacher.reload()
    teacher.press("Lancer le concours")
    expect(teacher.notices).to_contain_text("Il manque un indice pour chatte")
    page.get_by_label("Indice 1").fill("Elle miaule")
    teacher.button("Lancer le concours").click()
    expect(page.locator(".caption")).to_contain_text(re.compile("Semaine 15e Chêne.*Orthographe"))
    changed = [{"word": "chatte", "clue": "Elle miaule"}, *entries(WORDS)[1:]]
    assert other.host.read("/host/pendu/words")["items"] == changed
    assert other.api.read("/room")["season"]["ends_at"] is None
    assert room.api.read("/room")["season"]["word_count"] is None


def test_a_past_list_is_found_from_another_class(teacher_of, new_class):
    room, other = new_class(), new_class(title="5e Hêtre")
    other.new_season(words=entries(WORDS)[:1], title="Les animaux")
    teacher = teacher_of(room).come_in("Nouveau concours", "concours")
    page = teacher.page
    expect(teacher.button("Ouvrir cette liste")).to_be_disabled()
    page.get_by_label("Jouée en").select_option(label="5e Hêtre")
    teacher.press("Ouvrir cette liste")
    teacher.sees_lines("chat", "Il miaule")
    teacher.press("Lancer le concours")
    expect(page.locator(".caption")).to_contain_text("Les animaux6e B")


def test_a_pupil_s_record_has_their_contests_and_the_words_still_missed(teacher_of, new_class):
    room = new_class()
    room.new_season(words=entries(WORDS), title="Avant son arrivée")
    room.end_season(in_seconds=0)
    lea, noe = room.add("Léa"), room.add("Noé")
    for title, typed in ("Un", MISSPELT), ("Deux", None), ("Trois", {"où": "oû"}), ("Quatre", None):
        room.new_season(words=entries(WORDS), title=title, spelling=True)
        play_words(noe, WORDS)
        if typed:
            play_words(lea, WORDS, typed=typed)
    teacher = teacher_of(room).come_in()
    page = teacher.page
    teacher.follow("Léa", "Fiche d’élève")
    verdicts = ["en cours", "3 justes sur 4", "non joué", "1 juste sur 4"]
    expect(page.locator(".contests b")).to_have_text(verdicts)
    expect(page.locator(".missed-words li")).to_have_text(["oùoû"])
    heights = [float(each.get_attribute("cy")) for each in page.locator(".curve circle").all()]
    assert len(heights) == 2
    assert heights[0] > heights[1]


def test_a_whole_year_of_one_pupil_prints_on_one_sheet_with_no_other_name(teacher_of, new_class):
    room = new_class(title="La classe de " + "très " * 16 + "long")
    lea, noe = room.add("Léa"), room.add("Noé")
    words = {
        "".join(end): "anticonstitutionnel" + "".join(end) for end in product("abcdefgh", repeat=2)
    }
    room.new_season(words=entries(words), spelling=True)
    play_words(lea, words, words.values(), dict.fromkeys(words.values(), "w" * 30))
    for week in range(40):
        room.new_season(words=["chat"], title=f"Semaine {week} : " + "les accents " * 6)
        play_words(noe, {None: "chat"})
    teacher = teacher_of(room).come_in()
    teacher.follow("Léa", "Fiche d’élève")
    expect(teacher.page.locator(".missed-words li")).to_have_count(64)
    [sheet] = teacher.printed()
    assert re.search(r"Léa.*Et 17.autres.*64.mots à revoir.*Et 16.autres", sheet, re.S)
    assert "Noé" not in sheet
