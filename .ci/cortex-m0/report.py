"""Prints what operations and the attitude filter's firmware cost on a Cortex-M0, as Markdown tables."""

import argparse

import firmware
import operations

FIRMWARE = "attitude filter"

parser = argparse.ArgumentParser(prog=".ci/chip", description=__doc__)
parser.add_argument("filter", nargs="*", help="measure only the rows whose names contain one of these")
parser.add_argument("--samples", type=int, default=16, help="sets of arguments for each operation")
parser.add_argument("--profile", action="store_true", help="also print the instructions by function")
options = parser.parse_args()
if options.samples < 1:
    parser.error("--samples must be at least 1")

targets = operations.targets()
names = [*targets, FIRMWARE]
for part in options.filter:
    if not any(part in name for name in names):
        parser.error(f"no row's name contains {part!r}; the rows are: {', '.join(names)}")
chosen = [name for name in names if any(part in name for part in options.filter or [""])]

missed = []
if chosen != [FIRMWARE]:
    rows = {name: target for name, target in targets.items() if name in chosen}
    missed = operations.print_table(rows, options.samples, options.profile)
    print()
if FIRMWARE in chosen:
    firmware.print_table(options.profile)
if missed:
    raise SystemExit(f"these take more instructions or flash than their target allows: {', '.join(missed)}")
