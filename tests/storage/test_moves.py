"""Shared commits. Moves submitted in one turn of the event loop are sure to share one."""

import asyncio
from contextlib import closing
from functools import partial

import psycopg
import pytest

from jeux.rules.draws import sha256_hex
from jeux.rules.errors import InsufficientFunds
from kermesse.actions.idempotency import Retry
from kermesse.actions.maintenance.store import load_house
from kermesse.actions.play import casino, duel, fairness, pendu, wallet
from kermesse.actions.play.moves import Move, MoveCommitter, Needs
from kermesse.actions.play.terms import Terms
from kermesse.errors import Unavailable
from kermesse.settings import Settings
from kermesse.storage import commit_queue, registry
from kermesse.storage.bulk import packed
from kermesse.storage.database import QueryFailed, Transaction
from kermesse.storage.folder import database_for
from kermesse.storage.queries import load

pytestmark = pytest.mark.migrated

ADA, BOB, CLEO = 1, 2, 3

bet = partial(casino.bet, stake_cents=250, number=17, terms=Terms())
spin, refill = (partial(action, terms=Terms()) for action in (casino.spin, wallet.refill))


class Table:
    """Plays (player id, action) or (player id, action, needs), and notes each commit's size."""

    def __init__(self, site, database):
        api = site.open()
        self.players = {number: api.sign_up(f"Joueur {number}") for number in range(1, 13)}
        self.committer = MoveCommitter(database, load_house(Settings(**site.settings)))
        self.commits = []
        self._keys = iter(range(1000))

    def together(self, *moves):
        return asyncio.run(self._run([self._move(*move) for move in moves]))

    def rounds_of(self, player_id):
        entries = reversed(self.players[player_id].read_all("/me/ledger"))
        return [(entry["id"], entry["balance"]) for entry in entries if entry["round"]]

    def _move(self, player_id, action, needs=None):
        token_hash, retry = (
            sha256_hex(self.players[player_id].token),
            Retry(f"k{next(self._keys)}", ""),
        )
        return Move(player_id, token_hash, retry, needs or Needs(), action)

    async def _run(self, moves):
        def commit(batch):
            self.commits.append(len(batch))
            return self.committer.commit(batch)

        async def play(move):
            return (await queue.submit(move.player_id, move)).answer

        queue = commit_queue.CommitQueue(commit)
        answers = await asyncio.gather(*map(play, moves), return_exceptions=True)
        await queue.close()
        return answers


@pytest.fixture
def table(site):
    # With no jackpot, no spin adds an event by chance.
    site.use_rules("[players]\nrefill = 5000\n[slots]\njackpot = 0")
    with closing(database_for(Settings(**site.settings))) as database:
        yield Table(site, database)


def as_answered(*answers):
    return [(answer["id"], answer["balance"]) for answer in answers]


def test_players_share_a_commit_and_a_second_move_waits_for_the_next(site, table):
    spun, staked, first, _, second = table.together(
        (ADA, spin), (BOB, bet), (CLEO, spin), (CLEO, refill), (CLEO, bet)
    )
    assert table.commits == [3, 1, 1]
    assert table.rounds_of(ADA) == as_answered(spun)
    assert table.rounds_of(BOB) == as_answered(staked)
    assert table.rounds_of(CLEO) == as_answered(first, second)
    assert second["proof"]["nonce"] == 1
    site.assert_audit_passes()


def test_a_move_that_fails_in_any_way_fails_alone_and_none_is_decided_twice(site, table):
    decided = []

    def noted(now):
        decided.append(now.player.id)
        return bet(now)

    site.refuse_ledger_entries(of_player=BOB)
    before, refused, poor, bug, after = table.together(
        (ADA, noted),
        (BOB, noted),
        (CLEO, partial(bet, stake_cents=10**6, number=0)),
        (4, lambda now: (bet(now), 1 / 0)),
        (5, noted),
    )
    assert list(map(type, (refused, poor, bug))) == [
        QueryFailed,
        InsufficientFunds,
        ZeroDivisionError,
    ]
    assert (decided, table.commits) == ([ADA, BOB, 5], [5])
    assert table.rounds_of(ADA) + table.rounds_of(5) == as_answered(before, after)
    assert {table.players[loser].balance for loser in (BOB, CLEO, 4)} == {"100.00"}
    assert site.sql("SELECT player_id FROM replies ORDER BY 1") == [(ADA,), (5,)]


def test_a_commit_takes_as_many_statements_for_twelve_moves_as_for_four(table, monkeypatch):
    statements, execute = [], Transaction._execute

    def counting(tx, query, *arguments, **options):
        if tx.database is table.committer._database:
            statements.append(query)
        return execute(tx, query, *arguments, **options)

    monkeypatch.setattr(Transaction, "_execute", counting)
    kinds = [
        (spin,),
        (partial(fairness.rotate, client_seed=None),),
        (partial(pendu.start, level=1), pendu.PENDU_GAMES.needs(words=True)),
        (duel.start, duel.BATTLES.needs()),
    ]
    counts = []
    for moves in (kinds, kinds * 3):
        answers = table.together(*((number, *move) for number, move in enumerate(moves, start=1)))
        assert all(isinstance(answer, dict) for answer in answers)
        counts.append(len(statements))
        statements.clear()
    assert 0 < counts[0] == counts[1]


def test_postgresql_finds_a_key_without_going_through_the_players_others(postgres_site):
    ada = postgres_site.open().sign_up("Ada")
    postgres_site.sql(
        "INSERT INTO replies SELECT 1, n::text, '', '', 9e12 FROM generate_series(1, 50) n"
    )
    wanted = packed([(0, ADA, sha256_hex(ada.token), "7", None, None, None)])
    with (
        closing(database_for(Settings(**postgres_site.settings))) as database,
        database.write() as tx,
    ):
        sql, constants = load._LOAD.compiled(database.dialect)
        cursor = psycopg.ClientCursor(tx._connection)
        cursor.execute(f"EXPLAIN ANALYZE {sql}", constants | {"rows": wanted, "now_ms": 1})
        plan = str(cursor.fetchall())
    assert "replies_pkey" in plan
    assert "Rows Removed" not in plan


def test_moves_behind_a_very_long_duel_wait_for_the_next_commit_in_the_same_order(site, table):
    [battle] = table.together((ADA, duel.start, duel.BATTLES.needs()))
    site.sql("UPDATE games SET version = 5001")
    in_memory = table.committer.registry
    in_memory.remember(in_memory.get(battle["id"])._replace(version=5001))
    attack = partial(duel.play_turn, version=5001, action="attack")
    turn = (ADA, attack, duel.BATTLES.needs(battle["id"]))
    _, *bets = table.together(turn, (ADA, bet), (BOB, bet), (BOB, bet), (CLEO, bet))
    assert table.commits == [1, 3, 3, 1]
    adas, bobs_first, bobs_second, cleos = as_answered(*bets)
    assert bobs_first < cleos < adas < bobs_second


def test_the_queue_is_bounded_and_what_it_refuses_is_not_played(table, monkeypatch):
    monkeypatch.setattr(commit_queue, "MAX_WAITING_MOVES", 2)
    *played, refused = table.together((ADA, bet), (BOB, bet), (CLEO, bet))
    assert isinstance(refused, Unavailable)
    assert table.rounds_of(ADA) + table.rounds_of(BOB) + table.rounds_of(CLEO) == as_answered(
        *played
    )


def test_the_registry_is_bounded_spares_reading_and_holds_only_what_was_committed(
    site, table, monkeypatch
):
    monkeypatch.setattr(registry, "MAX_GAMES_IN_MEMORY", 3)
    start = (duel.start, duel.BATTLES.needs())
    site.refuse_ledger_entries(of_player=ADA)

    def start_with_a_refused_entry(now):
        decision = duel.start(now)
        decision.changes.entry = bet(now).changes.entry
        return decision

    table.together((ADA, start_with_a_refused_entry, duel.BATTLES.needs()))
    assert len(table.committer.registry) == 0
    battles = table.together(*((number, *start) for number in range(2, 7)))
    assert len(table.committer.registry) == 3

    site.sql("UPDATE games SET state = 'unreadable'")
    attack = partial(duel.play_turn, version=0, action="attack")
    turns = table.together(
        *((n, attack, duel.BATTLES.needs(battle["id"])) for n, battle in enumerate(battles, 2))
    )
    assert list(map(type, turns)) == [ValueError] * 2 + [dict] * 3
