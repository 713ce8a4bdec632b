"""The floors that act, gates and regrowing blocks: one shape each, coloured for every theme."""

from typing import NamedTuple

from pixels import Picture, coloured, disc, moved, outlined, paint, read
from themes import THEMES, block


class Colours(NamedTuple):
    """Three colours each, from light to dark."""

    accent: str
    trim: str
    earth: str
    water: str
    ice: str = "wca"


COLOURS = {
    "meadow": Colours("Yyo", "lgs", "tTu", "cBd"),
    "ruins": Colours("cCB", "lgs", "tTu", "cbB"),
    "frost": Colours("fiI", "wgs", "wgs", "aBd", ice="wcC"),
    "factory": Colours("Yyo", "lgd", "lgd", "cBd"),
    "volcano": Colours("mnN", "lgd", "thu", "cCB"),
    "harbour": Colours("fiI", "lgs", "tTu", "cbB"),
    "arcade": Colours("mnN", "lgd", "gsd", "cbB"),
}
PARTS, _ = read("floors.txt")


def belt(frame: int) -> Picture:
    """Chevrons eight pixels apart that move two a frame, between rails."""

    def colour(x: int, y: int) -> str:
        if y in (0, 15):
            return "k"
        if y in (1, 14):
            return "5" if x % 8 == 3 else "4"
        along = x - 2 * frame
        if 4 <= y <= 11 and (step := (along + int(abs(y - 7.5))) % 8) in (4, 5):
            return "1" if step == 5 else "2"
        return "s" if y in (2, 13) and along % 4 else "d"

    return paint(colour)


def arrow(lit: bool) -> Picture:
    return outlined(coloured(PARTS["arrow"], "ww1" if lit else "w12"))


def ice(colours: str, glint: bool) -> Picture:
    """A flat sheet with slanting streaks, which joins its neighbours into a rink."""
    shine, streak, sheet = colours

    def colour(x: int, y: int) -> str:
        if (x + y == 9 and 1 < x < 8) or (x + y == 20 and 7 < x < 13):
            return shine
        return streak if (x + y) % 16 in (4, 5, 6, 9) or 15 in (x, y) else sheet

    star = {(11 + dx, 4 + dy): shine for arm in range(-2, 3) for dx, dy in [(arm, 0), (0, arm)]}
    return paint(colour) | (star if glint else {})


def warp(frame: int) -> Picture:
    """The ring under a swirl, with a lamp at each corner that lights in turn."""
    pad = disc(7.9, "k")
    for corner, (left, top) in enumerate([(1, 1), (13, 1), (13, 13), (1, 13)]):
        pad |= outlined(moved(paint(lambda x, y: "w" if corner == frame else "2", 2, 2), left, top))
    return pad


def trampoline(turns: int) -> Picture:
    """A pad on a spring, of which `turns` show."""
    spring: Picture = {}
    for turn in range(turns):
        spring |= moved(PARTS["spring-coil"], 0, 11 - 2 * turn)
    return outlined(PARTS["spring-base"] | spring | moved(PARTS["spring-pad"], 0, 8 - 2 * turns))


def void(colours: Colours, frame: int, banked: bool) -> Picture:
    """Water, which nobody takes for a way through or for a threat."""
    crest, water, deep = colours.water
    picture = paint(lambda x, y: water)
    for left, top in [(0, 5), (8, 12)]:
        picture |= moved(coloured(PARTS[f"wave-{(frame + top // 8) % 2}"], crest + deep), left, top)
    if not banked:
        return picture
    lip, face, foot = colours.earth
    bank = paint(lambda x, y: [lip, foot if x % 4 == 1 else face, foot if x % 4 == 1 else face, foot, deep][y], height=5)
    return picture | bank | {(x, 4): "w" for x in range(16) if (x + 2 * frame) % 4 < 2}


def mortar(recoil: int, extra: Picture) -> Picture:
    barrel = outlined(moved(PARTS["mortar-barrel"], -recoil, recoil))
    return barrel | outlined(PARTS["mortar-carriage"]) | extra


def gate(depth: int) -> Picture:
    return PARTS["gate-slot"] | moved(PARTS["gate"], 0, depth)


def regrowing(soft: Picture, size: int) -> Picture:
    """A soft block shrunk to `size` pixels, between sparks."""
    small = paint(lambda x, y: soft.get((1 + (2 * x + 1) * 7 // size, 1 + (2 * y + 1) * 7 // size)), size, size)
    sparks = {(x + dx, y + dy): "w" for x, y in [(2, 4 - size // 4), (13, 6 - size // 3)] for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]}
    return outlined(moved(small, 8 - size // 2, 12 - size + size // 4)) | sparks


def floors() -> list[list[Picture]]:
    def row(colours: Colours, soft: Picture) -> list[Picture]:
        pictures = [
            *map(belt, range(4)),
            *map(arrow, (False, True)),
            *(ice(colours.ice, glint) for glint in (False, True)),
            *map(warp, range(4)),
            *map(trampoline, (2, 0, 3)),
            coloured(PARTS["hole"], colours.accent + colours.earth),
            *(void(colours, frame, banked) for banked in (False, True) for frame in (0, 1)),
            mortar(0, {}),
            mortar(0, PARTS["mortar-shell"]),
            mortar(1, PARTS["mortar-flash"]),
            *map(gate, (0, 4, 8, 12)),
            outlined(PARTS["closing"]),
            *(regrowing(soft, size) for size in (4, 8, 12)),
        ]
        return [coloured(picture, colours.accent + colours.trim) for picture in pictures]

    return [row(COLOURS[name], block(*theme.soft)) for name, theme in THEMES.items()]
