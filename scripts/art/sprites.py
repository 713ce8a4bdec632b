"""The pictures that are the same in every theme: monsters, mounts, items, bombs, flames, attacks and the logo."""

import math

from pixels import Picture, coloured, disc, moved, outlined, paint, read

TEAMS = ["Yyo", "cbB", "wwl", "irR", "mnN", "iIP", "cCB", "fTu"]

ITEMS = """bomb fire full-fire speed wallpass remote bombpass flamepass invincible kick punch pierce skull life
    exit badge goddess cola console portrait mascot exit-open throw line rubber power mine mount""".split()
MARKS, _ = read("marks.txt")


def badges() -> list[list[Picture]]:
    """Each team's shape, then each seat's number in white. Teams 9 to 16 have a hole in theirs."""
    shapes, _ = read("badges.txt")
    digits = shapes.pop("digits")

    def team(index: int) -> Picture:
        shape = coloured(list(shapes.values())[index % 8], TEAMS[(index + index // 8 * 3) % 8])
        hole = {(3, y): "k" for y in (2, 3, 4)} if index >= 8 else {}
        return outlined(moved(shape | hole, 1, 1))

    def number(seat: int) -> Picture:
        last = {(x % 4, y): mark for (x, y), mark in digits.items() if x // 4 == seat % 10}
        figure = moved(last, 3, 2) if seat < 10 else moved(last, 4, 2) | {(2, y): "w" for y in range(2, 7)}
        return {(x + dx, y + dy): "k" for x, y in figure for dx in (-1, 0, 1) for dy in (-1, 0, 1)} | figure

    return [[team(index) for index in range(16)], [number(seat) for seat in range(1, 17)]]


def monsters() -> list[list[Picture]]:
    frames = [outlined(picture) for picture in read("monsters.txt")[0].values()]
    pairs = zip(frames[::2], frames[1::2])
    return [[first, second, {at: "k" if mark == "k" else "w" for at, mark in first.items()}] for first, second in pairs]


def mounts() -> list[list[Picture]]:
    """A row a creature: facing down, up and right, each standing and striding."""
    parts, _ = read("mounts.txt")

    def pose(name: str, facing: str, frame: int) -> Picture:
        legs = parts[f"{name}-right-legs-{frame}" if facing == "right" else f"{name}-legs-{frame}"]
        standing_height = 1 + max(y for _, y in parts[f"{name}-legs-0"])
        return outlined(parts[f"{name}-{facing}"] | moved(legs, 0, 15 - standing_height))

    return [[pose(name, facing, frame) for facing in ("down", "up", "right") for frame in (0, 1)] for name in ("dasher", "hopper", "shover")]


def items() -> list[list[Picture]]:
    icons, panels = read("items.txt")

    def item(name: str, glint: bool) -> Picture:
        if name.startswith("exit"):
            return {at: "w" if glint and mark == "Y" else mark for at, mark in icons[name].items()}
        icon = outlined(moved(icons[name], 2, 2))
        if not panels[name]:
            return icon | ({(1, 2): "w", (14, 5): "w", (2, 12): "Y", (13, 14): "Y"} if glint else {})

        def panel(x: int, y: int) -> str | None:
            ring = min(x, y, 15 - x, 15 - y)
            if ring == 0:
                return None if x in (0, 15) and y in (0, 15) else "k"
            return "2" if ring > 1 else "w" if glint else "1" if x + y < 15 else "3"

        return coloured(paint(panel), panels[name]) | icon

    return [[item(name, glint) for name in ITEMS] for glint in (False, True)]


def tower() -> list[list[Picture]]:
    return [[picture if name == "stairs" else outlined(picture) for name, picture in read("tower.txt")[0].items()]]


def bomb_shape(beat: int) -> tuple[float, float]:
    """A bomb's radius, and the height of its centre."""
    radius = 5.4 + 0.4 * beat
    return radius, 14.6 - radius


def rim(beat: int) -> Picture:
    """The ring round a bomb, which the game tints with its owner's colour."""
    radius, centre = bomb_shape(beat)
    core = disc(radius - 1.25, "w", y0=centre)
    return {at: "w" if at[0] + at[1] < 20 else "l" for at in disc(radius, "w", y0=centre) if at not in core}


def bomb(kind: int, beat: int) -> Picture:
    (radius, centre), (light, main, dark) = bomb_shape(beat), ["gsd", "cbB", "ipP", "mnN", "irR"][kind]
    ball = disc(radius, dark, y0=centre) | disc(radius - 1.4, main, 6.7, centre - 0.8)
    ball |= disc(1.5, light, 5.5, centre - 2.2) | {(5, round(centre - 2.6)): "w"}
    top = round(centre - radius)
    if kind == 1:
        ball |= {(x, round(centre + 1)): "yk"[x // 2 % 2] for x in range(16) if (x, round(centre + 1)) in ball}
        return outlined(ball | {(8, top - 1): "l", (8, top): "l"} | {(x, top - y): "Rri"[beat] for x in (8, 9) for y in (2, 3)})
    if kind == 2:
        for angle in (0, 45, 135, 180, 225, 315):
            for out, mark in [(0, "l"), (1, "w")]:
                turn = math.radians(angle)
                ball[round(7.5 + (radius + out - 0.2) * math.cos(turn)), round(centre + (radius + out - 0.2) * math.sin(turn))] = mark
    if kind == 3:
        ball |= {(x, y): "w" if x < 10 else "l" for x, y in ball if 0 <= y - (centre + 1.6 - (x - 7.5) ** 2 / 14) < 2}
    if kind == 4:
        ball |= moved(MARKS["blaze"], 5, round(centre) - 3)
    fuse = outlined(ball | {(7, top): "l", (8, top): "g", (8, top - 1): "t", (9, top - 2): "t"})
    sparks = [[(0, 0), (1, -1)], [(0, 0), (1, 0), (0, -1), (2, -1)], [(0, 0), (1, 1), (1, 0), (2, 0)]][beat]
    return fuse | {(10 + dx, top - 2 + dy): "Yyoo"[nth] for nth, (dx, dy) in enumerate(sparks)}


def dome(beat: int) -> Picture:
    """A mine's outline: low and wide, where a bomb is round."""
    return {(x, y): "s" for x, y in disc(6.2 + 0.4 * beat, "s", y0=11.5, squash=1.1) if y < 15}


def mine(beat: int, colours: str = "lgs") -> Picture:
    shape, (light, main, dark) = dome(beat), colours
    top = min(y for _, y in shape)
    shell = dict.fromkeys(shape, dark) | disc(4.6, main, 6.9, 10.5, 1.2) | disc(1.4, light, 5.5, 8.6)
    band = {(x, y): "yk"[(x + y) // 2 % 2] for x, y in shape if y in (11, 12)}
    button = {(x, top - y): "Rri"[beat] if y == 2 else "R" for x in range(6, 10) for y in (1, 2)}
    return outlined({at: mark for at, mark in shell.items() if at in shape} | band | button)


def mine_rim(beat: int) -> Picture:
    shape = dome(beat)
    return {(x, y): "w" for x, y in shape if any(side not in shape for side in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])}


def tripped_mine() -> Picture:
    alarm = {(x, y): "w" for x in (7, 8) for y in (0, 1)} | {(x, 1 + step): "Y" for step in (0, 1) for x in (2 + step, 13 - step)}
    return outlined(alarm) | mine(2, "wrR")


def stars(frame: int) -> Picture:
    """Three stars on a ring, which turns a third of the way in four frames. The nearest is largest."""
    picture: Picture = {}
    for nth in range(3):
        turn = (nth + frame / 4) * math.tau / 3
        name, half = ("big-star", 2) if math.sin(turn) > 0.4 else ("star", 1)
        picture |= outlined(moved(MARKS[name], round(7.5 + 5.2 * math.cos(turn)) - half, round(7.5 + 2.4 * math.sin(turn)) - half))
    return picture


def swirl(frame: int) -> Picture:
    """Three arms round a plain eye, which holds the link's sign."""

    def colour(x: int, y: int) -> str | None:
        radius, angle = math.hypot(x - 7.5, y - 7.5), math.atan2(y - 7.5, x - 7.5)
        if radius > 7:
            return None
        return "w" if radius < 3.6 else "wwgs"[int((3 * angle / math.tau + radius / 5 - frame / 4) % 1 * 4) % 4]

    return paint(colour)


def flame(shape: int, age: int) -> Picture:
    """A centre, an arm or a tip. Arms and tips point right."""
    width = [4.5, 7.3, 6.6, 4.8, 2.6][age]

    def colour(x: int, y: int) -> str | None:
        def depth(along: float, across: float) -> float:
            return abs(across - 7.5) + 0.55 * math.sin(along * math.pi / 4 + age * 2 + (across > 7.5) * 2)

        across = depth(x, y)
        if shape == 0:
            across = min(across, depth(y, x), math.hypot(x - 7.5, y - 7.5) * 0.72)
        elif shape == 2 and x > 6:
            across = math.hypot(across, (x - 6) * width / 8.6)
        bands = "wYyor" if age < 3 else "Yyorr"
        return bands[int(max(across, 0) / width * 5)] if across < width else None

    return paint(colour)


def puff(age: int) -> Picture:
    cloud: Picture = {}
    for nth in range(6):
        x, y = (7.5 + (2 + age * 1.3) * wave(nth * math.pi / 3 + 0.4) for wave in (math.cos, math.sin))
        cloud |= disc(3.4 - age * 0.75, "l", x, y) | disc(2.6 - age * 0.7, "w", x - 0.5, y - 0.6)
    return cloud


def effects() -> list[list[Picture]]:
    edge = paint(lambda x, y: "_" if y < 4 else None)
    frame = paint(lambda x, y: "w" if min(x, y, 15 - x, 15 - y) == 0 and min(abs(x - 7.5), abs(y - 7.5)) > 3 else None)
    spark = paint(lambda x, y: "w" if abs(x - 7) * abs(y - 7) == 0 and abs(x - 7) + abs(y - 7) < 3 else None)
    crumb = paint(lambda x, y: "w" if 7 <= x <= 8 and 7 <= y <= 8 else None)
    shadow = disc(6.4, "_", squash=2.4)
    ring = {at: "w" for at in disc(8, "w", squash=2) if at not in shadow}
    cross = paint(lambda x, y: "w" if 2 < x < 13 and 2 < y < 13 and abs(abs(x - 7.5) - abs(y - 7.5)) < 1 else None)
    warning = paint(lambda x, y: "y" if min(x, y, 15 - x, 15 - y) == 0 and (x + y) // 2 % 2 else "k") | cross
    marks = [shadow, edge, paint(lambda x, y: "w"), frame, spark, crumb, ring, warning, *map(puff, range(4))]
    bombs = [bomb(kind, beat) for kind in range(3) for beat in range(3)] + [*map(rim, range(3))]
    flames = [[flame(shape, age) for age in range(5)] for shape in range(3)]
    special = [bomb(kind, beat) for kind in (3, 4) for beat in range(3)] + [*map(mine, range(3)), *map(mine_rim, range(3))]
    hints = [*map(stars, range(4)), *map(swirl, range(4)), MARKS["sunk-mine"], tripped_mine(), outlined(MARKS["target"])]
    signs = [moved(sign, 6, 6) for name, sign in MARKS.items() if name.startswith("sign-")]
    return [marks, bombs, *flames, special, hints, signs]


def shot(frame: int) -> Picture:
    """Magenta, which no flame or bomb is, round a core that throbs."""
    return outlined(disc(4, "M") | disc(2.2 + 1.1 * frame, "i") | disc(1.6 + frame, "w"))


def shield(frame: int) -> Picture:
    """A ring whose glints turn a quarter of the way between frames."""

    def colour(x: int, y: int) -> str | None:
        radius, slant = math.hypot(x - 7.5, y - 7.5), abs(x + y - 15 if frame else x - y)
        if 6.2 < radius <= 8.1:
            # The darker rim keeps it in sight on ice.
            return "w" if slant < 3 else "C" if radius > 7.3 else "c"
        return "w" if 4.2 < radius < 5 and slant < 2 and y < 8 else None

    return paint(colour)


def attacks() -> list[list[Picture]]:
    hazard = paint(lambda x, y: "w" if min(x, y, 15 - x, 15 - y) == 0 or (x + y) % 8 < 3 else None)
    return [[shot(0), shot(1), outlined(MARKS["alert"]), hazard, shield(0), shield(1)]]


def logo() -> Picture:
    size, picture = 6, dict[tuple[int, int], str]()
    for (column, line), mark in read("logo.txt")[0]["logo"].items():
        shades = {"o": ["wYy", "Yyo", "yoO", "orR"], "c": ["wwc", "wcC", "cbB", "cbB"]}[mark][(line + 1) // 2]
        block = paint(lambda x, y: "3" if size - 1 in (x, y) else "1" if 0 in (x, y) else "2", size, size)
        picture |= moved(coloured(block, shades), 4 + column * size, 3 + line * size)
    depth = {(x, y + drop): "P" for x, y in picture for drop in range(1, 5)}
    return outlined(outlined(depth | outlined(picture)))
