"""Words, names and bars that must stay whole, on a phone as on a projector."""

from tests.web.host.teacher import PROJECTOR, entries, play_words
from tests.web.visitor import LAPTOP, SIDEWAYS, SMALL_PHONE

WORDS = {"Ce jour": "aujourd’hui", "Il miaule": "chat"}
NAMES = ("Fy RAKOTONDRAZAFIMAHEFA", "Maëlle Vandenbroucke-Desmarais", "Léa", "Noé")
PHONE = (390, 844)
# The parts of names that run over two lines, or out of their place.
BROKEN = """names => names.flatMap((name) =>
    [...name.textContent.matchAll(/[^ -]+/g)].filter(({ 0: part, index }) => {
        const text = document.createRange();
        text.setStart(name.firstChild, index);
        text.setEnd(name.firstChild, index + part.length);
        const [first, second] = text.getClientRects();
        return second || first.right > name.getBoundingClientRect().right + 1;
    }).map(([part]) => part))"""
# An apostrophe that stays upright in a turned word takes a whole square, and reads as a dash.
GROWTH_WHEN_TURNED = """heading => {
    const turned = heading.getBoundingClientRect().height;
    heading.style.writingMode = "horizontal-tb";
    return turned - heading.getBoundingClientRect().width;
}"""


def played(room, others=0):
    room.new_season(words=entries(WORDS), spelling=True)
    for name in NAMES:
        play_words(room.add(name), WORDS, missed=["chat"] * (name != NAMES[0]))
    for number in range(others):
        room.add(f"Élève {number}")
    return room


def test_the_bars_have_room_on_a_phone(teacher_of, new_class):
    teacher = teacher_of(played(new_class()), size=PHONE).come_in("Bilan", "bilan")
    assert teacher.page.locator(".word-bars .bar").first.bounding_box()["width"] > PHONE[0] / 2
    assert teacher.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_the_way_out_is_in_sight_at_any_width(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    for size in SMALL_PHONE, SIDEWAYS, (897, 700), (1000, 700), (1217, 700):
        teacher.resize(size)
        assert teacher.has_in_sight(teacher.button("Sortir")), size


def test_an_upright_heading_turns_its_apostrophe_too(teacher_of, new_class):
    teacher = teacher_of(played(new_class())).come_in("Bilan", "bilan")
    heading = teacher.page.locator(".marks thead span", has_text="aujourd")
    assert abs(heading.evaluate(GROWTH_WHEN_TURNED)) < 1


def test_no_ranking_breaks_a_surname(teacher_of, new_class):
    teacher = teacher_of(played(new_class(), others=26)).come_in("Bilan", "bilan")
    names = teacher.page.locator(":is(.ranks, .podium) bdi:visible")
    for size in PHONE, LAPTOP:
        teacher.resize(size)
        assert names.evaluate_all(BROKEN) == [], size
    teacher.resize(PROJECTOR)
    teacher.go("projecteur", "6e B")
    assert names.count() == 30
    assert names.evaluate_all(BROKEN) == []
