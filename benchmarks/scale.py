"""What many players and a long ledger cost: in moves, look-ups, start-up, memory and disk."""

from contextlib import ExitStack

from benchmarks.figures import LOAD_COLUMNS, Figures, print_table
from benchmarks.plan import Plan, in_turn
from benchmarks.sites import CROWD, POOREST, Installation
from benchmarks.versions import Version
from benchmarks.wrk import load, warm_up

_LONG_LEDGER = 1_000_000
_SMALL, _CROWDED, _LONG = "small", f"{CROWD:,} players", f"{_LONG_LEDGER:,} ledger rows"
_LOOKUPS = {
    "a spin": "spins",
    "the board's top page": "/players",
    "the poorest player's rank": f"/players/{POOREST}",
}


class _Subject:
    """One version on one kind of database, in three sizes."""

    def __init__(self, plan: Plan, database: str, version: Version, stack: ExitStack) -> None:
        def install(crowd: int = 0) -> Installation:
            return Installation(stack.enter_context(plan.databases[database].new(version)), crowd)

        self.name = database if version == plan.versions[0] else f"{database} at `{version.name}`"
        self._tenth_start_seconds = install(CROWD // 10).first_start_seconds
        self._sizes = {_SMALL: install(), _CROWDED: install(CROWD), _LONG: install()}
        _lengthen_ledger(self._sizes[_LONG])
        for installation in self._sizes.values():
            installation.site.quiesce()
        self._disk_megabytes = self._sizes[_LONG].site.database_megabytes()

    def measure(self, figures: Figures, round_number: int, seconds: int) -> None:
        for size in in_turn(list(self._sizes), round_number):
            players = self._sizes[size].players
            with self._sizes[size].serving() as server:
                warm_up(server.url, players)
                # The crowd's score.txt is written every 5 s, which the window should include.
                window = 2 * seconds if size == _CROWDED else seconds
                figures.add((self.name, size), load(server.url, "spins", players, window))
                for lookup, what in _LOOKUPS.items() if size == _CROWDED else ():
                    figures.add((self.name, lookup), load(server.url, what, players[:1], 1))

    def facts(self) -> dict[str, str]:
        crowded = self._sizes[_CROWDED]
        whole, tenth = crowded.first_start_seconds, self._tenth_start_seconds
        return {
            f"start-up importing {CROWD:,} lines against {CROWD // 10:,}": (
                f"{whole:.1f} s against {tenth:.1f} s: {whole / tenth:.1f} times"
            ),
            f"disk after {_LONG_LEDGER:,} spins": f"{self._disk_megabytes:.0f} MB",
            f"peak memory with {_CROWDED}, import included": f"{crowded.peak_megabytes:.0f} MB",
        }


def run(plan: Plan) -> None:
    figures, subjects = Figures(), []
    for database in plan.databases:
        with ExitStack() as stack:
            rivals = [_Subject(plan, database, version, stack) for version in plan.versions]
            for round_number in range(plan.rounds):
                for subject in in_turn(rivals, round_number):
                    subject.measure(figures, round_number, plan.seconds)
        subjects += rivals
    _report(subjects, figures)


def _lengthen_ledger(installation: Installation) -> None:
    """Grow the ledger: play a second of real spins, then copy their rows."""
    site, spins = installation.site, "FROM ledger WHERE kind = 'slots'"
    with installation.serving() as server:
        load(server.url, "keyless-spins", installation.players, seconds=1)
    with site.connect() as connection:
        described = connection.execute("SELECT * FROM ledger LIMIT 0").description
    columns = ", ".join(column[0] for column in described if column[0] != "id")
    while missing := _LONG_LEDGER - site.sql(f"SELECT count(*) {spins}")[0][0]:
        site.sql(
            f"INSERT INTO ledger ({columns}) SELECT {columns} {spins} ORDER BY id LIMIT {missing}"
        )


def _report(subjects: list[_Subject], figures: Figures) -> None:
    names = [subject.name for subject in subjects]
    print_table(
        ["Spins on a large database", *LOAD_COLUMNS, "Share of a small one"],
        figures.rows(names, [_CROWDED, _LONG], against=_SMALL),
    )
    print_table(
        [f"One connection, {_CROWDED}", *LOAD_COLUMNS, "Times a spin's p50"],
        figures.rows(names, _LOOKUPS, against="a spin", field="p50_ms"),
    )
    print_table(
        ["Size", "Measured"],
        [[f"{s.name}, {fact}", value] for s in subjects for fact, value in s.facts().items()],
    )
