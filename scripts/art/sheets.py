"""Writes every sheet under assets/images. src/app/assets/picture.rs names their rows and columns."""

from pathlib import Path

from bosses import bosses
from characters import bombers, faces
from floors import floors
from pixels import moved, outlined, read, write_sheet
from props import props, trophy
from sprites import attacks, badges, effects, items, logo, monsters, mounts, tower
from themes import THEMES, ground_pattern, tiles


def bake(folder: Path) -> None:
    icons = [outlined(moved(icon, 0, 1)) for icon in read("icons.txt")[0].values()]
    write_sheet(folder / "bombers.png", bombers(), 16, 24)
    write_sheet(folder / "faces.png", faces(bombers()), 16, 17)
    write_sheet(folder / "badges.png", badges(), 10, 10)
    write_sheet(folder / "mounts.png", mounts(), 24, 16)
    write_sheet(folder / "bosses.png", bosses(), 48, 48)
    write_sheet(folder / "props.png", props(), 24, 24)
    write_sheet(folder / "trophy.png", trophy(), 40, 48)
    for name, theme in THEMES.items():
        write_sheet(folder / f"floor-{name}.png", ground_pattern(theme), 16, 16)
    write_sheet(folder / "icons.png", [icons], 8, 8)
    write_sheet(folder / "logo.png", [[logo()]], 272, 52)
    for sheet in (monsters, items, tiles, floors, effects, tower, attacks):
        write_sheet(folder / f"{sheet.__name__}.png", sheet(), 16, 16)
