"""Someone at the play page, and a record of all that their browser said and sent."""

import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD


class Visitor:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.requests = []
        self.errors = []
        self._provoked = set()
        self.speech = page.locator(".speech")
        self.news = page.get_by_role("status")
        self.trouble = page.get_by_role("alert")
        self.balance = page.locator("#balance")
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

    def provokes(self, *failures):
        """The browser logs every failed request itself. These are statuses, or its error names."""
        self._provoked.update(map(str, failures))

    def _note(self, line):
        failure = re.match(r"Failed to load resource: \D*?(\d{3}|ERR_\w+)", line.text)
        if line.type == "error" and not (failure and failure[1] in self._provoked):
            self.errors.append(line.text)

    def arrive(self, view="", name="Ada"):
        """Signs up through the page. Gives an API client for that player."""
        self.open(view)
        self.enter(name)
        expect(self.balance).to_be_visible()
        self.settle()
        return self.server.api.sign_in(name)

    def open(self, view=""):
        self.page.goto(f"{self.server.url}/#{view}")
        self.settle()

    def enter(self, name, password=PASSWORD):
        self.page.get_by_label("Nom").fill(name)
        self.page.get_by_label("Mot de passe").fill(password)
        self.page.keyboard.press("Enter")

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

    def type(self, keys):
        self.page.keyboard.type(keys)
        self.settle()

    def tab_to(self, control):
        for _ in range(60):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def settle(self):
        """Waits for a view that has loaded and has no move under way."""
        self.page.locator("main:not([inert]):not(:has([data-busy])) h1").wait_for()

    def posts(self, ending):
        return [r for r in self.requests if r.method == "POST" and r.url.endswith(ending)]
