"""Cuts the pictures of docs/authoring.md from the game's sheets, each under the id that files use."""

from pathlib import Path

from bosses import bosses
from characters import bombers
from floors import floors
from pixels import Picture, flipped, moved, paint, read, write_sheet
from sprites import ITEMS, badges, effects, items, monsters, mounts
from themes import THEMES, tiles

TILE, SCALE = 16, 3

# The columns and rows of the sheets, as src/app/assets/picture.rs has them.
GROUND, PILLAR, BORDER, SOFT = 0, 4, 5, 7
FLOORS = {"belt": 0, "arrow": 4, "ice": 6, "warp": 8, "trampoline": 12, "hole": 15, "void": 18, "mortar": 20}
WALLS = {"opens": 23, "closes": 27, "regrow": 29}
BOSSES = ["boar", "kraken", "snowking", "muncher", "dragon"]
MOUNTS = ["dasher", "hopper", "shover"]


def side_by_side(pictures: list[Picture]) -> Picture:
    return {at: mark for nth, picture in enumerate(pictures) for at, mark in moved(picture, nth * TILE, 0).items()}


def four_ways(right: Picture) -> Picture:
    """A tile that points right, pointing up, down, left and right."""
    down = {(y, x): mark for (x, y), mark in right.items()}
    up = {(x, TILE - 1 - y): mark for (x, y), mark in down.items()}
    return side_by_side([up, down, flipped(right), right])


def warp_swirl() -> Picture:
    """The swirl and the sign that the game lays on a warp, in the blues of one that has no link."""
    *_, hints, signs = effects()
    blues = {"w": "c", "g": "C", "s": "B"}
    return {at: blues[mark] for at, mark in hints[4].items()} | signs[0]


def bake(folder: Path) -> None:
    meadow, meadow_floors = tiles()[0], floors()[0]

    def write(name: str, picture: Picture, width: int = TILE, height: int = TILE) -> None:
        """On grass, so that it shows on a light page and on a dark one."""
        whole = paint(lambda x, y: meadow[GROUND][x % TILE, y % TILE], width, height)
        # A shadow is partly clear, and would let the page through.
        whole |= {at: "N" if mark == "_" else mark for at, mark in picture.items()}
        enlarged = paint(lambda x, y: whole[x // SCALE, y // SCALE], width * SCALE, height * SCALE)
        write_sheet(folder / f"{name}.png", [[enlarged]], width * SCALE, height * SCALE)

    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.png"):
        old.unlink()

    write("floor-plain", {})
    for name, column in FLOORS.items():
        picture = meadow_floors[column]
        if name in ("belt", "arrow"):
            write(f"floor-{name}", four_ways(picture), 4 * TILE)
        else:
            write(f"floor-{name}", picture | (warp_swirl() if name == "warp" else {}))
    write("block-hard", meadow[PILLAR])
    write("block-soft", meadow[SOFT])
    for name, column in WALLS.items():
        write(f"block-{name}", meadow_floors[column])
    for name, row in zip(THEMES, tiles(), strict=True):
        blocks = [row[GROUND] | row[column] for column in (BORDER, GROUND, PILLAR, SOFT)]
        write(f"theme-{name}", side_by_side(blocks), 4 * TILE)

    for name, picture in zip(ITEMS, items()[0], strict=True):
        write(f"item-{name}", picture)
    for name, row in zip(MOUNTS, mounts(), strict=True):
        write(f"mount-{name}", row[4], 24)

    sprites = [name.removesuffix("-1") for name in read("monsters.txt")[0] if name.endswith("-1")]
    for name, row in zip(sprites, monsters(), strict=True):
        write(f"monster-{name}", row[0])
    for name, row in zip(BOSSES, bosses(), strict=True):
        write(f"monster-{name}", row[0], 48, 48)

    numbered = [row[0] | moved(number, 3, 24) for row, number in zip(bombers(), badges()[1], strict=True)]
    write("characters", side_by_side(numbered), len(numbered) * TILE, 34)
