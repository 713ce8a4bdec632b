"""The props of the battle modes, and the winner's trophy."""

from pixels import Picture, moved, outlined, paint, read

PARTS, _ = read("props.txt")


def centred(picture: Picture) -> Picture:
    width, height = (1 + max(axis) for axis in zip(*picture))
    return moved(picture, (24 - width) // 2, (24 - height) // 2)


def polished(picture: Picture, diagonal: int) -> Picture:
    """Lays a slanting band of light over the gold."""
    brighter = {"Y": "w", "y": "w", "o": "Y", "O": "y"}
    return {at: brighter.get(mark, mark) if sum(at) - diagonal in (0, 1, 3) else mark for at, mark in picture.items()}


def props() -> list[list[Picture]]:
    # The cart sits low, so that its rider's head shows.
    cart = outlined(moved(PARTS["cart"], 4, 13))
    cannons = [("down", 8, 14), ("up", 8, 9), ("right", 10, 13)]
    carts = [cart | moved(PARTS[f"cannon-{facing}"], x, y) for facing, x, y in cannons]
    crown, medal, gravestone = (outlined(centred(PARTS[name])) for name in ("crown", "medal", "gravestone"))
    glinting = polished(crown, 21) | moved(PARTS["glint"], 15, 5)
    return [[*carts, crown, glinting, centred(PARTS["splat"]), medal, gravestone]]


def trophy() -> list[list[Picture]]:
    # Half the cup's width on each line, from the lip to the foot.
    profile = [14, 14, 13, *[12] * 11, 11, 11, 11, 10, 10, 9, 8, 7, 5, 3, 2, 2, 4, 4, 2, 2, 2, 3, 5, 7, 7]
    shaded_lines, lit_lines = {2, 3, 23, 24, 28, 34}, {0, 26, 33}

    def gold(x: int, y: int) -> str | None:
        across = (x - 19.5) / profile[y]
        if abs(across) > 1:
            return None
        shade = int("321011222222222333443"[int((across + 1) * 10.5)])
        return "wYyoO"[max(0, min(4, shade + (y in shaded_lines) - (y in lit_lines)))]

    handle = moved(PARTS["handle"], 1, 9)
    handles = handle | {(39 - x, y): {"Y": "y", "y": "o", "o": "O"}[mark] for (x, y), mark in handle.items()}
    cup = handles | moved(paint(gold, 40, len(profile)), 0, 4) | moved(PARTS["emblem"], 14, 9)
    plinth = moved(PARTS["plinth"], 8, 39)
    glints = moved(PARTS["glint"], 30, 1) | moved(PARTS["glint"], 4, 26) | moved(PARTS["glint"], 29, 31)
    return [[outlined(cup | plinth), outlined(polished(cup, 30) | plinth) | glints]]
