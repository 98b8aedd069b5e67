"""The words that a room's players practise on. Nothing of their practising comes back."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import TypeAdapter

from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.context import AsPlayer, InRoom
from kermesse.actions.hosting.pendu_review import Word, show_word
from kermesse.actions.lessons.pupil_record import Term
from kermesse.actions.play.pendu import withheld_from
from kermesse.actions.play.word_contests import shown_clue, spellings_of
from kermesse.files.words import WordEntry
from kermesse.storage.queries import rooms

_STORED = TypeAdapter(Sequence[WordEntry])


class PracticeList(TypedDict):
    words: Annotated[list[Word], Doc("The room's list, in the host's order.")]


class Practice(PracticeList):
    to_review: Annotated[
        list[Word], Doc("Your latest try at each in a spelling contest was wrong.")
    ]


def give_list(here: InRoom, entries: Sequence[WordEntry]) -> PracticeList:
    rooms.set_practice(here.tx, here.room, _STORED.dump_json(entries).decode() if entries else None)
    here.journal.append(f"gave {len(entries)} words for practice")
    return read_list(here)


def read_list(here: InRoom) -> PracticeList:
    return {"words": list(map(show_word, _entries(here)))}


def read_own(me: AsPlayer) -> Practice:
    """Give both lists, less the words that the player has yet to finish in the open contest."""
    withheld = withheld_from(me.tx, me)

    def show(entries: Iterable[WordEntry]) -> list[Word]:
        return [
            show_word(entry._replace(clue=shown_clue(entry)))
            for entry in entries
            if withheld.isdisjoint(spellings_of(entry))
        ]

    missed = [
        WordEntry(game.word, game.as_written, game.clue, game.listed.also if game.listed else ())
        for game in Term(me, me.player).to_review()
    ]
    return {"words": show(_entries(me)), "to_review": show(missed)}


def _entries(here: InRoom) -> Sequence[WordEntry]:
    return _STORED.validate_json(rooms.practice(here.tx, here.room) or "[]")
