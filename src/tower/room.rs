//! A floor that is being played, and what can be sensed on it.

use super::{
    ability::Ability,
    direction::Side,
    plan::{Tower, cell},
    unit::Unit,
};
use crate::{grid::Cell, level::text::printable};

/// How far a unit sees and shoots.
pub(super) const RANGE: i32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Room {
    /// From 1.
    pub floor: usize,
    pub width: i32,
    pub height: i32,
    pub stairs: Cell,
    /// In the order that they act. One that has left keeps its place.
    pub units: Vec<Unit>,
    pub abilities: Vec<Ability>,
    pub turns: u32,
    pub points: u32,
    pub time_bonus: u32,
    pub(super) hero: usize,
    hero_name: String,
}

impl Room {
    /// In `epic` mode the warrior has all of the tower's abilities. Its `name` may be empty.
    pub fn new(tower: &Tower, floor: usize, epic: bool, name: &str) -> Self {
        let plan = tower.floor(floor);
        let units: Vec<Unit> = plan
            .units
            .iter()
            .map(|unit| Unit::new(unit.kind, cell(unit.at), unit.facing, unit.explodes_in))
            .collect();
        Self {
            floor,
            width: plan.size.0.into(),
            height: plan.size.1.into(),
            stairs: cell(plan.stairs),
            hero: units.iter().position(Unit::is_warrior).expect("a checked floor has a warrior"),
            hero_name: printable(name.trim()),
            units,
            abilities: tower.abilities(if epic { tower.floors.len() } else { floor }),
            turns: 0,
            points: 0,
            time_bonus: plan.time_bonus.into(),
        }
    }

    pub fn warrior(&self) -> &Unit {
        &self.units[self.hero]
    }

    pub fn name(&self, unit: usize) -> &str {
        if unit == self.hero && !self.hero_name.is_empty() {
            &self.hero_name
        } else {
            &self.units[unit].traits.name
        }
    }

    /// The units on the floor but the warrior.
    pub fn others(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.on_floor && !unit.is_warrior())
    }

    pub fn unit_at(&self, cell: Cell) -> Option<usize> {
        self.units.iter().position(|unit| unit.on_floor && unit.cell == cell)
    }

    pub fn is_wall(&self, Cell { x, y }: Cell) -> bool {
        !(0..self.width).contains(&x) || !(0..self.height).contains(&y)
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        !self.is_wall(cell) && self.unit_at(cell).is_none()
    }

    /// The nearest unit within `range` spaces on one side of `unit`.
    pub(super) fn first_unit(&self, unit: usize, side: Side, range: i32) -> Option<usize> {
        (1..=range).find_map(|count| self.unit_at(self.units[unit].reach(side, count)))
    }

    pub(super) fn character(&self, cell: Cell) -> &'static str {
        let bare = if cell == self.stairs { ">" } else { " " };
        self.unit_at(cell).map_or(bare, |unit| &self.units[unit].traits.character)
    }

    /// The floor as text, in a frame.
    pub fn map(&self) -> String {
        let edge = format!("+{}+", "-".repeat(self.width as usize));
        let row = |y| (0..self.width).map(|x| self.character(Cell::new(x, y))).collect::<String>();
        let rows: String = (0..self.height).map(|y| format!("|{}|\n", row(y))).collect();
        format!("{edge}\n{rows}{edge}")
    }
}
