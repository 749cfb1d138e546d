"""Time the product beside its peers, and exit with status 1 when a target is missed."""

import argparse
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent
LINE = "{:<58} {:>10} {:>10}  {:<26} {:>8} {:>7}  {}"
# Python exits with 1 after a traceback, so a case reports a miss with another status.
MISSED = 3


def amount(value, unit):
    if unit == "s" and value < 1:
        value, unit = (value * 1e3, "ms") if value >= 1e-3 else (value * 1e6, "µs")
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def line(row):
    costs = amount(row.ours, row.unit), amount(row.reference, row.unit)
    ratios = f"{row.ratio:.2f}×", f"{row.target:.3g}×"
    return LINE.format(row.work, *costs, row.against, *ratios, "met" if row.met else "MISSED")


def measure(case):
    """Print the rows of one case as they come, and return this process's exit status."""
    verdicts = []
    for row in import_module(f"{__package__}.bench_{case}").run():
        print(line(row), flush=True)
        verdicts.append(row.met)
    if not verdicts:
        sys.exit(f"{case} measured nothing.")
    return 0 if all(verdicts) else MISSED


def measure_apart(case):
    """Measure in a new process, free of the threads, caches and memory of other cases."""
    print(f"\n{case}", flush=True)
    command = [sys.executable, "-m", __package__, "--in-process", case]
    variables = {"QT_QPA_PLATFORM": "offscreen", **os.environ}
    return subprocess.run(command, cwd=HERE.parents[1], env=variables).returncode


def report(cases):
    headings = "Work", "Ours", "Reference", "Against", "Ratio", "Target", ""
    print(LINE.format(*headings).rstrip())
    statuses = {case: measure_apart(case) for case in cases}
    missed = [case for case, status in statuses.items() if status == MISSED]
    broken = [case for case, status in statuses.items() if status not in (0, MISSED)]
    print()
    if missed:
        print(f"Missed a target: {', '.join(missed)}")
    if broken:
        print(f"Did not finish: {', '.join(broken)}")
    if missed or broken:
        return 1
    print("Every target was met.")
    return 0


def main():
    known = sorted(file.stem.removeprefix("bench_") for file in HERE.glob("bench_*.py"))
    listing = f"The cases are: {', '.join(known)}."
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__, epilog=listing)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="what to time (default: all)")
    parser.add_argument("--in-process", metavar="CASE", choices=known, help=argparse.SUPPRESS)
    options = parser.parse_args()
    # Windows would write a redirected table in a code page that has no Greek letters.
    sys.stdout.reconfigure(encoding="utf-8")
    if options.in_process:
        return measure(options.in_process)
    if unknown := [case for case in options.cases if case not in known]:
        parser.error(f"no case is called {', '.join(unknown)}. {listing}")
    if not known:
        parser.error(f"there is no bench_*.py in {HERE}")
    return report(options.cases or known)


if __name__ == "__main__":
    sys.exit(main())
