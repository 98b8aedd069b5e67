"""Shared commits. Moves submitted in one turn of the event loop are sure to share one."""

import asyncio

import pytest
from sqlalchemy import insert

from jeux.rules import duel
from jeux.rules.errors import GameOver
from jeux.rules.house import RpgRules
from kermesse.errors import Unavailable
from kermesse.settings import Settings
from kermesse.storage import lanes, registry
from kermesse.storage.database import QueryFailed
from kermesse.storage.folder import database_for
from kermesse.storage.query import Query
from kermesse.storage.runner import Runner
from kermesse.storage.schema import deleted_names


@pytest.fixture
def together(site, ada):
    """Runs moves at once. Gives what each answered or raised, and the size of each commit."""

    async def run(moves):
        commits = []
        runner = Runner(database_for(Settings(**site.settings)), commits.append)
        try:
            waiting = [runner.move(1, "no token", move) for move in moves]
            return await asyncio.gather(*waiting, return_exceptions=True), commits
        finally:
            await runner.close()

    site.close()
    return lambda *moves: asyncio.run(run(moves))


def writing(text, then=None):
    def move(tx):
        tx.run(Query(insert(deleted_names).values(digest=text)))
        return then(tx) if then else text

    return move


def refuse(tx):
    raise GameOver


def written(site):
    return [text for (text,) in site.sql("SELECT digest FROM deleted_names ORDER BY 1")]


def test_waiting_moves_share_one_commit(site, together):
    assert together(writing("a"), writing("b"), writing("c")) == (["a", "b", "c"], [3])
    assert written(site) == ["a", "b", "c"]


def test_a_move_that_fails_in_any_way_leaves_nothing_and_hurts_no_other(site, together):
    answers, commits = together(
        writing("a"),
        refuse,
        writing("refused late", then=refuse),
        writing("a bug", then=lambda tx: 1 / 0),
        writing("a bad statement", then=writing("a")),
        writing("z"),
    )
    kinds = [str, GameOver, GameOver, ZeroDivisionError, QueryFailed, str]
    assert (list(map(type, answers)), len(commits)) == (kinds, 1)
    assert written(site) == ["a", "z"]


def test_the_queue_is_bounded_and_what_it_refuses_is_not_played(site, together, monkeypatch):
    monkeypatch.setattr(lanes, "MAX_WAITING_MOVES", 2)
    (*played, refused), _ = together(writing("a"), writing("b"), writing("c"))
    assert isinstance(refused, Unavailable)
    assert played == written(site) == ["a", "b"]


def test_the_registry_is_bounded_and_holds_only_what_was_committed(together, monkeypatch):
    monkeypatch.setattr(registry, "MAX_GAMES_IN_MEMORY", 3)
    battles = registry.Registry("battle", duel.Battle)

    def start(tx):
        return battles.add(tx, 1, duel.start("seed", RpgRules()), 0)

    together(lambda tx: (start(tx), refuse(tx)))
    assert len(battles) == 0
    started, _ = together(*[start] * 5)
    assert len(battles) == 3
    found, _ = together(*[lambda tx, game=game: battles.find(tx, 1, game.id) for game in started])
    assert found == started
    assert [a is b for a, b in zip(found, started, strict=True)] == [False] * 2 + [True] * 3
