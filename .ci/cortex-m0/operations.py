"""Prints what the rows of operations.rs cost on a Cortex-M0, as a Markdown table."""

import argparse
import collections
import re

from emulator import HERE, RAM, Chip, Image, Meter, build, llvm, print_profile

SCALARS = ("I16F16", "f32")
# The arguments are at the start of the RAM, the result follows, and the rest is stack.
SLOT = 1024
RAM_SIZE = 64 * 1024

Cost = collections.namedtuple("Cost", "instructions stack flash")


def link(library, functions, name):
    """Links those functions of the library, with only the code and tables that they can reach."""
    elf = library.with_name(re.sub(r"\W+", "_", name) + ".elf")
    kept = [f"--undefined={function}" for function in functions]
    script = f"--script={HERE / 'bare.ld'}"
    llvm("rust-lld", "-flavor", "gnu", "--gc-sections", "--entry=0", script, *kept, library, "-o", elf)
    return Image(elf)


def measure(library, drawer, row, samples):
    """The cost of a row in one scalar, over as many sets of arguments, which `drawer` makes."""
    chip = Chip(link(library, [f"call {row}"], row), RAM_SIZE)
    meter = Meter(chip, stack_bottom=RAM + 2 * SLOT)
    for seed in range(samples):
        drawer.call(f"draw {row}", RAM, seed)
        chip.cpu.mem_write(RAM, bytes(drawer.cpu.mem_read(RAM, SLOT)))
        succeeded, _ = chip.call(f"call {row}", RAM, RAM + SLOT)
        if not succeeded:
            raise SystemExit(f"{row} returned an error for the arguments of seed {seed}")
    return Cost(meter.instructions(), meter.stack(), len(chip.image.flash))


def print_table(targets, samples, profile):
    """Builds and measures the rows that `targets` names."""
    chosen = [f'--cfg=operation="{name}"' for name in targets]
    folder = build("--lib", "--crate-type=staticlib", "--", "--cfg=filtered", "-Aunused", *chosen)
    library = folder / "liboperations.a"
    draws = [f"draw {name} in {scalar}" for name in targets for scalar in SCALARS]
    drawer = Chip(link(library, draws, "draw"), RAM_SIZE)

    print(f"| {'Operation':22} | `I16F16` |   `f32` | Ratio | Target    |  Stack, bytes |    Flash, bytes |")
    print(f"|{'-' * 24}|---------:|--------:|------:|-----------|--------------:|----------------:|")
    costs = {}
    for name, target in targets.items():
        rows = [f"{name} in {scalar}" for scalar in SCALARS]
        costs.update((row, measure(library, drawer, row, samples)) for row in rows)
        fixed, single = (costs[row] for row in rows)
        ours, theirs = (cost.instructions.total() / samples for cost in (fixed, single))
        verdict = target + (", missed" if ours > float(target) * theirs else "")
        stack, flash = f"{fixed.stack:,} / {single.stack:,}", f"{fixed.flash:,} / {single.flash:,}"
        counts = f"{ours:8,.0f} | {theirs:7,.0f} | {ours / theirs:5.2f}"
        print(f"| {name:22} | {counts} | {verdict:9} | {stack:>13} | {flash:>15} |", flush=True)
    if profile:
        for row, cost in costs.items():
            print_profile(row, cost.instructions, samples)


def main():
    parser = argparse.ArgumentParser(prog=".ci/chip", description=__doc__)
    parser.add_argument("filter", nargs="*", help="measure only the rows whose names contain one of these")
    parser.add_argument("--samples", type=int, default=16, help="sets of arguments for each row")
    parser.add_argument("--profile", action="store_true", help="also print the instructions by function")
    options = parser.parse_args()
    if options.samples < 1:
        parser.error("--samples must be at least 1")

    rows = re.findall(r'^ +"(.+)", ([\d.]+): \|', (HERE / "operations.rs").read_text(), re.MULTILINE)
    targets = {name: target for name, target in rows if any(part in name for part in options.filter or [""])}
    if not targets:
        parser.error("no row matches; the rows are: " + ", ".join(name for name, _ in rows))
    print_table(targets, options.samples, options.profile)


main()
