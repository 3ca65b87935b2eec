"""Builds code for a Cortex-M0, runs it under Unicorn, and measures its instructions and stack."""

import bisect
import collections
import os
import pathlib
import subprocess

import unicorn
from unicorn import arm_const as arm

HERE = pathlib.Path(__file__).resolve().parent
TARGET = "thumbv6m-none-eabi"
RAM = 0x2000_0000
PAGE = 1024


def llvm(tool, *arguments):
    """Runs one of the compiler's LLVM tools, and returns what it prints."""
    command = [pathlib.Path(os.environ["LLVM_TOOLS"], tool), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def build(*arguments):
    """Runs `cargo rustc` on this folder's package, and returns the folder of its output."""
    command = ["cargo", "rustc", "--quiet", "--locked", "-Zbuild-std=core", "--target", TARGET]
    command += ["--package", "laymat-cortex-m0", "--profile", "chip", *arguments]
    if subprocess.run(command).returncode:
        raise SystemExit(1)
    return pathlib.Path(os.environ["CARGO_TARGET_DIR"], TARGET, "chip")


class Image:
    """A linked program: the bytes of its flash, and the addresses of its symbols."""

    def __init__(self, elf):
        self.flash = llvm("llvm-objcopy", "--output-target=binary", elf, "-")
        lines = llvm("llvm-nm", "--defined-only", "--demangle", "--numeric-sort", elf).decode()
        self.symbols = [(int(line[:8], 16), line[11:]) for line in lines.splitlines()]

    def address_of(self, name):
        return next(address for address, symbol in self.symbols if symbol == name)

    def name_at(self, address):
        return self.symbols[bisect.bisect(self.symbols, (address + 1, "")) - 1][1]


class Chip:
    """A Cortex-M0 with an image in its flash. A fault, such as a stack overflow, ends the script."""

    def __init__(self, image, ram_size):
        self.cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB, arm.UC_CPU_ARM_CORTEX_M0)
        self.image, self.stack_top = image, RAM + ram_size
        # A called function returns to the end of the flash, where the emulator stops.
        self.exit = (len(image.flash) // PAGE + 1) * PAGE
        self.cpu.mem_map(0, self.exit + PAGE, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self.cpu.mem_write(0, image.flash)
        self.cpu.mem_map(RAM, ram_size, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)

    def run(self, address):
        """Runs from that address with an empty stack, until the code returns or is stopped."""
        self.cpu.reg_write(arm.UC_ARM_REG_SP, self.stack_top)
        self.cpu.reg_write(arm.UC_ARM_REG_LR, self.exit | 1)
        try:
            self.cpu.emu_start(address | 1, self.exit)
        except unicorn.UcError as fault:
            place = self.image.name_at(self.cpu.reg_read(arm.UC_ARM_REG_PC))
            stack = self.stack_top - self.cpu.reg_read(arm.UC_ARM_REG_SP)
            raise SystemExit(f"{fault} in {place}, with {stack:,} bytes of stack in use") from None

    def call(self, name, *arguments):
        """Calls a C function, and returns the low and the high word of its result."""
        for register, value in zip((arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R1), arguments):
            self.cpu.reg_write(register, value)
        self.run(self.image.address_of(name))
        return self.cpu.reg_read(arm.UC_ARM_REG_R0), self.cpu.reg_read(arm.UC_ARM_REG_R1)


class Meter:
    """Counts what a chip executes, a straight-line block at a time, and watches its stack."""

    # Written over the RAM beforehand, to show how far down the stack has reached.
    PAINT = b"\xa5"

    def __init__(self, chip, stack_bottom):
        self.chip, self.stack_bottom, self.lowest = chip, stack_bottom, chip.stack_top
        self.blocks = collections.Counter()
        chip.cpu.mem_write(stack_bottom, self.PAINT * (chip.stack_top - stack_bottom))
        chip.cpu.hook_add(unicorn.UC_HOOK_BLOCK, self.enter_block)

    def enter_block(self, cpu, address, size, _):
        self.blocks[address, size] += 1
        self.lowest = min(self.lowest, cpu.reg_read(arm.UC_ARM_REG_SP))

    def stack(self):
        """The peak in bytes. The paint shows a frame that came and went within one block."""
        memory = self.chip.cpu.mem_read(self.stack_bottom, self.chip.stack_top - self.stack_bottom)
        return max(len(memory.lstrip(self.PAINT)), self.chip.stack_top - self.lowest)

    def instructions(self):
        """The instructions executed so far, by the name of their function."""
        image, counts = self.chip.image, collections.Counter()
        for (start, size), times in self.blocks.items():
            address, length = start, 0
            while address < start + size:
                # The high byte of a Thumb instruction's first halfword says whether it has a second.
                address += 4 if image.flash[address + 1] >= 0xE8 else 2
                length += 1
            counts[image.name_at(start)] += length * times
        return counts


def print_profile(title, instructions, calls):
    """Prints the functions that take the most instructions in a call."""
    print(f"\n{title}")
    for name, count in instructions.most_common(12):
        print(f"{count / calls:9,.0f}  {name[:150]}")
