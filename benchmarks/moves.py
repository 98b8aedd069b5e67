"""Each game at full load on a small database, beside the baseline and an earlier commit."""

from contextlib import ExitStack

from benchmarks.figures import LOAD_COLUMNS, Figures, print_table
from benchmarks.plan import Plan, in_turn
from benchmarks.sites import serving_baseline, sign_up_players
from benchmarks.wrk import CONNECTIONS, Player, load, warm_up

TITLES = {
    "spins": "spins",
    "pendu": "pendu guesses",
    "duel": "duel turns",
    "keyless-spins": "spins with no key",
}

_BASELINE = ("Baseline",)


def run(plan: Plan) -> None:
    figures, strangers = Figures(), [Player("0" * 64)] * CONNECTIONS
    with serving_baseline() as url:
        warm_up(url, strangers)
        for round_number in range(plan.rounds):
            figures.add(_BASELINE, load(url, "spins", strangers, plan.seconds))
            for database in plan.databases:
                _measure(plan, database, round_number, figures)
    _report(plan, figures)


def _measure(plan: Plan, database: str, round_number: int, figures: Figures) -> None:
    """Measure one round. Both versions are up at once, so their figures are seconds apart."""
    with ExitStack() as stack:
        servers = {
            version: stack.enter_context(plan.databases[database].new(version)).serve(wait=False)
            for version in in_turn(plan.versions, round_number)
        }
        players = {}
        for version, server in servers.items():
            players[version] = sign_up_players(server.wait_until_ready())
            warm_up(server.url, players[version])
        for move in plan.moves:
            for version, server in servers.items():
                measured = load(server.url, move, players[version], plan.seconds)
                figures.add((database, move, version.name), measured)


def _report(plan: Plan, figures: Figures) -> None:
    current, *earlier = (version.name for version in plan.versions)
    columns = [f"{CONNECTIONS} connections", *LOAD_COLUMNS, "Share of the baseline"]
    for name in earlier:
        columns += [f"`{name}`, requests a second", f"Times `{name}`"]
    rows = [["Baseline", *figures.medians(_BASELINE), "1", *["", ""] * len(earlier)]]
    for database in plan.databases:
        for move in plan.moves:
            case = (database, move, current)
            row = [f"{database}, {TITLES[move]}", *figures.medians(case)]
            row.append(figures.ratio(case, _BASELINE))
            for name in earlier:
                before = (database, move, name)
                row += [figures.medians(before)[0], figures.ratio(case, before)]
            rows.append(row)
    print_table(columns, rows)
