"""A class that plays word contests through the API."""

GAMES, SEASONS = "/pendu/games", "/host/seasons"
LONG_AGO = {"ends_at": "2000-01-01T00:00:00Z"}
GIVES_UP = object()


def launch(host, words, **plan):
    """Start a spelling contest, unless the plan says otherwise. Gives its number."""
    entries = [{"word": word, "clue": word[::-1].upper() + "*"} for word in words]
    return host.play(SEASONS, {"words": entries, "spelling": True, **plan})["number"]


def take_part(pupil, tries, words):
    """Play so many words. `tries(word)` gives what to type for each. Gives the last game."""
    for _ in range(words):
        game = pupil.play(GAMES)
        for typed in tries(word_of(game)):
            move = ("forfeit", {}) if typed is GIVES_UP else ("guesses", {"word": typed})
            pupil.play(f"{GAMES}/{game['id']}/{move[0]}", move[1])
    return game


def word_of(game):
    """Only tests can tell it from the clue."""
    return game["clue"][:-1].lower()[::-1]
