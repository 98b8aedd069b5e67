"""What a host sees of a season's pendu: its words, and what each player made of them."""

from functools import partial
from typing import Annotated, NotRequired

from jeux.rules.pendu.game import PenduState
from jeux.rules.pendu.view import GameStatus
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import NewestFirst, NextCursor, Page
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import seasons
from kermesse.actions.lessons.contests import Contest, LeftOut
from kermesse.actions.play import word_contests
from kermesse.actions.play.pendu import PENDU_GAMES
from kermesse.actions.play.scored_games import ClosedBy
from kermesse.catalogue import PENDU
from kermesse.files.words import WordEntry
from kermesse.storage.queries import games
from kermesse.storage.registry import Stored


class PlayedWord(TypedDict):
    word: Annotated[str, Doc("As the host wrote it, in a word contest.")]
    status: GameStatus
    penalties: Annotated[int, Doc("In a word contest, a hint bought with points counts as one.")]
    wrong_words: Annotated[list[str], Doc("Whole words tried in vain, as letters from a to z.")]
    typed: Annotated[list[str], Doc("The whole words tried, in order, with their accents.")]
    closed_by: ClosedBy


class HostedGame(PlayedWord):
    id: str
    player: str


class HostedGames(TypedDict):
    items: NewestFirst[HostedGame]
    next: NextCursor


class Word(TypedDict):
    word: Annotated[str, Doc("As it was written.")]
    clue: str | None
    also: NotRequired[Annotated[list[str], Doc("Other spellings that are just as right, if any.")]]


class Words(TypedDict):
    items: Annotated[list[Word], Doc("In the host's order. Empty unless it is a word contest.")]
    left_out: LeftOut


def read_games(here: InRoom, season: int | None, page: Page) -> HostedGames:
    number = seasons.chosen(here, season).number
    return page.of(partial(games.season_page, here.tx, here.room.id, number, PENDU.kind), show_game)


def read_words(here: InRoom, season: int | None) -> Words:
    contest = Contest(here, seasons.chosen(here, season))
    return {"items": list(map(show_word, contest.entries)), "left_out": contest.left_out}


def show_game(row: games.Owned) -> HostedGame:
    return {"id": row.game.id, "player": row.player_name, **show_played(PENDU_GAMES.read(row.game))}


def show_played(row: Stored[PenduState]) -> PlayedWord:
    game = row.state
    wrong_words = [move.value for move in game.moves if move.action == "word"]
    if game.status == "won" and game.moves[-1].action == "word":
        wrong_words.pop()
    return {
        "word": game.as_written,
        "status": game.status,
        "penalties": word_contests.penalties_of(game),
        "wrong_words": wrong_words,
        "typed": game.whole_words,
        "closed_by": row.closed_by,
    }


def show_word(entry: WordEntry) -> Word:
    shown: Word = {"word": entry.as_written, "clue": entry.clue}
    return {**shown, "also": list(entry.also)} if entry.also else shown
