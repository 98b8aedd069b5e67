"""What a bad network does to one tab's requests. Each fault lasts until it is mended."""

import re


class Fault:
    def __init__(self, visitor, path):
        self._visitor = visitor
        self._pattern = re.compile(rf"{path}(\?|$)")
        self.struck = []
        visitor.provokes("ERR_CONNECTION_RESET")
        visitor.page.route(self._pattern, self._handle)

    def _handle(self, route):
        if self._pattern is None:
            route.fallback()
        else:
            self.struck.append(self._strike(route))

    def strikes(self):
        self._visitor.until(lambda: self.struck)
        return self

    def mend(self):
        """Later requests go through."""
        self._pattern = None


class LateAnswers(Fault):
    """The server plays the request, and its answer hangs."""

    def _strike(self, route):
        return route, route.fetch()

    def deliver(self):
        self.mend()
        for route, response in self.struck:
            route.fulfill(response=response)


class LateRequests(Fault):
    """The request hangs before it reaches the server."""

    def _strike(self, route):
        return route

    def deliver(self):
        self.mend()
        for route in self.struck:
            route.continue_()


class LostAnswers(Fault):
    def _strike(self, route):
        route.fetch()
        route.abort("connectionreset")


class LostRequests(Fault):
    def _strike(self, route):
        route.abort("connectionreset")


class BadGateway(Fault):
    def _strike(self, route):
        self._visitor.provokes(502)
        route.fetch()
        route.fulfill(status=502, body="<h1>Bad Gateway</h1>")


def give_up_on(visitor, fault):
    """Skips the pauses between the page's tries, until it has made the last."""
    fault.strikes()
    visitor.until(visitor.button("Réessayer").is_visible, skipping_ms=600)
    fault.mend()
