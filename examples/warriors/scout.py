#!/usr/bin/env python3
"""A warrior that speaks the tower's line protocol: it fights what it meets on the way to the stairs.

blastgrid tower run examples/warriors/scout.py --tower intermediate --level 2
"""

import json
import sys
from typing import Any

SIDES: list[str] = ["forward", "left", "right", "backward"]


def sense(question: str) -> Any:
    print(question, flush=True)
    return json.loads(sys.stdin.readline())


def choose(abilities: list[str]) -> str:
    way = sense("direction_of_stairs") if "direction_of_stairs" in abilities else "forward"
    for side in SIDES if "feel" in abilities else []:
        unit = sense(f"feel {side}")["unit"]
        if unit and unit["enemy"]:
            print(f"a {unit['name']}, with {unit['health']} health", file=sys.stderr)
            return f"attack! {side}"
        if unit and "rescue!" in abilities:
            return f"rescue! {side}"
    if {"rest!", "health"} <= set(abilities) and sense("health") < 16:
        return "rest!"
    return f"walk! {way}"


while line := sys.stdin.readline():
    print(choose(json.loads(line)["abilities"]), flush=True)
