"""Pendu: start, guess, take a hint, go on to the next level."""

from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Annotated, Any

from pydantic import TypeAdapter

from jeux.rules.french import counted
from jeux.rules.pendu import game as rules
from jeux.rules.pendu import moves
from jeux.rules.pendu.clues import without_its_word
from jeux.rules.pendu.letters import bare
from jeux.rules.pendu.view import PenduView, view
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import Message
from kermesse.actions.context import AsPlayer
from kermesse.actions.hosting.seasons import is_over
from kermesse.actions.play import word_contests
from kermesse.actions.play.moves import Censor, Decision, Snapshot
from kermesse.actions.play.scored_games import Allowed, HasId, ScoredKind, Standing, standing
from kermesse.actions.play.word_contests import WordContest
from kermesse.actions.players import records
from kermesse.catalogue import PENDU
from kermesse.errors import SeasonOver
from kermesse.storage.database import Transaction
from kermesse.storage.queries import games, seasons
from kermesse.storage.registry import Stored

_STATE = TypeAdapter(rules.PenduState)
_WITHHELD: dict[str, Any] = {
    **dict.fromkeys(("word", "as_written", "seed")),
    **{field: [] for field in ("also", "tried", "moves", "typed")},
    "mask": "",
    "withheld": True,
    "message": "Ce mot est au concours : il reviendra quand vous l'y aurez joué, ou à la fin.",
}


class _InContest(TypedDict):
    clue: Annotated[
        str | None, Doc("The host's, in a word contest. `…` hides its word until the end.")
    ]
    as_written: Annotated[str | None, Doc("The host's spelling, once a contest's word has ended.")]
    also: Annotated[list[str], Doc("With `as_written`: the other spellings that were right.")]
    word_number: Annotated[int | None, Doc("In a word contest: which of the player's, from 1.")]
    word_total: Annotated[int | None, Doc("In a word contest: how many each player gets.")]
    withheld: Annotated[
        bool,
        Doc(
            "The open contest has this word, so nothing here spells it until it is finished there."
        ),
    ]


class Game(HasId, PenduView, Standing, _InContest):
    pass


class Guess(TypedDict):
    outcome: Annotated[moves.Outcome, Doc("`repeat` is a letter typed again at no cost.")]
    message: Message
    game: Game


class Hint(TypedDict):
    letter: str
    message: Message
    game: Game


class _Pendu(ScoredKind[rules.PenduState, Game]):
    built_in = PENDU
    answer_type = Game
    history_field = "moves"

    def encode(self, state: rules.PenduState) -> str:
        return _STATE.dump_json(state).decode()

    def decode(self, stored: str) -> rules.PenduState:
        return _STATE.validate_json(stored)

    def show(self, game: Stored[rules.PenduState], allowed: Allowed) -> Game:
        shown = view(game.state)
        if not (allowed.to_follow if game.status == "won" else allowed.to_move):
            shown["actions"] = []
        told = standing(game, *_in_french(game.state))
        return {"id": game.id, **shown, **told, **_in_contest(game.state)}

    def censor_for(self, tx: Transaction, who: Snapshot | AsPlayer) -> Censor:
        withheld = cache(partial(withheld_from, tx, who))

        def censor(game: Stored[rules.PenduState], answer: Any) -> Any:
            if game.season == who.room.season or withheld().isdisjoint(game.state.spellings):
                return answer
            blanks = _WITHHELD | {"clue": _hidden_clue(game.state)}
            if "game" not in answer:
                return answer | blanks
            return answer | {"message": blanks["message"], "game": answer["game"] | blanks}

        return censor

    def give_up(self, state: rules.PenduState) -> rules.PenduState:
        return rules.forfeit(state)

    def score_after(self, won: rules.PenduState, score: int) -> int:
        if won.listed:
            return word_contests.with_one_more_word(score, won)
        return max(score, won.points)


PENDU_GAMES = _Pendu()


def withheld_from(tx: Transaction, who: Snapshot | AsPlayer) -> set[str]:
    """Give the spellings of the open contest's words that a player has not finished in it."""
    room = who.room
    contest = (
        None if is_over(room, who.now_ms) else word_contests.load(tx, room, seasons.current(room))
    )
    if contest is None:
        return set()
    rows = games.in_seasons(tx, who.player.id, PENDU.kind, [room.season])
    finished = {PENDU_GAMES.decode(row.state).word for row in rows if row.status != "playing"}
    return {
        each
        for entry in contest.entries
        if entry.word not in finished
        for each in word_contests.spellings_of(entry)
    }


def start(snapshot: Snapshot, level: int) -> Decision[Game]:
    levels, listed = _deal(snapshot)
    game = rules.start(PENDU_GAMES.next_seed(snapshot), levels, snapshot.rules.pendu, level)
    return PENDU_GAMES.start(snapshot, _dealt(game, snapshot, listed))


def guess(
    snapshot: Snapshot, version: int | None, letter: str | None, word: str | None
) -> Decision[Guess]:
    game = PENDU_GAMES.require_game(snapshot, version)
    if letter:
        result = moves.guess_letter(game.state, letter)
    else:
        result = moves.guess_word(game.state, word or "")
    shown, changes, after = PENDU_GAMES.advance(snapshot, game, result.game)
    answer: Guess = {"outcome": result.outcome, "message": result.message, "game": shown}
    return Decision(answer, changes, after)


def hint(snapshot: Snapshot, version: int | None, pay_with: moves.Payment) -> Decision[Hint]:
    game = PENDU_GAMES.require_game(snapshot, version)
    result = moves.hint(game.state, pay_with)
    shown, changes, after = PENDU_GAMES.advance(snapshot, game, result.game)
    answer: Hint = {"letter": result.letter, "message": result.message, "game": shown}
    return Decision(answer, changes, after)


def next_level(snapshot: Snapshot, version: int | None) -> Decision[Game]:
    won = PENDU_GAMES.require_game(snapshot, version)
    if won.status == "won" and won.season != snapshot.room.season:
        raise SeasonOver(
            "This win belongs to an earlier season, whose runs have ended.",
            "Cette victoire date d'une saison passée : commencez une nouvelle partie.",
        )
    levels, listed = _deal(snapshot)
    spent, following = rules.follow(
        won.state, PENDU_GAMES.next_seed(snapshot), levels, snapshot.rules.pendu
    )
    decision = PENDU_GAMES.start(snapshot, _dealt(following, snapshot, listed))
    decision.changes.saved_game = PENDU_GAMES.advance(snapshot, won, spent).changes.saved_game
    return decision


def _deal(snapshot: Snapshot) -> tuple[rules.Levels, rules.Listed | None]:
    """Give the words to draw from. A contest offers the player's next alone, at every level."""
    words, room = snapshot.words, snapshot.room
    if not isinstance(words, WordContest):
        return words, None
    total = room.games_each or len(words.entries)
    # Past the last word, the start itself is refused.
    started = min(records.games_started(snapshot.player, PENDU.name), total - 1)
    word, as_written, clue, also = next(
        islice(words.order_for(room, snapshot.player.id), started, None)
    )
    return [[word]] * rules.LAST_LEVEL, rules.Listed(as_written, clue, started + 1, total, also)


def _dealt(
    game: rules.PenduState, snapshot: Snapshot, listed: rules.Listed | None
) -> rules.PenduState:
    return replace(game, listed=listed, spelling_counts=bool(snapshot.room.spelling))


def _in_contest(game: rules.PenduState) -> _InContest:
    if (listed := game.listed) is None:
        return {
            "clue": None,
            "as_written": None,
            "also": [],
            "word_number": None,
            "word_total": None,
            "withheld": False,
        }
    is_told = game.status != "playing"
    return {
        "clue": listed.clue if is_told else _hidden_clue(game),
        "as_written": listed.as_written if is_told else None,
        "also": list(listed.also) if is_told else [],
        "word_number": listed.number,
        "word_total": listed.total,
        "withheld": False,
    }


def _hidden_clue(game: rules.PenduState) -> str | None:
    return game.clue and without_its_word(game.clue, *game.spellings)


def _in_french(game: rules.PenduState) -> tuple[str, str]:
    """Give a verdict, and what follows it."""
    if game.status != "playing":
        verdict = {"won": "Gagné !", "lost": "Perdu !", "abandoned": "Partie abandonnée."}
        return verdict[game.status], f" Le mot était « {game.as_written} »."
    length = counted(len(bare(game.word)), "lettre")
    if game.listed:
        task = length if game.takes_letters else "écrivez-le en entier"
        return f"Mot {game.listed.number} sur {game.listed.total}", f" : {task}."
    return f"Niveau {game.level}", f" : un mot de {length}."
