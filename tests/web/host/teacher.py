"""Someone at the host's page, and pupils who play through the API."""

import re
import subprocess
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.web.visitor import Visitor

TABLET, PROJECTOR = (768, 1024), (1920, 1080)
# It is only ever shown.
PUBLIC_URL = "http://ecole.example:8000"
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


class Teacher(Visitor):
    def come_in(self, heading="Élèves", view=""):
        """Opens the view with a sign-in of an earlier day, which spares each test the door."""
        token = self.room.host.play("/host/sign-ins")["token"]
        root = re.sub("/rooms/[^/]+$", "", urlsplit(self.room.url).path)
        self.page.add_init_script(
            f"if (!localStorage.arrived) localStorage['kermesse:{root}/#host-sign-in'] = '{token}';"
            "localStorage.arrived = true"
        )
        self.page.goto(f"{self.room.url}/hote" + f"#{view}" * bool(view))
        self.sees(heading)
        return self

    def follow_link(self, code, heading="Élèves"):
        self.page.goto(f"{self.room.url}/hote#code={code}")
        self.sees(heading)
        return self

    def leave(self):
        self.confirm("Sortir", "Sortir", "Sortir")
        self.sees("Organiser")

    def second_tab(self, view):
        tab = Teacher(self.page.context.new_page(), self.room, self.record)
        tab.page.goto(f"{self.room.url}/hote#{view}")
        return tab

    def another_tab(self, view, heading):
        tab = self.second_tab(view)
        tab.sees(heading)
        return tab

    def menu(self, entry, heading=None):
        self.page.get_by_role("navigation").get_by_role("link", name=entry).click()
        self.sees(heading or entry)

    def paste(self, text):
        self.page.get_by_label("Ou collez").fill(text)
        self.press("Lire la liste")

    def drop(self, name, content):
        self.page.evaluate(DROP, [name, list(content)])
        self.settle()

    def confirm(self, button, named, yes):
        """Presses a button that must ask first, and name what is at stake."""
        self.button(button).click()
        self.agree(named, yes)

    def agree(self, named, yes):
        question = self.page.get_by_role("dialog")
        expect(question.get_by_role("heading")).to_contain_text(named)
        question.get_by_role("button", name=yes).click()

    def sees_lines(self, *values):
        """Those of the list that is being corrected."""
        fields = self.page.locator(".lines input")
        expect(fields).to_have_count(len(values))
        assert fields.evaluate_all("all => all.map((field) => field.value)") == list(values)

    def sees_slips(self, *names):
        """Gives their passwords."""
        expect(self.page.locator(".slip-name")).to_have_text(list(names))
        self.settle()
        return dict(zip(names, self.page.locator(".slip code").all_inner_texts(), strict=True))

    def enrol(self, *names):
        """Gives their passwords. The class is empty, and the names are in order."""
        self.paste("\n".join(names))
        self.press("Inscrire ces élèves")
        return self.sees_slips(*names)

    def print_slips(self, answer):
        """With no screen, the browser's print dialog closes at once, as a cancelled one does."""

        def is_asked_after_a_press():
            self.press("Imprimer")
            return self.page.get_by_role("dialog").count()

        # For some seconds after a cancelled print, Chromium ignores the next.
        eventually(is_asked_after_a_press)
        self.answer(answer)

    def printed(self):
        """Gives the text of each sheet of A4, which are left in paper.pdf."""
        # The widest margins that a browser gives by default.
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
        self.page.pdf(path="paper.pdf", format="A4", margin=margin)
        text = subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], text=True)
        return text.split("\f")[:-1]

    def downloads(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value

    def projector(self, control=None):
        with self.page.context.expect_page() as opened:
            (control or self.page.get_by_role("link", name="Projecteur")).click()
        screen = Teacher(opened.value, self.room, self.record)
        screen.resize(PROJECTOR)
        screen.settle()
        return screen


def play_words(pupil, words, missed=(), typed=None):
    """Plays every word of `{clue: word}`: gives up the `missed` ones, and first tries `typed`."""
    for _ in words:
        game = pupil.play("/pendu/games")
        word, path = words[game["clue"]], f"/pendu/games/{game['id']}"
        if word in (typed or {}):
            pupil.play(f"{path}/guesses", {"word": typed[word]})
        if word in missed:
            pupil.play(f"{path}/forfeit")
        else:
            pupil.play(f"{path}/guesses", {"word": word})


def entries(words):
    return [{"word": word, "clue": clue} for clue, word in words.items()]
