"""The program's icon: a bomb in front of a flame, in each form that a desktop wants."""

import struct
from pathlib import Path

from pixels import Picture, moved, outlined, paint, write_sheet
from sprites import bomb

SIZES = (32, 64, 128, 256)


def ground(x: int, y: int) -> str | None:
    """A square with rounded corners, and the flame across it."""
    across, down = abs(x - 15.5), abs(y - 15.5)
    if max(across, down) > 15 or across + down > 27:
        return None
    from_the_core = int(abs(y - 18.5))
    return "wYyyorB"[from_the_core] if from_the_core < 7 else "b"


def enlarged(picture: Picture, times: int) -> Picture:
    dots = [(dx, dy) for dx in range(times) for dy in range(times)]
    return {(x * times + dx, y * times + dy): mark for (x, y), mark in picture.items() for dx, dy in dots}


def bake(folder: Path) -> None:
    backdrop = outlined(paint(ground, 32, 32))
    for size in SIZES:
        scale = size // 32
        # The bomb is half as large again as its sprite, where the pixels allow that.
        times = scale * 3 // 2
        corner = (size - 16 * times) // 2
        icon = enlarged(backdrop, scale) | moved(enlarged(bomb(0, 2), times), corner, corner - times)
        write_sheet(folder / f"{size}.png", [[icon]], size, size)
    files = [(folder / f"{size}.png").read_bytes() for size in SIZES]
    start = 6 + 16 * len(files)
    entries = b""
    for size, file in zip(SIZES, files):
        entries += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(file), start)
        start += len(file)
    (folder / "blastgrid.ico").write_bytes(struct.pack("<HHH", 0, 1, len(files)) + entries + b"".join(files))
    largest = b"ic08" + struct.pack(">I", 8 + len(files[-1])) + files[-1]
    (folder / "blastgrid.icns").write_bytes(b"icns" + struct.pack(">I", 8 + len(largest)) + largest)
