//! Where monsters appear: at the start of a stage or round, and in the middle of one.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{Combos, Monster, MonsterState};
use crate::{
    grid::{Cell, Dir, Mark, Stream, Template, Tile},
    sim::{
        Walker,
        actors::{Life, Roster, Streams},
        bomber::Bomber,
        config::{Rulebook, Rules},
        field::TileIndex,
        floor::Mover,
    },
};

/// The monsters, for a system that adds or removes some.
#[derive(SystemParam)]
pub(crate) struct Monsters<'w, 's> {
    roster: ResMut<'w, Roster>,
    index: ResMut<'w, TileIndex>,
    streams: ResMut<'w, Streams>,
    lives: Query<'w, 's, &'static Life>,
    kinds: Query<'w, 's, &'static Monster>,
    bombers: Query<'w, 's, (&'static Walker, &'static Life), With<Bomber>>,
    commands: Commands<'w, 's>,
}

impl Monsters<'_, '_> {
    /// The field's clock.
    pub fn now(&self) -> u32 {
        self.index.now
    }

    pub fn index(&self) -> &TileIndex {
        &self.index
    }

    pub fn count_living(&self) -> u32 {
        // One that was spawned a moment ago is in no query yet, so it is the dead who are counted.
        let dead = self.lives.iter_many(&self.roster.monsters).filter(|life| !life.alive());
        (self.roster.monsters.len() - dead.count()) as u32
    }

    pub fn spawn(&mut self, kind: u16, cell: Cell, immune_for: u32) {
        let state = hatch(kind, cell, immune_for, &mut self.index, &mut self.streams.monsters);
        let entity = self.commands.spawn(state).id();
        self.roster.monsters.push(entity);
    }

    /// Spawns monsters `distance` from the bombers, out of the flames. Returns how many found room.
    pub fn spawn_away(&mut self, kind: u16, count: u32, distance: u32) -> u32 {
        if count == 0 {
            return 0;
        }
        let living = self.bombers.iter().filter(|(_, life)| life.alive());
        let bombers: Vec<Cell> = living.map(|(walker, _)| walker.cell()).collect();
        let index = &*self.index;
        let mut cells = cells_away_from(index, &bombers, distance, &mut self.streams.luck);
        cells.sort_by_key(|&cell| index.has_bomb(cell) || !index.flames_at(cell).is_empty());
        for &cell in cells.iter().cycle().take(count as usize) {
            self.spawn(kind, cell, 0);
        }
        if cells.is_empty() { 0 } else { count }
    }

    pub fn remove(&mut self, monster: Entity) {
        self.roster.monsters.retain(|&other| other != monster);
        self.commands.entity(monster).despawn();
    }

    pub fn remove_all_but_bosses(&mut self, rules: &Rulebook) {
        let is_boss = |monster: &Monster| rules.monsters[usize::from(monster.kind)].fight.is_boss;
        for entity in
            self.roster.monsters.extract_if(.., |it| !self.kinds.get(*it).is_ok_and(is_boss))
        {
            self.commands.entity(entity).despawn();
        }
    }
}

fn hatch(
    kind: u16,
    cell: Cell,
    immune_for: u32,
    index: &mut TileIndex,
    stream: &mut Stream,
) -> MonsterState {
    MonsterState {
        monster: Monster { id: index.new_id(), kind, immune_until: index.now + immune_for },
        walker: Walker { facing: Dir::ALL[stream.below(4)], ..Walker::at(cell) },
        life: Life::default(),
    }
}

pub(crate) fn replace_all(world: &mut World, states: impl Iterator<Item = MonsterState>) {
    for entity in std::mem::take(&mut world.resource_mut::<Roster>().monsters) {
        world.despawn(entity);
    }
    let monsters = states.map(|state| world.spawn(state).id()).collect();
    world.resource_mut::<Roster>().monsters = monsters;
}

/// Replaces the monsters with those of a new stage or round: the `placed` ones, and the `counts`
/// on the `e` cells and then far away.
pub(crate) fn populate(
    world: &mut World,
    map: &Template,
    placed: Vec<(u16, Cell)>,
    counts: &[(u16, u32)],
    distance: u32,
    layout: &mut Stream,
) {
    let mut stream = world.resource::<Streams>().monsters.clone();
    let column = world.resource::<Rules>().campaign().and_then(|spec| spec.quirks.enemy_column);
    let mut index = world.resource_mut::<TileIndex>();
    let mut cells = map.cells_marked(Mark::Monster);
    if !counts.is_empty() {
        let others = column.and_then(|column| cells_from(column, &index, map.starts(), layout));
        let others =
            others.unwrap_or_else(|| cells_away_from(&index, map.starts(), distance, layout));
        cells.extend(others.into_iter().filter(|&cell| map.marks()[cell] != Mark::Monster));
    }
    let kinds = counts.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize));
    let placed = placed.into_iter().chain(kinds.zip(cells.into_iter().cycle()));
    let states: Vec<_> =
        placed.map(|(kind, cell)| hatch(kind, cell, 0, &mut index, &mut stream)).collect();
    replace_all(world, states.into_iter());
    world.resource_mut::<Streams>().monsters = stream;
    world.insert_resource(Combos::default());
}

/// The floor in `column` and beyond where no bomber is, shuffled, if there is any.
fn cells_from(
    column: i32,
    index: &TileIndex,
    bombers: &[Cell],
    stream: &mut Stream,
) -> Option<Vec<Cell>> {
    let mut cells = cells_away_from(index, bombers, 1, stream);
    cells.retain(|cell| cell.x >= column);
    (!cells.is_empty()).then_some(cells)
}

/// Floor at least `distance` from all of `bombers`, shuffled; or else the farthest there is.
fn cells_away_from(
    index: &TileIndex,
    bombers: &[Cell],
    distance: u32,
    stream: &mut Stream,
) -> Vec<Cell> {
    let gap = |cell: &Cell| bombers.iter().map(|b| b.distance(*cell)).min().unwrap_or(u32::MAX);
    let mut cells = index.tiles.cells_where(|&tile| tile == Tile::Floor);
    cells.retain(|&cell| index.floors.admits(cell, Mover::Monster));
    let wanted = cells.iter().map(gap).max().unwrap_or(0).min(distance).max(1);
    cells.retain(|cell| gap(cell) >= wanted);
    stream.shuffle(&mut cells);
    cells
}
