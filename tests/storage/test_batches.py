"""Casino rounds that share a commit, which PostgreSQL writes in one statement."""

import asyncio

import pytest

from jeux.rules.draws import sha256_hex
from kermesse.actions import casino, wallet
from kermesse.actions.seat import take_seat
from kermesse.actions.store import load_house
from kermesse.settings import Settings
from kermesse.storage.database import QueryFailed
from kermesse.storage.folder import database_for
from kermesse.storage.runner import Runner

# Their ids are all odd, which puts them in one lane.
ADA, CLEO, EMMA = 1, 3, 5


def bet(seat):
    return casino.bet(seat, 250, 17)


@pytest.fixture
def players(site):
    site.use_rules("[players]\nrefill = 5000")
    api = site.open()
    return dict(enumerate(map(api.sign_up, ["Ada", "Bob", "Cléo", "Dan", "Emma"]), start=1))


@pytest.fixture
def in_one_commit(site, players):
    """Takes (player id, action) pairs. Gives what each answered or raised."""
    settings = Settings(**site.settings)
    house = load_house(settings)

    def submit(runner, player_id, action):
        token_hash = sha256_hex(players[player_id].token)
        return runner.move(
            player_id, token_hash, lambda tx: action(take_seat(tx, house, token_hash, lock=True))
        )

    async def run(moves):
        commits = []
        runner = Runner(database_for(settings), commits.append)
        waiting = [submit(runner, *move) for move in moves]
        answers = await asyncio.gather(*waiting, return_exceptions=True)
        await runner.close()
        assert commits == [len(moves)]
        return answers

    return lambda *moves: asyncio.run(run(moves))


def rounds_of(player):
    entries = reversed(player.read_all("/me/ledger"))
    return [(entry["id"], entry["balance"]) for entry in entries if entry["round"]]


def as_answered(*answers):
    return [(answer["id"], answer["balance"]) for answer in answers]


def test_each_round_is_stored_as_it_was_answered(site, players, in_one_commit):
    spun, staked, first, _, second = in_one_commit(
        (ADA, casino.spin), (CLEO, bet), (EMMA, casino.spin), (EMMA, wallet.refill), (EMMA, bet)
    )
    assert rounds_of(players[ADA]) == as_answered(spun)
    assert rounds_of(players[CLEO]) == as_answered(staked)
    assert rounds_of(players[EMMA]) == as_answered(first, second)
    counters = site.sql("SELECT nonce, spins, bets FROM players ORDER BY id")
    assert counters == [(1, 1, 0), (0, 0, 0), (1, 0, 1), (0, 0, 0), (2, 1, 1)]
    assert site.run("audit").returncode == 0


def test_a_round_that_the_database_refuses_fails_alone(site, players, in_one_commit):
    site.refuse_ledger_entries(of_player=CLEO)
    before, refused, after = in_one_commit((ADA, bet), (CLEO, bet), (EMMA, bet))
    assert isinstance(refused, QueryFailed)
    assert (rounds_of(players[CLEO]), players[CLEO].balance) == ([], "100.00")
    assert rounds_of(players[ADA]) + rounds_of(players[EMMA]) == as_answered(before, after)


def test_a_move_that_fails_after_its_round_leaves_none(players, in_one_commit):
    failed, staked = in_one_commit((ADA, lambda seat: (bet(seat), 1 / 0)), (CLEO, bet))
    assert isinstance(failed, ZeroDivisionError)
    assert (rounds_of(players[ADA]), players[ADA].balance) == ([], "100.00")
    assert rounds_of(players[CLEO]) == as_answered(staked)
