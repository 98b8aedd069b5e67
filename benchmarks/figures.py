"""What the rounds measured, and its medians as Markdown."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from statistics import median

from benchmarks.wrk import Load

LOAD_COLUMNS = ["Requests a second", "p50, ms", "p99, ms"]

Case = tuple[str, ...]


class Figures:
    def __init__(self) -> None:
        self._loads: dict[Case, list[Load]] = defaultdict(list)

    def add(self, case: Case, load: Load) -> None:
        self._loads[case].append(load)
        print(f"{', '.join(case)}: {load.per_second:,.0f} a second", file=sys.stderr)

    def medians(self, case: Case) -> list[str]:
        per_second, p50_ms, p99_ms = map(median, zip(*self._loads[case], strict=True))
        return [f"{per_second:,.0f}", f"{p50_ms:.2f}", f"{p99_ms:.2f}"]

    def ratio(self, case: Case, against: Case, field: str = "per_second") -> str:
        """Give the median ratio, taken within each round, where the machine was in one mood."""
        pairs = zip(self._loads[case], self._loads[against], strict=True)
        ratios = [getattr(ours, field) / getattr(theirs, field) for ours, theirs in pairs]
        return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"

    def rows(
        self,
        subjects: Iterable[str],
        titles: Collection[str],
        against: str,
        field: str = "per_second",
    ) -> list[list[str]]:
        """Give each subject's rows, each title beside the one that it is measured against."""
        cases = [(subject, title) for subject in subjects for title in titles]
        return [
            [", ".join(case), *self.medians(case), self.ratio(case, (case[0], against), field)]
            for case in cases
        ]


class Facts:
    """What is measured once, and told in words."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []

    def add(self, database: str, measured: dict[str, str]) -> None:
        for fact, value in measured.items():
            self.rows.append([f"{database}, {fact}", value])
            print(*self.rows[-1], sep=": ", file=sys.stderr)


def print_table(columns: list[str], rows: Iterable[list[str]]) -> None:
    filled = (row + [""] * (len(columns) - len(row)) for row in rows)
    header, *lines = (f"| {' | '.join(cells)} |" for cells in [columns, *filled])
    print("", header, "|---" * len(columns) + "|", *lines, sep="\n", flush=True)
