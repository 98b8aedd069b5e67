"""What the whole class looks at."""

import subprocess

from playwright.sync_api import expect

from tests.web.host.teacher import PROJECTOR, PUBLIC_URL, entries, play_words
from tests.web.room import HOST_KEY
from tests.web.visitor import POLL_MS

WORDS = {"Il miaule": "chat", "Elle éclaire": "lanterne"}
LONGEST = "Marie-Charlotte de La Rochebrune"
# Large enough, and all of its text within its own line, which is on the screen.
IS_LEGIBLE = """(part) => {
    const text = document.createRange();
    text.selectNodeContents(part);
    const [own, line] = [text, part.parentElement].map((each) => each.getBoundingClientRect());
    const slack = 5;
    return parseFloat(getComputedStyle(part).fontSize) >= 32
        && own.top >= line.top - slack && own.bottom <= line.bottom + slack
        && own.right <= line.right && line.right <= innerWidth && line.bottom <= innerHeight;
}"""


def test_a_class_of_35_is_legible_at_once_with_no_secret_and_a_larger_one_turns_pages(
    teacher_of, new_class, server
):
    room = new_class(title="<b>6e B</b>")
    pupils = [room.add(name) for name in (LONGEST, *(f"Camille N'Golo {n}" for n in range(33)))]
    password = room.host.play("/host/players", {"name": "Zoé"})["password"]
    room.new_season(600, words=entries(WORDS))
    for pupil, missed, typed in zip(
        pupils,
        ([], [], ["chat"], ["chat"]),
        ({}, {"chat": "chas"}, {}, {"lanterne": "lenterne"}),
        strict=False,
    ):
        play_words(pupil, WORDS, missed, typed)
    screen = teacher_of(room, size=PROJECTOR).come_in("6e B", "projecteur")
    page = screen.page
    names = page.locator(".stage bdi")

    expect(names).to_have_count(35)
    expect(page.locator(".stage .rank")).to_have_text(list("1234"))
    expect(page.get_by_role("heading")).to_have_text("<b>6e B</b>")
    expect(page.get_by_role("timer")).to_contain_text(":")
    parts = page.locator(".stage li > :not(:empty), .way-in, .clock")
    illegible = f"all => all.filter((part) => !({IS_LEGIBLE})(part)).map((part) => part.outerHTML)"
    assert parts.evaluate_all(illegible) == []
    for secret in (*WORDS, *WORDS.values(), password, HOST_KEY):
        assert secret not in page.content() + page.url
    page.screenshot(path="screen.png")
    seen = subprocess.check_output(["zbarimg", "-q", "--raw", "--nodbus", "screen.png"], text=True)
    assert seen.strip() == f"{room.url.replace(server.url, PUBLIC_URL)}/"
    expect(page.locator(".way-in")).to_have_text(seen.strip().removeprefix("http://").rstrip("/"))

    for number in range(5):
        room.add(f"Zoé {number}")
    screen.until(lambda: names.count() == 4, skipping_ms=POLL_MS)
    screen.until(lambda: names.count() == 36, skipping_ms=POLL_MS)

    page.get_by_label("Podium").check()
    screen.reload()
    expect(names).to_have_text([LONGEST, "Camille N'Golo 0", "Camille N'Golo 1"])
    room.end_season(in_seconds=0)
    screen.come_back()
    expect(page.get_by_role("timer")).to_have_text("Concours terminé")
    room.new_season(600)
    screen.come_back()
    expect(page.locator(".stage")).to_have_text("Le podium est à prendre !")
