"""Someone at the play page, and a record of all that their browser said and sent."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.waiting import eventually

# Only keeps a failing test from hanging.
PATIENCE_MS = 30_000
POLL_MS = 5000
PHONE = (360, 640)
SMALL_PHONE = (320, 568)
SIDEWAYS = (667, 375)
LAPTOP = (1366, 650)
# In the window, and under nothing else, from near its left end to near its right.
IS_IN_SIGHT = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const hits = [left + 2, right - 2].map((x) => document.elementFromPoint(x, (top + bottom) / 2));
    return hits.every((hit) => element.contains(hit) || hit?.closest("svg")?.contains(element));
}"""
# It ends once the page has begun to leave the view that it was showing.
GO = """view => new Promise((resolve) => {
    if (location.hash.slice(1) === view) return resolve();
    addEventListener("hashchange", () => resolve(), { once: true });
    location.hash = view;
})"""
COUNT_UNANSWERED = """{
    const send = fetch;
    window.unanswered = 0;
    window.fetch = (...request) => {
        unanswered += 1;
        return send(...request).finally(() => (unanswered -= 1));
    };
}"""
# Describing what passes takes axe longer than checking it.
VIOLATIONS = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"
HEADINGS = {
    "": "Bienvenue",
    "machine": "Machine à sous",
    "roulette": "Roulette",
    "pendu": "Pendu",
    "duel": "Duel",
    "classement": "Classement",
    "cagnotte": "Ma cagnotte",
    "chances": "Vos chances",
    "compte": "Mon compte",
}


class Visitor:
    """One tab. `api` is the client of the player who arrived."""

    def __init__(self, page, room, record):
        self.page = page
        self.room = room
        self.record = record
        self.api = None
        self.speech = page.locator(".speech")
        self.news = page.locator("#news")
        self.notices = page.get_by_role("alert")
        self.balance = page.locator("#balance")
        self.waiting = page.get_by_text("Un instant")

    @classmethod
    @contextmanager
    def of(cls, browser, room, size=(900, 720), motion="reduce", **options):
        viewport = {"width": size[0], "height": size[1]}
        with browser.new_context(viewport=viewport, reduced_motion=motion, **options) as context:
            context.set_default_timeout(PATIENCE_MS)
            # Loopback counts as secure. A classroom's plain-HTTP address does not, and lacks this.
            context.add_init_script("delete Crypto.prototype.randomUUID")
            context.add_init_script(COUNT_UNANSWERED)
            # It runs as a real one does, until a test moves it.
            context.clock.install()
            record = _Record(context)
            yield cls(context.new_page(), room, record)
        assert record.errors == [], record.errors
        hosts = {urlsplit(request.url).netloc for request in record.requests}
        assert hosts - {""} == {urlsplit(room.url).netloc}, hosts

    def provokes(self, *failures):
        """The browser logs every failed request itself. These are statuses, or its error names."""
        self.record.provoked.update(map(str, failures))

    def arrive(self, view="", name="Ada", api=None):
        """Opens the view as a player who signed in on an earlier day."""
        self.api = api or self.room.api.sign_up(name)
        key = json.dumps(f"kermesse:{urlsplit(self.room.url).path}/")
        self.page.add_init_script(
            f"if (!sessionStorage.arrived) localStorage[{key}] = '{self.api.token}';"
            "sessionStorage.arrived = true"
        )
        return self.open(view)

    def second_tab(self, view, room=None):
        tab = Visitor(self.page.context.new_page(), room or self.room, self.record)
        return tab.open(view)

    def restart_browser(self, view=""):
        """Closing a browser takes its tabs and its session cookies, and leaves the rest."""
        context = self.page.context
        assert all(cookie["expires"] == -1 for cookie in context.cookies())
        for page in context.pages:
            page.close()
        context.clear_cookies()
        return self.second_tab(view)

    def stored(self):
        return self.page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")

    def open(self, view=""):
        self.page.goto(f"{self.room.url}/#{view}")
        self.settle()
        return self

    def go(self, view, heading=None):
        """Within the page, and without waiting for a move."""
        self.page.evaluate(GO, view)
        expect(self.page.locator("main:not([inert]) h1")).to_contain_text(heading or HEADINGS[view])

    def come_back(self):
        """A browser with no screen believes that every tab always has the focus."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def enter(self, name, password=PASSWORD):
        self.page.get_by_role("textbox", name="Nom").fill(name)
        self.page.get_by_label("Mot de passe").fill(password)
        self.page.keyboard.press("Enter")

    def sign_up(self, name, password=PASSWORD):
        self.page.get_by_label("Première visite").check()
        self.enter(name, password)

    def follow(self, link, heading=None):
        self.page.get_by_role("link", name=link).click()
        self.sees(heading or link)

    def sees(self, heading):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(heading)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=len(name) == 1)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def answer(self, choice):
        self.page.get_by_role("dialog").get_by_role("button", name=choice).click()
        expect(self.page.locator("dialog")).to_have_count(0)

    def type(self, keys):
        self.page.keyboard.type(keys)
        self.settle()

    def bet(self, stake):
        self.page.get_by_label("Mise").fill(stake)
        self.button("Lancer").click()

    def tab_to(self, control):
        for _ in range(60):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def settle(self):
        """Waits for a view that has loaded and has no move under way."""
        self.page.locator("main:not([inert]):not(:has([data-busy])) h1").wait_for()

    def stop_the_clock(self):
        """Ends the page's polls, so that it hears of no later change until the player acts."""
        # It can only be stopped at a time that is to come, and that leap sets off a last poll.
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 5)
        self.wait_for_answers()

    def wait_for_answers(self):
        eventually(lambda: self.page.evaluate("unanswered") == 0)

    def until(self, condition, skipping_ms=0):
        """Moves the page's clock on meanwhile, slowly enough that no live request times out."""

        def check():
            self.page.clock.fast_forward(skipping_ms)
            # Playwright only runs its handlers during a call to it.
            self.page.wait_for_timeout(skipping_ms / 10)
            return condition()

        return eventually(check)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def scroll_to_the_end(self):
        self.page.evaluate("scrollTo(0, document.body.scrollHeight)")

    def has_in_sight(self, locator):
        return locator.evaluate(IS_IN_SIGHT)

    def posts(self, ending):
        requests = self.record.requests
        return [sent for sent in requests if sent.method == "POST" and sent.url.endswith(ending)]

    def sees_tally(self, level, points, penalties):
        expect(self.page.locator(".tally dd")).to_have_text([str(level), str(points), penalties])

    def sees_word(self, letters):
        expect(self.page.locator(".tile")).to_have_text([letter.strip("_/") for letter in letters])

    def sees_health(self, player, enemy):
        for bar, hp in zip(self.page.get_by_role("meter").all(), (player, enemy), strict=True):
            expect(bar).to_have_attribute("aria-valuenow", str(hp))


class _Record:
    def __init__(self, context):
        self.requests = []
        self.errors = []
        self.provoked = set()
        context.on("request", lambda request: self.requests.append(request))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self._note)

    def _note(self, line):
        failure = re.match(r"Failed to load resource: \D*?(\d{3}|ERR_\w+)", line.text)
        if line.type == "error" and not (failure and failure[1] in self.provoked):
            self.errors.append(line.text)
