"""Each theme's plain ground and its blocks."""

from collections.abc import Callable
from typing import NamedTuple

from pixels import Picture, coloured, eroded, noise, paint, read


def specked(colours: str, variant: int) -> Picture:
    """A tile of ground: odd variants are the darker squares, and from 2 up they have specks."""
    plain = paint(lambda x, y: colours[variant % 2])
    spots = [(x, y) for x, y in plain if 0 < x < 14 and 0 < y < 14 and variant > 1 and noise(x, y, variant) < 0.018]
    return plain | {(x, y + 1): colours[3] for x, y in spots} | {(x + d, y): colours[2] for x, y in spots for d in (0, 1)}


def planked(colours: str, variant: int) -> Picture:
    """Boards, which from variant 2 up have a nailed joint."""
    boards = paint(lambda x, y: colours[3] if y % 8 == 7 else colours[variant % 2])
    grain = {(x + 7 * (y // 8), y): colours[1 - variant % 2] for y in (3, 10) for x in range(2, 7)}
    across, top = (11, 0) if variant % 2 else (4, 8)
    joint = {(across, top + y): colours[3] for y in range(7)} | {(across + x, top + y): colours[2] for x in (-2, 2) for y in (1, 5)}
    return boards | grain | (joint if variant > 1 else {})


class Theme(NamedTuple):
    """The ground's two colours and two for its details; then each block's shape and colours."""

    colours: str
    pillar: tuple[str, str]
    border: tuple[str, str]
    soft: tuple[str, str]
    pattern: Callable[[str, int], Picture] = specked

    def ground(self, variant: int) -> Picture:
        return self.pattern(self.colours, variant)


THEMES = {
    "meadow": Theme("eEnN", ("bevel", "wlgsd"), ("wall", "lgsdk"), ("crate", "wftTu")),
    "ruins": Theme("hHtT", ("column", "wlgsd"), ("wall", "gsddk"), ("bricks", "oORuv")),
    "frost": Theme("aAwg", ("bevel", "cbBPk"), ("wall", "cbBPk"), ("crate", "wftTu")),
    "factory": Theme("zZgs", ("plate", "wlgsk"), ("wall", "gsddk"), ("drum", "mneNk")),
    "volcano": Theme("xXov", ("column", "lgsdk"), ("wall", "gsdVk"), ("rubble", "fthTv")),
    "harbour": Theme("jJhx", ("bollard", "lgsdk"), ("wall", "cCBdk"), ("bale", "wYthu"), planked),
    "arcade": Theme("qQpP", ("bumper", "wcCBk"), ("neon", "iIsdk"), ("candy", "fiIRv")),
}
BLOCKS, _ = read("tiles.txt")


def block(shape: str, colours: str) -> Picture:
    return coloured(BLOCKS[shape], colours)


def ground_pattern(theme: Theme) -> list[list[Picture]]:
    """Eight tiles by eight, which repeat under the whole of a map."""
    variants = [theme.ground(variant) for variant in range(4)]
    return [[variants[(x + y) % 2 + 2 * (noise(x, y) < 0.28)] for x in range(8)] for y in range(8)]


def tiles() -> list[list[Picture]]:
    def row(theme: Theme) -> list[Picture]:
        soft = block(*theme.soft)
        crumbs = [eroded(soft, share, "Yor") for share in (0.05, 0.3, 0.5, 0.72)]
        hard = [block(*theme.pillar), block(*theme.border), BLOCKS["weight"]]
        return [*map(theme.ground, range(4)), *hard, soft, *crumbs]

    return [row(theme) for theme in THEMES.values()]
