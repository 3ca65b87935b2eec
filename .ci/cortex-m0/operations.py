"""Measures the rows of operations.rs."""

import collections
import re

from emulator import HERE, RAM, Chip, Image, Meter, build, llvm, print_profile

SCALARS = ("I16F16", "f32")
# The arguments are at the start of the RAM, the result follows, and the rest is stack.
SLOT = 1024
RAM_SIZE = 64 * 1024

# The most flash that a row may take in each scalar, in bytes.
FLASH_TARGETS = {"6x6 normal equations": (28 << 10, 16 << 10)}

Cost = collections.namedtuple("Cost", "instructions stack flash")


def targets():
    """Each row's target, by its name."""
    return dict(re.findall(r'^ +"(.+)", ([\d.]+): \|', (HERE / "operations.rs").read_text(), re.MULTILINE))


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


def print_table(chosen, samples, profile):
    """Builds and measures the rows that `chosen` maps to their targets, and returns those that miss."""
    flags = [f'--cfg=operation="{name}"' for name in chosen]
    folder = build("--lib", "--crate-type=staticlib", "--", "--cfg=filtered", "-Aunused", *flags)
    library = folder / "liboperations.a"
    draws = [f"draw {name} in {scalar}" for name in chosen for scalar in SCALARS]
    drawer = Chip(link(library, draws, "draw"), RAM_SIZE)

    print(f"| {'Operation':22} | `I16F16` |   `f32` | Ratio | Target    |  Stack, bytes |    Flash, bytes |")
    print(f"|{'-' * 24}|---------:|--------:|------:|-----------|--------------:|----------------:|")
    costs, missed = {}, []
    for name, target in chosen.items():
        rows = [f"{name} in {scalar}" for scalar in SCALARS]
        costs.update((row, measure(library, drawer, row, samples)) for row in rows)
        fixed, single = (costs[row] for row in rows)
        ours, theirs = (cost.instructions.total() / samples for cost in (fixed, single))
        is_too_long = any(cost.flash > most for cost, most in zip((fixed, single), FLASH_TARGETS.get(name, ())))
        if is_too_long or ours > float(target) * theirs:
            missed.append(name)
        verdict = target + (", missed" if name in missed else "")
        stack, flash = f"{fixed.stack:,} / {single.stack:,}", f"{fixed.flash:,} / {single.flash:,}"
        counts = f"{ours:8,.0f} | {theirs:7,.0f} | {ours / theirs:5.2f}"
        print(f"| {name:22} | {counts} | {verdict:9} | {stack:>13} | {flash:>15} |", flush=True)
    if profile:
        for row, cost in costs.items():
            print_profile(row, cost.instructions, samples)
    return missed
