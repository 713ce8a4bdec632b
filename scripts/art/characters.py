"""The sixteen characters: each one's head, moods and dress, put on the shared body in every pose."""

from pixels import Picture, coloured, eroded, flipped, lines, moved, outlined, read

PARTS, _ = read("bombers.txt")
VIEWS = ("front", "back", "side")
MOODS = ("glad", "hurt", "dazed")
# The line of a cell where the body starts.
NECK = 16
HAND, EYES = "5", "8"


def mirrored(half: str) -> str:
    """A whole line from its left half. The light comes from the left, so the right is a shade darker."""
    right = half.replace("1", "2")
    if right.lstrip(".").startswith("22"):
        right = right.replace("2", "3", 1)
    return half + right[::-1]


def panels(rows: list[str], top: int) -> list[Picture]:
    """The pictures that stand side by side in a strip, starting on line `top`."""

    def panel(column: tuple[str, ...]) -> Picture:
        whole = [mirrored(row) if len(row) == 8 else row for row in column]
        return {(x, y): mark for y, row in enumerate(whole, top) for x, mark in enumerate(row) if mark != "."}

    return [panel(column) for column in zip(*map(str.split, rows), strict=True)]


def poses(colours: str, heads: dict[str, Picture], dress: dict[str, Picture]) -> list[Picture]:
    """One row of the sheet."""

    def figure(head: str, body: Picture, worn: Picture, bob: int = 0, arms: str = "", sway: int = 0) -> Picture:
        hands = {at: mark for at, mark in body.items() if mark == HAND}
        top = heads[head] | (PARTS[f"arms-{arms}"] if arms else {})
        return moved(body | worn | hands, 0, NECK) | moved(top, sway, bob)

    def walk(view: str, carrying: bool) -> list[Picture]:
        worn = dress[view]
        if view == "side":
            bodies = [PARTS[f"body-side{frame}"] for frame in ("", "-a", "-b")]
            if carrying:
                bodies = [PARTS["trunk-side"] | {at: mark for at, mark in body.items() if at[1] > 3} for body in bodies]
            frames = [(body, worn) for body in bodies]
        else:
            name = "body-carry" if carrying else "body-front"
            # Flipping the dress with the step wags a tail.
            frames = [(PARTS[name], worn), (PARTS[f"{name}-step"], worn), (flipped(PARTS[f"{name}-step"]), flipped(worn))]
        arms = ("side" if view == "side" else "front") if carrying else ""
        return [figure(view, body, worn, min(frame, 1), arms) for frame, (body, worn) in enumerate(frames)]

    def finished(picture: Picture) -> Picture:
        return outlined(coloured(picture, colours))

    front, slumped, cheer = dress["front"], PARTS["body-slumped"], PARTS["body-cheer"]
    walks, carries = ([frame for view in VIEWS for frame in walk(view, carrying)] for carrying in (False, True))
    glad = [figure("glad", PARTS["body-front"], front, 1), figure("glad", cheer, front)]
    hurt = figure("hurt", cheer, front)
    charred = outlined({at: "w" if mark == EYES else "d" for at, mark in hurt.items()})
    ashes = [eroded(charred, share, "og") for share in (0.35, 0.6, 0.85)]
    # A head that fills the cell would lose its outline by swaying.
    sway = -1 if min(x for x, _ in heads["dazed"]) > 1 else 0
    dazed = [figure("dazed", slumped, moved(front, 0, 1), bob, sway=lean) for bob, lean in [(1, 0), (2, sway)]]
    return [*map(finished, [*walks, *glad, hurt]), charred, *ashes, *map(finished, carries + dazed)]


def bombers() -> list[list[Picture]]:
    strips = [block.splitlines() for block in "\n".join(lines("characters.txt")).split("@")[1:]]

    def character(head: list[str], moods: list[str], dress: list[str]) -> list[Picture]:
        colours, moods_top = head[0].split()[1], int(moods[0].split()[1])
        heads = dict(zip(VIEWS, panels(head[1:], NECK - len(head[1:]))))
        heads |= {mood: heads["front"] | face for mood, face in zip(MOODS, panels(moods[1:], moods_top))}
        return poses(colours, heads, dict(zip(VIEWS, panels(dress[1:], 0))))

    return [character(*strips[first : first + 3]) for first in range(0, len(strips), 3)]


def faces(bombers: list[list[Picture]]) -> list[list[Picture]]:
    """Each seat's head, alive and charred. The sheet's cells cut the bodies off."""
    return [[row[column] for row in bombers] for column in (0, 12)]
