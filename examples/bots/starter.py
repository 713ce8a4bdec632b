#!/usr/bin/env python3
"""A starter bot: it leaves any blast's path, takes power-ups, and bombs walls and rivals.

blastgrid arena examples/bots/starter.py builtin:easy --show
"""

from __future__ import annotations

import json
import sys
from collections import deque
from typing import Any, Callable

Cell = tuple[int, int]
STEPS: dict[str, Cell] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
FUSE: int = 3


def cell_of(thing: dict[str, Any]) -> Cell:
    return thing["x"], thing["y"]


class Turn:
    def __init__(self, state: dict[str, Any]) -> None:
        self.grid: dict[Cell, str] = {
            (x, y): mark for y, row in enumerate(state["grid"]) for x, mark in enumerate(row)
        }
        self.me: dict[str, Any] = state["players"][state["you"]]
        self.rivals: set[Cell] = {
            cell_of(player) for player in state["players"].values() if player["alive"] and player is not self.me
        }
        self.bombs: set[Cell] = {cell_of(bomb) for bomb in state["bombs"]}
        self.danger: set[Cell] = set()
        for bomb in state["bombs"]:
            self.danger |= self.blast(cell_of(bomb), bomb["blast_radius"])

    def action(self) -> str:
        here = cell_of(self.me)
        if here in self.danger:
            # Logs go to stderr. Stdout is for the answer alone.
            print(f"in danger at {here}", file=sys.stderr)
            path = self.route(here, set(), lambda cell: cell not in self.danger)
        else:
            path = self.route(here, self.danger, lambda cell: self.at(cell) in "BF" or self.worth_bombing(cell))
        if path is None:
            return "pass"
        return f"move {path[0]}" if path else "bomb"

    def at(self, cell: Cell) -> str:
        return self.grid.get(cell, "#")

    def blast(self, centre: Cell, radius: int) -> set[Cell]:
        """The cells that a bomb would cover."""
        cells = {centre}
        for dx, dy in STEPS.values():
            for reach in range(1, radius + 1):
                cell = (centre[0] + dx * reach, centre[1] + dy * reach)
                if self.at(cell) != "#":
                    cells.add(cell)
                if self.at(cell) in "#+":
                    break
        return cells

    def worth_bombing(self, cell: Cell) -> bool:
        covered = self.blast(cell, self.me["blast_radius"])
        if not self.me["bombs_available"] or not any(self.at(hit) == "+" or hit in self.rivals for hit in covered):
            return False
        way_out = self.route(cell, self.danger, lambda refuge: refuge not in covered)
        return way_out is not None and len(way_out) <= FUSE

    def route(self, start: Cell, avoided: set[Cell], is_goal: Callable[[Cell], bool]) -> list[str] | None:
        """The shortest list of moves to a goal, or None."""
        paths: dict[Cell, list[str]] = {start: []}
        queue = deque([start])
        while queue:
            cell = queue.popleft()
            if is_goal(cell):
                return paths[cell]
            for name, (dx, dy) in STEPS.items():
                neighbour = (cell[0] + dx, cell[1] + dy)
                blocked = self.at(neighbour) in "#+" or neighbour in self.bombs or neighbour in avoided
                if not blocked and neighbour not in paths:
                    paths[neighbour] = paths[cell] + [name]
                    queue.append(neighbour)
        return None


for line in sys.stdin:
    # Without the flush, the answer never leaves Python's buffer.
    print(Turn(json.loads(line)).action(), flush=True)
