"""Classes that do badly or stop early, and the words that the report and the record then name."""

from playwright.sync_api import expect

from tests.web.host.teacher import entries, play_words

ACCENTED = {"élève": "eleve", "forêt": "foret", "Noël": "Noel", "château": "chateau", "île": "ile"}
PLAIN = ["chat", "lanterne", "jardin", "cheval", "maison", "soleil", "rythme"]
TWELVE = [*PLAIN[:4], *ACCENTED, *PLAIN[4:]]


def clued(words):
    return {f"Indice {place}": word for place, word in enumerate(words)}


def start(room, words, spelling=True, **fields):
    """Gives the list as `{clue: word}`."""
    room.new_season(words=entries(clued(words)), spelling=spelling, **fields)
    return clued(words)


def try_next(pupil, words, typed=None):
    """Makes a first try at the next word, and goes no further. Gives that word."""
    game = pupil.play("/pendu/games")
    word = words[game["clue"]]
    pupil.play(f"/pendu/games/{game['id']}/guesses", {"word": (typed or {}).get(word, word)})
    return word


def words_shown(teacher):
    return teacher.page.locator(".word-bars b").all_inner_texts()


def words_ticked(teacher):
    return teacher.page.locator(".word-bars label:has(:checked)").all_inner_texts()


def line_of(teacher, word):
    return teacher.page.locator(".word-bars li", has=teacher.page.get_by_label(word, exact=True))


def names_under(teacher, heading):
    return teacher.page.locator(".part", has_text=heading).locator("p").first


def test_a_word_that_pupils_are_still_on_at_the_end_is_to_review(teacher_of, new_class):
    room = new_class(seed="the same order for all")
    pupils = [room.add(f"Élève {number}") for number in range(20)]
    words = start(room, ["chat", "élève"])
    for pupil in pupils[:12]:
        while try_next(pupil, words, ACCENTED) != "élève":
            pass
    for pupil in pupils[12:]:
        play_words(pupil, words)
    room.end_season(in_seconds=0)
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    expect(teacher.page.locator(".tally dd")).to_have_text(["20 sur 20", "1 sur 2"])
    assert words_ticked(teacher) == ["élève"]
    expect(line_of(teacher, "élève").locator(".verdict")).to_have_text("8 justes sur 20")
    expect(line_of(teacher, "élève").locator(".spelling")).to_have_text("eleve ×12")
    table = teacher.downloads("CSV").path().read_text(encoding="utf-8-sig").splitlines()
    assert all(line.split(";")[-1] for line in table)


def test_a_contest_ended_early_ranks_words_by_those_who_tried_them(teacher_of, new_class):
    room = new_class(seed="the same order for all")
    pupils = [room.add(name) for name in ("Léa", "Noé", "Tom", "Zoé", "Ada")]
    words = start(room, PLAIN[:3])
    first = try_next(pupils[0], words, dict.fromkeys(PLAIN, "zut"))
    for pupil in pupils[1:]:
        try_next(pupil, words)
    second = try_next(pupils[1], words)
    room.end_season(in_seconds=0)
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    assert (words_shown(teacher)[:2], words_ticked(teacher)) == ([first, second], [])
    verdicts = ["4 justes sur 5", "1 juste sur 1", "non atteint"]
    expect(teacher.page.locator(".verdict")).to_have_text(verdicts)


def test_random_typing_and_giving_up_say_nothing_of_any_word(teacher_of, new_class):
    room = new_class()
    ada, lea, noe, tom, zoe = map(room.add, ("Ada", "Léa", "Noé", "Tom", "Zoé"))
    words = start(room, TWELVE)
    play_words(ada, words)
    play_words(lea, words, typed=ACCENTED)
    play_words(noe, words, missed=TWELVE, typed=dict.fromkeys(TWELVE, "hgwfqz"))
    play_words(tom, words, missed=TWELVE)
    for _ in range(4):
        try_next(zoe, words)
    room.end_season(in_seconds=0)
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    assert set(words_shown(teacher)[:5]) == set(words_ticked(teacher)) == set(ACCENTED)
    expect(line_of(teacher, "forêt").locator(".spelling")).to_have_text(["foret", "hgwfqz"])
    expect(names_under(teacher, "Mis à part")).to_contain_text("Noé, Tom. Sans mot")
    expect(teacher.page.locator(".marks b")).to_have_text(["12/12", "7/12", "0/12", "0/12", "4/4"])

    # The slow pupil's parents read no mistake in the words that she did not reach.
    teacher.follow("Zoé", "Fiche d’élève")
    expect(teacher.page.locator(".contests b")).to_have_text("4 justes sur 4")
    expect(teacher.page.locator(".contests small")).to_have_text("8 non atteints")


def test_a_word_that_two_missed_is_to_review_when_each_has_tried_one(teacher_of, new_class):
    room = new_class(seed="the same order for all")
    words = start(room, TWELVE)
    for number in range(5):
        typed = dict.fromkeys(TWELVE, "zut") if number < 2 else None
        word = try_next(room.add(f"Élève {number}"), words, typed)
    assert words_ticked(teacher_of(room).come_in("Bilan", "bilan")) == [word]


def test_every_word_is_to_review_when_most_pupils_get_none_right(teacher_of, new_class):
    room = new_class()
    words = start(room, TWELVE)
    for number in range(5):
        play_words(room.add(f"Élève {number}"), words, missed=TWELVE if number < 3 else ())
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    assert set(words_ticked(teacher)) == set(TWELVE)
    expect(teacher.page.get_by_text("Mis à part")).to_have_count(0)


def test_pupils_who_drop_every_accent_of_a_list_of_accents_still_count(teacher_of, new_class):
    room = new_class()
    words = start(room, ACCENTED)
    for number in range(5):
        play_words(room.add(f"Élève {number}"), words, typed=ACCENTED if number < 2 else None)
    assert set(words_ticked(teacher_of(room).come_in("Bilan", "bilan"))) == set(ACCENTED)


def test_in_pendu_the_lost_words_come_first_and_penalties_are_no_mistake(teacher_of, new_class):
    room = new_class()
    words, lost = start(room, PLAIN[:4], spelling=False), PLAIN[2:4]
    for name in "Léa", "Noé", "Tom":
        play_words(room.add(name), words, missed=lost, typed=dict.fromkeys(PLAIN[:2], "zut"))
    play_words(room.add("Zoé"), words, typed=dict.fromkeys(PLAIN[:2], "zut"))
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    assert set(words_shown(teacher)[:2]) == set(words_ticked(teacher)) == set(lost)


def test_a_pendu_leaves_a_pupil_s_accent_mistakes_in_their_record(teacher_of, new_class):
    room = new_class()
    lea = room.add("Léa")
    play_words(lea, start(room, ["forêt", "chat"]), typed=ACCENTED)
    play_words(lea, start(room, ["forêt", "chat"], spelling=False))
    teacher = teacher_of(room).come_in()
    teacher.follow("Léa", "Fiche d’élève")
    expect(teacher.page.locator(".missed-words li")).to_have_text(["forêtforet"])


def test_a_list_that_was_replaced_at_once_counts_against_nobody(teacher_of, new_class):
    room = new_class()
    lea, _ = room.add("Léa"), room.add("Noé")
    start(room, ["fôret"], title="Coquille")
    play_words(lea, start(room, ["forêt"], title="Les arbres"))
    room.end_season(in_seconds=0)
    teacher = teacher_of(room).come_in()
    page = teacher.page
    teacher.follow("Noé", "Fiche d’élève")
    expect(page.locator(".contests li > :not(.advice)")).to_have_text(["Les arbres", "non joué"])
    assert "absence" not in page.inner_text("main").lower()

    teacher.menu("Bilan")
    page.get_by_role("combobox").select_option(index=1)
    expect(page.locator(".caption h2")).to_have_text("Coquille")
    teacher.confirm("Supprimer le concours", "Coquille", "Supprimer")
    expect(page.locator("option")).to_have_count(1)
    expect(page.locator(".caption h2")).to_have_text("Les arbres")


def test_a_newcomer_is_not_absent_from_a_contest_reopened_for_another(teacher_of, new_class):
    room = new_class()
    lea, noe, _ = map(room.add, ("Léa", "Noé", "Tom"))
    words = start(room, ["chat"])
    play_words(lea, words)
    room.end_season(in_seconds=0)
    room.add("Nouvelle")
    teacher = teacher_of(room).come_in("Concours", "concours")
    teacher.press("Rouvrir sans limite")
    expect(teacher.page.locator(".tally")).to_contain_text("sans limite")
    play_words(noe, words)
    teacher.menu("Bilan")
    expect(names_under(teacher, "N’ont pas joué")).to_have_text("Tom")


def test_a_word_is_left_out_of_the_report_and_put_back(teacher_of, new_class):
    room = new_class()
    play_words(room.add("Léa"), start(room, ["fôret", "chat"]), typed={"fôret": "forêt"})
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    page = teacher.page
    for is_left_out, words, mark in (True, ["chat"], "1/1"), (False, ["fôret", "chat"], "1/2"):
        teacher.press("Écarter des mots")
        page.get_by_role("dialog").get_by_label("fôret").set_checked(is_left_out)
        teacher.answer("Enregistrer")
        expect(page.locator(".word-bars b")).to_have_text(words)
        expect(page.locator(".marks b")).to_have_text(mark)
        expect(page.get_by_text("Mots écartés")).to_have_count(int(is_left_out))


def test_the_current_contest_is_renamed_then_deleted(teacher_of, new_class):
    room = new_class()
    start(room, ["chat"], title="Semiane 1")
    teacher = teacher_of(room).come_in("Bilan", "bilan")
    teacher.press("Renommer")
    teacher.page.get_by_label("Titre du concours").fill("<b>Semaine 1")
    teacher.answer("Enregistrer")
    expect(teacher.page.locator(".caption h2")).to_have_text("<b>Semaine 1")
    teacher.confirm("Supprimer le concours", "<b>Semaine 1", "Supprimer")
    expect(teacher.speech).to_contain_text("Après un concours")
    expect(teacher.page.get_by_role("timer")).to_have_text("Jeu libre")
