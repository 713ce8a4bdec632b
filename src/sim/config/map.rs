//! A map read with its legend: all that is needed to lay it out.

use std::ops::Deref;

use super::{Checker, Contents, LegendSpec, check::MAX_MONSTERS};
use crate::{
    grid::{Cell, Chance, Grid, Mark, Stream, Template, Tile},
    sim::{
        Floors,
        field::{WallChange, Walls},
        floor::Mover,
    },
};

/// A [`Template`], and what its legend adds to it.
#[derive(Clone, Debug)]
pub(crate) struct MapSpec {
    template: Template,
    pub floors: Floors,
    /// With times in frames since play began.
    pub walls: Walls,
    /// In reading order.
    pub contents: Vec<(Cell, Contents)>,
}

impl Deref for MapSpec {
    type Target = Template;

    fn deref(&self) -> &Template {
        &self.template
    }
}

/// How the maps of a file or stage are read.
#[derive(Clone)]
pub(super) struct MapReader {
    pub legend: LegendSpec,
    /// The frames after which any burnt block comes back.
    pub regrow: Option<u32>,
    /// A map with fewer starts gets more.
    pub starts: u8,
}

impl MapReader {
    /// Reads the map in `field`.
    pub fn read(&self, field: &str, rows: &[String], c: &mut Checker) -> Option<MapSpec> {
        let mut template = c.map_in(field, rows, &self.legend)?;
        let mut characters = rows.iter().flat_map(|row| row.chars());
        let specs = template.marks().map(|_| self.legend.0.get(&characters.next()?));
        template.add_starts(self.starts, |cell| specs[cell].is_none());
        let marks = template.marks();
        let (mut floors, mut contents, mut changes) = (Floors::default(), Vec::new(), Vec::new());
        let mut regrowth = marks.like(self.regrow);
        for (cell, spec) in specs.iter().filter_map(|(cell, &spec)| Some((cell, spec?))) {
            floors.set(marks, cell, spec.floor);
            regrowth[cell] = spec.regrow.or(self.regrow);
            contents
                .extend((spec.contents != Contents::default()).then_some((cell, spec.contents)));
            for (at, becomes) in [(spec.opens, Tile::Floor), (spec.closes, Tile::Hard)] {
                changes.extend(at.map(|at| WallChange { cell, at, becomes }));
            }
        }
        let monsters = contents.iter().filter(|(_, things)| things.monster.is_some()).count();
        if monsters > MAX_MONSTERS as usize {
            c.fail(
                field,
                format!("it places {monsters} monsters, and the limit is {MAX_MONSTERS}"),
            );
        }
        Some(MapSpec { template, floors, walls: Walls::new(changes, regrowth), contents })
    }
}

impl MapSpec {
    /// What the legend puts on `cell`.
    pub fn contents_of(&self, cell: Cell) -> Contents {
        let place = self.contents.binary_search_by_key(&(cell.y, cell.x), |(at, _)| (at.y, at.x));
        place.map(|place| self.contents[place].1).unwrap_or_default()
    }

    /// Whether an item that is hidden at random may go on `cell`.
    pub fn can_hide(&self, cell: Cell) -> bool {
        self.floors.admits(cell, Mover::Item) && self.contents_of(cell) == Contents::default()
    }

    /// Whether any tile is a soft block, or may be rolled as one.
    pub fn may_have_blocks(&self) -> bool {
        self.marks().values().iter().any(|mark| matches!(mark, Mark::Soft | Mark::Maybe))
    }

    /// Its tiles, with every `?` as floor and every wall that opens open.
    pub fn opened(&self) -> Grid<Tile> {
        let mut tiles = self.roll(Chance::default(), &mut Stream::new(0, "ground"));
        for change in self.walls.coming().iter().filter(|change| change.becomes == Tile::Floor) {
            tiles[change.cell] = Tile::Floor;
        }
        tiles
    }

    /// Its tiles, with only those hard where no living bomber can ever be.
    pub fn ground(&self) -> Grid<Tile> {
        let mut tiles = self.opened();
        for (cell, _) in self.floors.special().filter(|(_, floor)| !floor.admits(Mover::Careful)) {
            tiles[cell] = Tile::Hard;
        }
        tiles
    }
}
