"""Floods each route in turn, and prints what the neighbour met and what each request costs."""

import math
import sys
from collections import Counter

import httpx

from benchmarks.figures import print_table
from benchmarks.neighbours.floods import Flood, floods_of
from benchmarks.neighbours.scenes import Scene
from benchmarks.neighbours.stage import HABITS, Stage, Trial
from benchmarks.plan import Plan

# A figure past one of these is printed in bold.
_MOST_TIMES_SLOWER = 5
_MOST_MEGABYTES = 400
_MOST_TIMES_A_TENTH = 20


def run(plan: Plan) -> None:
    floods = floods_of(plan.routes)
    for database, sites in plan.databases.items():
        with sites.new() as site:
            _measure(plan, database, Stage(site), floods)


def _measure(plan: Plan, database: str, stage: Stage, floods: list[Flood]) -> None:
    (spins,) = floods_of(["spin_slots"])
    requests = _requests(spins, stage.whole)
    stage.trial(requests, plan.connections, seconds=1)
    usual = _p95s([stage.trial(requests, plan.connections, 3 * plan.seconds)])
    effects = [["Spins, to compare with", "", *(f"{1000 * each:.0f} ms" for each in usual)]]
    costs = []
    for flood in floods:
        requests = _requests(flood, stage.whole)
        costs.append([flood.title, *_costs(stage, flood, requests)])
        trials, has_ended = [], True
        for round_number in range(plan.rounds):
            if round_number:
                # The last round may have used up their tokens, games or names.
                requests = _requests(flood, stage.whole)
            trials.append(stage.trial(requests, plan.connections, plan.seconds))
            has_ended &= stage.calm_down()
        effects.append([flood.title, *_effects(trials, usual), "" if has_ended else "**yes**"])
        print(database, *effects[-1], *costs[-1][1:], sep=" | ", file=sys.stderr)

    columns = [f"{database}, {plan.connections} connections", "Answered (refused)"]
    columns += [f"The neighbour's {habit}, p95" for habit in HABITS]
    print_table([*columns, "Its failures", "Peak memory, MB", "Work went on"], effects)
    columns = [f"{database}, the server's CPU time", "Status", "Whole, ms", "A tenth, ms", "Ratio"]
    print_table(columns, costs)


def _requests(flood: Flood, scene: Scene) -> list[httpx.Request]:
    return [each.build(flood.method, flood.template) for each in flood.heavy.requests(scene)]


def _costs(stage: Stage, flood: Flood, requests: list[httpx.Request]) -> list[str]:
    whole, status = stage.cpu_seconds(flood, requests)
    if not flood.heavy.has_a_size:
        return [status, f"{1000 * whole:.1f}", "", ""]
    tenth, _ = stage.cpu_seconds(flood, _requests(flood, stage.tenth))
    ratio = _marked(whole / tenth, _MOST_TIMES_A_TENTH)
    return [status, f"{1000 * whole:.1f}", f"{1000 * tenth:.1f}", ratio]


def _effects(trials: list[Trial], usual: list[float]) -> list[str]:
    failures = sum((trial.failures for trial in trials), Counter())
    slower = (now / before for now, before in zip(_p95s(trials), usual, strict=True))
    return [
        f"{sum(each.answered for each in trials):,} ({sum(each.refused for each in trials):,})",
        *(f"× {_marked(times, _MOST_TIMES_SLOWER)}" for times in slower),
        ", ".join(f"**{count} × {failure}**" for failure, count in failures.items()),
        _marked(max(trial.peak_megabytes for trial in trials), _MOST_MEGABYTES, decimals=0),
    ]


def _p95s(trials: list[Trial]) -> list[float]:
    waits = (sorted(wait for trial in trials for wait in trial.waits[habit]) for habit in HABITS)
    return [each[math.ceil(0.95 * len(each)) - 1] for each in waits]


def _marked(figure: float, most: float, decimals: int = 1) -> str:
    return f"**{figure:.{decimals}f}**" if figure > most else f"{figure:.{decimals}f}"
