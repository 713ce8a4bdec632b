"""The five bosses, 48 by 48: shaded shapes laid from back to front, with the details in bosses.txt."""

import math

from pixels import Picture, moved, outlined, paint, read

PARTS, _ = read("bosses.txt")
SIZE, MIDDLE = 48, 23.5
Point = tuple[float, float]


def oval(x0: float, y0: float, across: float, down: float, colour: str = "k", power: float = 2) -> Picture:
    """A higher `power` makes it squarer."""
    return paint(lambda x, y: colour if abs((x - x0) / across) ** power + abs((y - y0) / down) ** power <= 1 else None, SIZE, SIZE)


def box(left: int, top: int, right: int, bottom: int, colour: str = "k") -> Picture:
    return {(x, y): colour for x in range(left, right + 1) for y in range(top, bottom + 1)}


def polygon(*corners: Point, colour: str = "k") -> Picture:
    def inside(x: float, y: float) -> bool:
        edges = zip(corners, corners[1:] + corners[:1])
        return sum((y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in edges) % 2 == 1

    return paint(lambda x, y: colour if inside(x + 0.01, y + 0.01) else None, SIZE, SIZE)


def limb(points: list[Point], root: float, tip: float, colour: str = "k") -> Picture:
    """A Bézier curve whose radius tapers from `root` to `tip`."""
    picture: Picture = {}
    for step in range(41):
        share, rest = step / 40, points
        while len(rest) > 1:
            rest = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for (x0, y0), (x1, y1) in zip(rest, rest[1:])]
        (x, y), radius = rest[0], root + (tip - root) * share
        near = box(round(x) - 8, round(y) - 8, round(x) + 8, round(y) + 8)
        picture |= {at: colour for at in near if math.dist(at, (x, y)) <= radius}
    return picture


def opposite(picture: Picture) -> Picture:
    return {(SIZE - 1 - x, y): mark for (x, y), mark in picture.items()}


def both(picture: Picture) -> Picture:
    return picture | opposite(picture)


def within(picture: Picture, shape: Picture) -> Picture:
    return {at: mark for at, mark in picture.items() if at in shape}


def solid(shape: Picture, colours: str, depth: int = 2, edge: str = "k") -> Picture:
    """A shape lit from the top left, with an outline that parts it from whatever is behind."""
    light, main, dark = colours

    def shade(x: int, y: int) -> str:
        if (x + depth // 2, y + depth) not in shape or (x + 1, y) not in shape:
            return dark
        return light if (x - 1, y - max(depth - 1, 1)) not in shape else main

    return outlined({at: shade(*at) for at in shape}, edge)


def part(name: str, x: int, y: int) -> Picture:
    return outlined(moved(PARTS[name], x, y))


def eye(pose: str, x: int, y: int) -> Picture:
    return moved(PARTS[f"eye-{'idle' if pose == 'step' else pose}"], x, y)


def eyes(pose: str, x: int, y: int) -> Picture:
    """Dazed, they roll different ways."""
    left = eye(pose, x, y)
    if pose == "dazed":
        return left | opposite({(2 * x + 6 - across, 2 * y + 5 - down): mark for (across, down), mark in left.items()})
    return both(left)


def feet(pose: str, foot: Picture, colours: str) -> Picture:
    """Walking lifts each in turn."""
    left, right = {"idle": (0, -1), "step": (-1, 0)}.get(pose, (0, 0))
    return solid(moved(foot, 0, left) | moved(opposite(foot), 0, right), colours, 1)


def boar(pose: str) -> Picture:
    bob = {"step": 1, "wind": 2, "attack": 3, "dazed": 2}.get(pose, 0)
    reach = {"wind": 20, "attack": 19, "dazed": 14}.get(pose, 18)
    angles = [math.pi * (1 + nth / 16) for nth in range(17)]
    radii = [12 if nth % 2 else reach for nth in range(17)]
    mane = polygon(*[(MIDDLE + radius * math.cos(angle), 23 + radius * math.sin(angle)) for angle, radius in zip(angles, radii)])
    picture = solid(both(mane), "yor" if pose in ("wind", "attack") else "oOR", 1)
    picture |= solid(oval(MIDDLE, 26, 15, 12.5), "Tuv")
    picture |= feet(pose, moved(box(12, 36, 17, 41), *{"dazed": (-4, 0), "attack": (-2, 0)}.get(pose, (0, 0))), "gsd")
    picture |= solid(both(oval(10.5, 27, 4.4, 5.5)), "lgs") | both({(8, 26): "y", (9, 29): "y"})
    ear = polygon((8, 21), (14, 15), (17, 20)) if pose == "dazed" else polygon((10, 11), (18, 15), (12, 21))
    skull = oval(MIDDLE, 24, 11.5, 10) | oval(MIDDLE, 29, 12.5, 7.5)
    head = solid(both(ear), "iIT", 1) | solid(skull, "tTu")
    helmet = within(box(0, 0, 47, 18) | box(22, 0, 25, 24), oval(MIDDLE, 23, 12, 10.5))
    head |= solid(helmet, "wlg", 1) | both({(17, 17): "s", (20, 17): "s"}) | solid(both(polygon((23.9, 8), (21.4, 16), (24, 17))), "Yyo", 1)
    head |= eyes(pose, 14, 20)
    if pose == "attack":
        head |= outlined(oval(MIDDLE, 34, 6.5, 4, "R")) | box(22, 36, 25, 37, "r")
    if pose == "dazed":
        head |= solid(oval(26, 36, 2.2, 3.5), "irR", 1)
    head |= solid(oval(MIDDLE, 29.5, 6.2, 3.8, power=2.6), "fiI", 1) | both(box(20, 29, 21, 30))
    head |= both(part("tusk", 12, 27))
    picture |= moved(head, 0, bob)
    if pose == "wind":
        picture |= both(part("steam", 4, 35) | part("steam", 14, 40))
    if pose == "attack":
        picture |= both(box(3, 14, 3, 23, "w") | box(6, 7, 6, 14, "w") | part("steam", 3, 37))
    if pose == "dazed":
        picture |= part("star", 8, 9) | part("star", 34, 7) | part("star", 20, 3)
    return picture


def kraken(pose: str) -> Picture:
    bob = {"step": 1, "attack": 1, "dazed": 4}.get(pose, 0)
    skin, sway = "iIP" if pose == "wind" else "ipP", {"step": 2, "attack": -1}.get(pose, 0)
    arm: list[Point] = {
        "wind": [(15, 32), (0, 34), (8, 20), (3, 13)],
        "dazed": [(15, 33), (5, 30), (7, 39), (3, 42)],
    }.get(pose, [(15, 32), (3, 38), (1, 27), (5, 22 + sway)])
    middle: list[Point] = [(18, 34), (14, 46), (4, 46), (5 + sway, 39)]
    inner: list[Point] = [(21, 35), (22, 44), (18 - sway, 47), (14 - sway / 2, 44)]
    picture: Picture = {}
    for points in (arm, middle, inner):
        tentacle = limb(points, 3.4, 1.3)
        suckers = {(x, y): "f" for x, y in tentacle if (x, y + 1) not in tentacle and x % 2}
        picture |= solid(both(tentacle), skin, 1) | both(suckers)
    if pose in ("idle", "step", "attack"):
        picture |= part("cutlass", 2, 13 + sway)
    face = oval(MIDDLE, 23, 13, 12) | oval(MIDDLE, 29, 15 if pose == "wind" else 11, 7)
    head = solid(face, skin, 3)
    head |= within(limb([(22, 17), (37, 25)], 0.6, 0.6), face) | eye(pose, 14, 20) | moved(PARTS["patch"], 26, 20)
    if pose == "wind":
        head |= both(oval(14, 30, 3, 2.4, "i") | {(13, 29): "w"}) | outlined(oval(MIDDLE, 31, 2, 1.6, "f")) | box(23, 31, 24, 31)
    elif pose == "attack":
        head |= solid(oval(MIDDLE, 32, 6, 5.5), "fiI", 1) | oval(MIDDLE, 32, 3.8, 3.6) | oval(MIDDLE, 33, 2, 2, "I")
        head |= part("drop", 13, 30) | part("drop", 32, 32)
    elif pose == "dazed":
        head |= solid(oval(25, 33, 2.2, 3), "irR", 1) | {(x, 30 + x // 2 % 2): "k" for x in range(18, 30)}
    else:
        grin = within(box(0, 29, 47, 47), oval(MIDDLE, 28, 7, 4.2))
        head |= outlined({(x, y): "k" if x % 3 == 1 else "y" if x in (26, 27) else "w" for x, y in grin})
    felt = oval(MIDDLE, 10, 10, 8.5) | both(polygon((7, 7), (16, 10), (24, 10), (24, 18), (11, 16)))
    felt = within(felt, box(0, 0, 47, 16))
    trim = {(x, y): "y" for x, y in felt if (x, y - 1) not in felt} | within(box(0, 16, 47, 16, "o"), felt)
    hat = solid(limb([(30, 8), (34, 2), (39, 4)], 2.4, 1), "irR", 1) | solid(felt, "BBd") | trim | moved(PARTS["anchor"], 20, 7)
    if pose == "dazed":
        hat = {(x, y + (x - 24) // 7): mark for (x, y), mark in hat.items()}
    picture |= moved(head | hat, 0, bob)
    return picture | (part("star", 3, 16) | part("star", 40, 22) if pose == "dazed" else {})


def snowking(pose: str) -> Picture:
    # It squats before a leap, stretches in the air, and melts when weak.
    centre, across, down = {"step": (27, 15, 12.6), "wind": (30, 17.5, 10.5), "attack": (23, 13, 14.5), "dazed": (30, 16, 11)}.get(pose, (26, 14.5, 13.6))
    top, hand = round(centre - down), {"step": 29, "wind": 37, "attack": 12, "dazed": 38}.get(pose, 27)
    picture = solid(oval(MIDDLE, 40, 20, 3.4), "wcb", 1) if pose == "dazed" else {}
    picture |= solid(both(polygon((14, centre - 8), (24, centre - 8), (24, 38), (7, 40))), "rrR")
    picture |= feet(pose, oval(18, 40, 2.6, 3.4) if pose == "attack" else oval(16, 40, 4.4, 2.2), "bBd")
    ball = oval(MIDDLE, centre, across, down)
    picture |= solid(ball, "wwa", 4) | {(x, y): "b" for x, y in ball if (x + 1, y + 1) not in ball and y > centre}
    picture |= solid(both(oval(round(MIDDLE - across) - 0.5, hand + 0.5, 3, 3)), "wwa", 1)
    brow = centre - 7
    picture |= eyes(pose, 15, brow)
    if pose == "attack":
        picture |= oval(MIDDLE, brow + 14, 4.6, 4.4) | oval(MIDDLE, brow + 16, 2.6, 1.6, "r")
    elif pose == "dazed":
        picture |= oval(MIDDLE, brow + 14, 2.6, 2)
    else:
        picture |= box(19, brow + 12, 28, brow + 14) | {(x, brow + 13): "w" for x in (20, 21, 23, 24, 26, 27)}
    picture |= outlined(moved(PARTS["moustache"], 15, brow + 8), "B") | part("carrot", 22, brow + 5)
    crown = part("crown", 16, top - (7 if pose == "attack" else 6))
    if pose == "dazed":
        crown = {(x + 5, y + (x - 20) // 4): mark for (x, y), mark in crown.items()}
        picture |= {(18 + (y // 2) % 2, y): "B" for y in range(top, top + 5)} | part("drop", 7, 22) | part("drop", 40, 26) | part("star", 11, 12)
    return picture | crown


def muncher(pose: str) -> Picture:
    # The lid of its head and its jaw move apart.
    lip, jaw = {"step": (22, 31), "wind": (17, 37), "attack": (15, 39), "dazed": (24, 35)}.get(pose, (20, 33))
    tread = oval(11, 42, 8, 4.2, power=4)
    picture = solid(both(tread), "gsd", 1) | both({(x, y): "l" for x in range(5 + (pose == "step"), 18, 3) for y in (43, 44)})
    chimney = max(lip - 16, 1)
    picture |= solid(both(box(8, chimney, 11, lip)), "lgs", 1) | solid(both(box(7, chimney, 12, chimney + 1)), "wlg", 1)
    claw = {"wind": 20, "attack": 13, "dazed": 35, "step": 29}.get(pose, 27)
    picture |= solid(both(limb([(8, 30), (3, 31), (3, claw)], 1.4, 1.4)), "lgs", 1)
    picture |= solid(both(oval(3, claw, 2.6, 3.4, power=3)), "irR", 1) | both(box(3, claw - 3, 3, claw - 1))
    picture |= solid(box(7, lip - 2, 40, jaw + 2), "oOu", 1) | box(9, lip, 38, jaw, "v")
    heat, colours = {"wind": (15, "wYyor"), "attack": (7, "yorRR"), "dazed": (5, "ssddd")}.get(pose, (10, "Yyorr"))
    for x in range(10, 38):
        height = heat * (1 - abs(x - MIDDLE) / 30) + 1.6 * math.sin(x * 1.1 + lip)
        picture |= {(x, jaw - rise): colours[int(rise / height * 5)] for rise in range(int(height))}
    if pose == "attack":
        picture |= oval(MIDDLE, 26, 8, 6.5, "R") | oval(MIDDLE, 26, 6, 5) | solid(oval(MIDDLE, 36, 7, 4), "irR", 1)
    for nth, x in enumerate(range(10, 38, 6)):
        if pose != "dazed" or nth not in (1, 4):
            picture |= solid(box(x, lip, x + 3, lip + 2) | box(x + 1, lip, x + 2, lip + 3), "wwl", 1)
    for x in range(13, 35, 6):
        picture |= solid(box(x, jaw - 1, x + 3, jaw) | box(x + 1, jaw - 2, x + 2, jaw), "wwl", 1)
    lid = within(oval(MIDDLE, lip - 1, 18, 10, power=3.5), box(0, 0, 47, lip - 1))
    picture |= solid(lid, "Yyo") | both({(x, lip - 3): "O" for x in (8, 11)})
    picture |= solid(oval(MIDDLE, lip - 12, 2.6, 2.2), "gsd" if pose == "dazed" else "wir" if pose == "wind" else "irR", 1) | eyes(pose, 14, lip - 9)
    chin = within(oval(MIDDLE, jaw + 1, 18, 7, power=4), box(0, jaw + 1, 47, 47))
    picture |= solid(chin, "Yyo", 1) | {(x, y): "d" for x, y in chin if jaw + 1 < y < jaw + 6 and (x + y) // 3 % 2}
    if pose == "dazed":
        picture |= both(solid(oval(8, 4, 3.4, 2.4), "gsd", 1)) | part("star", 16, 4) | part("star", 28, 6)
    elif pose == "step":
        picture |= both(part("steam", 7, 1))
    return picture


def dragon(pose: str) -> Picture:
    bob = {"step": 1, "wind": -1, "attack": 1, "dazed": 5}.get(pose, 0)
    tip = {"step": 17, "wind": 9, "attack": 11, "dazed": 26}.get(pose, 13)
    wing = polygon((17, 26), (6, tip), (3, tip + 13), (7, tip + 10), (9, tip + 15), (16, 32))
    picture = solid(both(wing), "ppP", 1) | both(limb([(6, tip + 1), (15, 25)], 0.8, 0.8, "r"))
    picture |= solid(limb([(32, 39), (42, 43), (42, 36 - (pose == "step"))], 2.8, 1), "orR", 1)
    girth = 14 if pose == "wind" else 12.5
    picture |= solid(oval(MIDDLE, 32, girth, 10.5), "orR")
    belly = oval(MIDDLE, 33.5, girth - 3.5, 8)
    picture |= solid(belly, "wYo" if pose == "wind" else "Yyo", edge="R") | {(x, y): "o" for x, y in belly if y % 3 == 1}
    picture |= feet(pose, oval(14, 41.5, 4.2, 2.2), "orR") | both({(x, 42): "w" for x in (11, 13, 15)})
    arm = limb([(13, 27), (10, 30), (14, 32)], 2, 1.8)
    picture |= solid(arm, "orR", 1)
    if pose == "wind":
        picture |= solid(limb([(34, 27), (41, 24), (40, 16)], 2, 2), "orR", 1) | part("bomb", 37, 6)
    else:
        picture |= solid(opposite(arm), "orR", 1)
    head = both(part("horn", 14, 4)) | solid(both(polygon((23.9, 4), (21, 10), (24, 10))), "Yyo", 1)
    head |= solid(oval(MIDDLE, 15, 9.5, 7.5) | oval(MIDDLE, 20, 11.5 if pose == "wind" else 10, 5), "orR") | eyes(pose, 16, 10)
    if pose == "attack":
        head |= solid(oval(MIDDLE, 24, 7.5, 5), "orR", 1) | oval(MIDDLE, 24, 6, 3.6)
    if pose == "dazed":
        head |= solid(oval(26, 25, 2, 3), "iiI", 1)
    head |= solid(oval(MIDDLE, 19.5, 7, 2.8, power=2.8), "foO", 1, "R") | both(box(20, 18, 21, 19))
    head |= box(17, 23, 30, 23) | both({(16, 22): "k"} | outlined(box(18, 23, 19, 23, "w") | {(18, 24): "w"}))
    picture |= moved(head, 0, bob)
    if pose == "attack":
        fire = both(polygon((24, 25), (21, 25), (17, 32), (10, 36), (15, 37), (10, 44), (17, 42), (18, 46), (21, 43), (24, 46)))
        # Its edge is pale, or it would be lost against the belly.
        picture |= outlined(solid(fire, "ooo", edge="Y")) | limb([(MIDDLE, 26), (MIDDLE, 37)], 1.8, 5.2, "y") | limb([(MIDDLE, 26), (MIDDLE, 36)], 0.8, 3, "w")
    return picture | (part("star", 6, 12) | part("star", 36, 9) if pose == "dazed" else {})


def bosses() -> list[list[Picture]]:
    """A row a boss: two steps, struck, winding up, attacking and dazed."""
    rows = [[boss(pose) for pose in ("idle", "step", "wind", "attack", "dazed")] for boss in (boar, kraken, snowking, muncher, dragon)]
    return [[*row[:2], {at: "k" if mark == "k" else "w" for at, mark in row[0].items()}, *row[2:]] for row in rows]
