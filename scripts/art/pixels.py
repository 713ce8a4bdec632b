"""Palette-indexed pictures: reading them from text, changing them, and writing PNG."""

import math
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

# Clear pixels are absent.
Picture = dict[tuple[int, int], str]
HERE = Path(__file__).parent


def lines(name: str) -> list[str]:
    """A source file's lines, without blanks and comments."""
    return [line for line in (HERE / name).read_text().splitlines() if line and not line.startswith("# ")]


def read_palette() -> dict[str, bytes]:
    words = " ".join(lines("palette.txt")).split()
    colours = {mark: bytes.fromhex(code + "ff") for mark, code in zip(words[::2], words[1::2])}
    return colours | {"_": colours["k"][:3] + b"\x50"}


def read(name: str) -> tuple[dict[str, Picture], dict[str, str]]:
    """A file's pictures by name, and the word after each name."""
    pictures: dict[str, Picture] = {}
    options: dict[str, str] = {}
    for block in "\n".join(lines(name)).split("@")[1:]:
        head, *rows = block.split("\n")
        title, _, options[head.split()[0]] = head.partition(" ")
        if options[title] == "mirror":
            rows = [row + row[::-1] for row in rows]
        pictures[title] = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}
    return pictures, options


def paint(colour: Callable[[int, int], str | None], width: int = 16, height: int = 16) -> Picture:
    return {(x, y): mark for y in range(height) for x in range(width) if (mark := colour(x, y))}


def moved(picture: Picture, dx: int, dy: int) -> Picture:
    return {(x + dx, y + dy): mark for (x, y), mark in picture.items()}


def flipped(picture: Picture) -> Picture:
    return {(15 - x, y): mark for (x, y), mark in picture.items()}


def coloured(picture: Picture, colours: str) -> Picture:
    """Puts `colours` where the picture has 1, 2, 3..."""
    return {at: colours[int(mark) - 1] if mark.isdigit() else mark for at, mark in picture.items()}


def outlined(picture: Picture, colour: str = "k") -> Picture:
    sides = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    return {(x + dx, y + dy): colour for x, y in picture for dx, dy in sides} | picture


def noise(x: int, y: int, salt: int = 0) -> float:
    """A fixed number from 0 to 1 for each point, so that baking twice gives the same files."""
    return zlib.crc32(zlib.crc32(bytes([x % 256, y % 256, salt])).to_bytes(4, "big").hex().encode()) / 2**32


def disc(radius: float, colour: str, x0: float = 7.5, y0: float = 7.5, squash: float = 1) -> Picture:
    return paint(lambda x, y: colour if math.hypot(x - x0, (y - y0) * squash) <= radius else None)


def eroded(picture: Picture, share: float, edge: str) -> Picture:
    """Crumbles a picture in clumps, with `edge` colours where it is about to go."""
    wear = {(x, y): 0.75 * noise(x // 2, y // 2) + 0.25 * (y % 24) / 16 for x, y in picture}
    return {
        at: edge[min(int((wear[at] - share) * 8), len(edge) - 1)] if wear[at] < share + len(edge) / 8 else mark
        for at, mark in picture.items()
        if wear[at] >= share
    }


def write_sheet(path: Path, rows: list[list[Picture]], width: int, height: int) -> None:
    """Writes frames of `width` by `height` side by side, as a PNG."""
    palette, columns = read_palette(), max(map(len, rows))
    scanlines = b"".join(
        b"\0"
        + b"".join(
            palette[frame[x, y]] if (x, y) in frame else bytes(4)
            for frame in row + [{}] * (columns - len(row))
            for x in range(width)
        )
        for row in rows
        for y in range(height)
    )
    header = struct.pack(">IIBBBBB", columns * width, len(rows) * height, 8, 6, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(scanlines, 9), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
