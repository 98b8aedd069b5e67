"""How long a sign-in lasts on a shared computer, and what ends it."""

TOKEN = "0123456789abcdef" * 4
ON_A_BOX = """async ([action, ...parameters]) => {
    const { tokenBox } = await import("./assets/js/tokens.js");
    return tokenBox("#test")[action](...parameters);
}"""


def restart_browser(visitor):
    """Closing a browser takes its tabs and its session cookies, and leaves the rest."""
    context = visitor.page.context
    assert all(cookie["expires"] == -1 for cookie in context.cookies())
    for page in context.pages:
        page.close()
    context.clear_cookies()
    return visitor.second_tab("")


def stored(visitor):
    return visitor.page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")


def test_a_token_that_ends_with_the_browser_is_nowhere_in_the_clear(visit, new_room):
    visitor = visit(new_room()).open()
    visitor.page.evaluate(ON_A_BOX, ["keep", TOKEN, {"lasts": False}])
    assert visitor.second_tab("").page.evaluate(ON_A_BOX, ["get"]) == TOKEN
    assert TOKEN[:8] not in stored(visitor)
    assert restart_browser(visitor).page.evaluate(ON_A_BOX, ["get"]) is None
