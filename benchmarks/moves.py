"""Each game and common read at full load, beside the baseline and an earlier commit."""

from contextlib import ExitStack
from itertools import product

from benchmarks.figures import LOAD_COLUMNS, Figures, print_table
from benchmarks.plan import Plan, in_turn
from benchmarks.sites import serving_baseline, sign_up_players
from benchmarks.versions import Version
from benchmarks.wrk import CONNECTIONS, Player, load, warm_up

TITLES = {
    "spins": "spins",
    "custom": "custom rounds",
    "pendu": "pendu guesses",
    "duel": "duel turns",
    "hand": "moves of a hand",
    "keyless-spins": "spins with no key",
    "/me": "profiles",
    "/players": "the board's top 20",
    "/room": "the room",
    "game": "a game of pendu",
    "mix": "nine reads to one spin",
}
WORKERS = (1, 2)

_BASELINE = ("Baseline",)
# The games built on the wallet, each with the built-in move that it is most like.
_BUILT = {"custom": "spins", "hand": "duel"}


def run(plan: Plan) -> None:
    figures, strangers = Figures(), [Player("0" * 64)] * CONNECTIONS
    with serving_baseline(plan.versions[0].python) as url:
        warm_up(url, strangers)
        for round_number in range(plan.rounds):
            figures.add(_BASELINE, load(url, "spins", strangers, plan.seconds))
            for database, workers in product(plan.databases, plan.workers):
                _measure(plan, database, workers, round_number, figures)
    _report(plan, figures)


def _measure(plan: Plan, database: str, workers: int, round_number: int, figures: Figures) -> None:
    """Measure one round. Both versions are up at once, so their figures are seconds apart."""
    with ExitStack() as stack:
        servers, players = {}, {}
        for version in in_turn(plan.versions, round_number):
            site = stack.enter_context(plan.databases[database].new(version))
            builds = any(_plays(plan, version, move) for move in _BUILT)
            app = ["--app=benchmarks.coin_toss:games"] if builds else []
            servers[version] = site.serve(f"--workers={workers}", *app, wait=False)
        for version, server in servers.items():
            players[version] = sign_up_players(server.wait_until_ready())
            warm_up(server.url, players[version])
        for move, (version, server) in product(plan.moves, servers.items()):
            if _plays(plan, version, move):
                measured = load(server.url, move, players[version], plan.seconds)
                figures.add((_subject(database, workers), move, version.name), measured)


def _plays(plan: Plan, version: Version, move: str) -> bool:
    """An earlier commit may have no wallet to build on."""
    return move in plan.moves and (move not in _BUILT or version == plan.versions[0])


def _subject(database: str, workers: int) -> str:
    return database if workers == 1 else f"{database}, {workers} workers"


def _report(plan: Plan, figures: Figures) -> None:
    current, *earlier = plan.versions
    subjects = [_subject(*each) for each in product(plan.databases, plan.workers)]
    columns = [f"{CONNECTIONS} connections", *LOAD_COLUMNS, "Share of the baseline"]
    for version in earlier:
        columns += [f"`{version.name}`, requests a second", f"Times `{version.name}`"]
    rows = [["Baseline", *figures.medians(_BASELINE), "1"]]
    for subject, move in product(subjects, plan.moves):
        case = (subject, move, current.name)
        row = [f"{subject}, {TITLES[move]}", *figures.medians(case), figures.ratio(case, _BASELINE)]
        for version in earlier:
            if _plays(plan, version, move):
                before = (subject, move, version.name)
                row += [figures.medians(before)[0], figures.ratio(case, before)]
        rows.append(row)
    print_table(columns, rows)

    for built, like in _BUILT.items():
        if {built, like} <= set(plan.moves):
            shares = [
                [each, figures.ratio((each, built, current.name), (each, like, current.name))]
                for each in subjects
            ]
            print_table([TITLES[built].capitalize(), f"Share of {TITLES[like]}"], shares)
