"""Bakes the pictures and the music of examples/pack, from the sources in example/."""

from pathlib import Path

from pixels import eroded, moved, outlined, read, write_sheet
from themes import BLOCKS, specked

PACK = Path(__file__).parents[2] / "examples" / "pack"


def place(name: str) -> Path:
    (PACK / name).parent.mkdir(exist_ok=True)
    return PACK / name


def bake_images() -> None:
    drawn, _ = read("example/pictures.txt")
    moth = [outlined(moved(drawn[f"moth-{frame}"], 0, 1)) for frame in (1, 2)]
    glinting = {at: {"y": "Y", "Y": "w"}.get(mark, mark) for at, mark in drawn["firefly"].items()}
    ground = [specked("DFed", variant) for variant in range(4)]
    crumbs = [eroded(drawn["toadstool"], share, "Yor") for share in (0.05, 0.3, 0.5, 0.72)]
    tiles = [*ground, drawn["stump"], drawn["hedge"], BLOCKS["weight"], drawn["toadstool"], *crumbs]
    write_sheet(place("monsters/moth.png"), [moth], 16, 16)
    write_sheet(place("items/firefly.png"), [[drawn["firefly"], glinting]], 16, 16)
    write_sheet(place("tiles/marsh.png"), [tiles], 16, 16)


def bake_music() -> None:
    # Here, so that the images can be baked without NumPy.
    from audio import bake_track

    bake_track(place("music/dusk.ogg").parent, "dusk", "example")
