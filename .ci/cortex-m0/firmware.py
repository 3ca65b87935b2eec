"""Runs the attitude filter's firmware, plays its sensor, and checks its answer and its cost."""

import math
import random
import struct

from emulator import HERE, RAM, Chip, Image, Meter, build, print_profile

EXAMPLE = HERE.parents[1] / "docs/examples/attitude"
REGISTERS = 0x4000_0000
ATTITUDE_OFFSET = 16
STEPS, PERIOD = 128, 1 / 128
# The body starts level, and turns about this unit axis at this many radians a second.
AXIS, RATE = (2 / 7, -6 / 7, 3 / 7), 1.5


class Sensor:
    """The registers that firmware.rs describes. It stops the chip after the last reading."""

    def __init__(self, chip):
        self.step, self.random = 0, random.Random(1)
        self.reading, self.attitude = b"", [0.0] * 4
        chip.cpu.mmio_map(REGISTERS, 4096, self.read, None, self.write, None)

    def read(self, cpu, offset, size, _):
        if offset == 0:
            self.take_reading(cpu)
        return int.from_bytes(self.reading[offset : offset + size], "little")

    def write(self, cpu, offset, size, value, _):
        count = int.from_bytes((value & 0xFFFF).to_bytes(2, "little"), "little", signed=True)
        self.attitude[(offset - ATTITUDE_OFFSET) // 2] = count / 16384

    def take_reading(self, cpu):
        if self.step == STEPS:
            self.reading = bytes(4)
            return cpu.emu_stop()
        # The world's z axis in the body's axes, by Rodrigues' formula.
        (x, y, z), angle = AXIS, RATE * PERIOD * self.step
        sine, cosine = math.sin(angle), math.cos(angle)
        along = z * (1 - cosine)
        up = (x * along - y * sine, y * along + x * sine, z * along + cosine)
        exact = [RATE * part for part in AXIS] + list(up)
        counts = [round(1024 * value + self.random.uniform(-20, 20)) for value in exact]
        self.reading = struct.pack("<I6h", 1, *counts)
        self.step += 1

    def miss(self):
        """The angle in degrees from the firmware's last answer to the true attitude."""
        half = RATE * PERIOD * STEPS / 2
        truth = [part * math.sin(half) for part in AXIS] + [math.cos(half)]
        return math.degrees(2 * math.dist(truth, self.attitude))


def run(features):
    """Builds the firmware, and runs it from reset on a chip with only the RAM that it was linked for."""
    linking = ["-Clink-arg=-Tlink.x", f"-L{EXAMPLE}"]
    image = Image(build("--bin=attitude", f"--features={features}", "--", *linking) / "attitude")
    stack_top, reset = struct.unpack_from("<II", image.flash)
    statics_end = image.address_of("__sheap")
    chip = Chip(image, stack_top - RAM)
    sensor, meter = Sensor(chip), Meter(chip, stack_bottom=statics_end)
    chip.run(reset)
    return meter.instructions(), len(image.flash), statics_end - RAM + meter.stack(), sensor.miss()


def print_table(profile):
    """Fails unless both scalars find the attitude, and fixed point in fewer instructions."""
    runs = {"I16F16": run("firmware"), "f32": run("firmware,float")}
    print("| Attitude filter | Instructions a step | Flash, bytes | RAM, bytes | Error, degrees |")
    print("|-----------------|--------------------:|-------------:|-----------:|---------------:|")
    for scalar, (instructions, flash, ram, miss) in runs.items():
        count = instructions.total() / STEPS
        print(f"| {f'`{scalar}`':15} | {count:19,.0f} | {flash:12,} | {ram:10,} | {miss:14.2f} |")
    if profile:
        for scalar, (instructions, *_) in runs.items():
            print_profile(f"attitude filter in {scalar}", instructions, STEPS)

    if any(miss > 0.5 for *_, miss in runs.values()):
        raise SystemExit("the firmware must find the attitude to within half a degree")
    if runs["I16F16"][0].total() >= runs["f32"][0].total():
        raise SystemExit("the firmware must take fewer instructions in I16F16 than in f32")
