"""PostgreSQL only: two statements do the casino's work for a whole shared commit.

One locks and fetches the players, and the other writes their rounds. Move by move, each round
would cost three round trips.
"""

from collections import Counter

from pydantic_core import to_json
from sqlalchemy import Integer, Text, any_, bindparam, cast, column, func, insert, select, update
from sqlalchemy.dialects.postgresql import ARRAY, BIGINT, JSON, REGCLASS

from kermesse.storage.database import Transaction
from kermesse.storage.queries.players import SIGNED_IN
from kermesse.storage.query import Parameters, Query
from kermesse.storage.schema import ledger, players, tokens

_locked = (
    SIGNED_IN.add_columns(tokens.c.token_hash)
    .where(tokens.c.token_hash == any_(bindparam("token_hashes", type_=ARRAY(Text))))
    # In the order of their ids, as in every process, so that none waits in a circle.
    .order_by(players.c.id)
    .with_for_update(of=players)
    .subquery()
)
_entry_ids = select(cast(func.pg_get_serial_sequence("ledger", "id"), REGCLASS)).scalar_subquery()
# Outside the subquery, an id is drawn only once the lock is held, so a player's ids keep rising.
_LOCK = Query(select(_locked, func.nextval(_entry_ids)))

_rounds = (
    func.json_to_recordset(cast(bindparam("rounds"), JSON))
    .table_valued(*(column(each.name, each.type) for each in ledger.columns))
    .render_derived(with_types=True)
)
_added = insert(ledger).from_select(ledger.c.keys(), select(_rounds)).returning(ledger).cte()
_WRITE = Query(
    update(players)
    .where(players.c.id == _added.c.player_id)
    # Without this, the planner expects a hundred rounds and may scan every player.
    .where(players.c.id == any_(bindparam("player_ids", type_=ARRAY(BIGINT))))
    .values(
        balance_cents=_added.c.balance_cents,
        nonce=players.c.nonce + 1,
        spins=players.c.spins + cast(_added.c.kind == "slots", Integer),
        bets=players.c.bets + cast(_added.c.kind == "roulette", Integer),
    )
)


def lock_players(
    tx: Transaction, movers: list[tuple[int, str]], now_ms: int, *, hold_rounds: bool
) -> None:
    """`movers` has the player id and token hash of each move, in the order of play.

    What is fetched here serves a player's first move only. And a round is held back only if it is
    the player's one move, since a second would not see it.
    """
    first_tokens = dict(reversed(movers))
    move_counts = Counter(player_id for player_id, _ in movers)
    for row in tx.rows(_LOCK, token_hashes=list(first_tokens.values()), now_ms=now_ms):
        player_id, (token_hash, entry_id) = row[0], row[-2:]
        tx.read_ahead[token_hash] = row[:-2]
        if hold_rounds and move_counts[player_id] == 1:
            tx.reserved_entry_ids[player_id] = entry_id


def hold_round(tx: Transaction, entry: Parameters) -> int:
    """Gives the id that the entry will have."""
    entry_id = tx.reserved_entry_ids.pop(entry["player_id"])
    tx.held_rounds.append(entry | {"id": entry_id})
    tx.changes += 1
    return entry_id


def write_held_rounds(tx: Transaction) -> None:
    if tx.held_rounds:
        player_ids = [entry["player_id"] for entry in tx.held_rounds]
        tx.run(_WRITE, rounds=to_json(tx.held_rounds).decode(), player_ids=player_ids)
