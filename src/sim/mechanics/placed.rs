//! The items, monsters and bombs that a legend places, in the open or under a block.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::{
    grid::{Cell, Tile},
    sim::{
        config::{Contents, MapSpec, Rulebook, Rules},
        event::anything_happened,
        field::{Field, LiveField, NewBomb, StorageMut, TileIndex},
        frame::{FramePlan, FrameSet},
        monster::Monsters,
        registry::Registrations,
    },
};

/// What is still under its block, in reading order. A soft block holds its item itself.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
struct Covered(Vec<(Cell, Contents)>);

pub(super) struct PlacedThings;

impl Mechanic for PlacedThings {
    fn register(&self, state: &mut Registrations) {
        state.resource::<Covered>("covered");
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.maps().any(|map| !map.contents.is_empty()) {
            frame.add(FrameSet::Arena, (wake_monsters, uncover).run_if(anything_happened));
        }
    }
}

/// Gives a field that has just been laid out what the legend adds to `map`, and returns the
/// monsters that are in the open. Play begins after `intro` frames.
pub(crate) fn furnish(world: &mut World, map: &MapSpec, intro: u32) -> Vec<(u16, Cell)> {
    let rules = world.resource::<Rules>().clone();
    let mut field = Field::of(&mut *world);
    let (mut covered, mut monsters) = (Vec::new(), Vec::new());
    for &(cell, mut contents) in &map.contents {
        if field.tiles()[cell] == Tile::Floor {
            put_down(&mut field, cell, contents, &rules, intro);
            monsters.extend(contents.monster.map(|kind| (kind, cell)));
            continue;
        }
        if let Some(kind) = contents.item.take_if(|_| field.tiles()[cell] == Tile::Soft) {
            field.hide_item(cell, rules.items[usize::from(kind)].traits.clone());
        }
        covered.extend((contents != Contents::default()).then_some((cell, contents)));
    }
    world.insert_resource(Covered(covered));
    monsters
}

/// Puts an item and a bomb on the floor. The bomb is lit after `delay` frames.
fn put_down<W: StorageMut>(
    field: &mut Field<W>,
    cell: Cell,
    contents: Contents,
    rules: &Rulebook,
    delay: u32,
) {
    if let Some(item) = contents.item.and_then(|kind| rules.items.get(usize::from(kind))) {
        field.drop_item(cell, item.traits.clone(), None);
    }
    if let Some(range) = contents.bomb {
        field.place(NewBomb { fuse: Some(rules.field.fuse + delay), ..NewBomb::new(cell, range) });
    }
}

/// Lets out the monsters whose block has gone. The flames that burnt it do them no harm.
fn wake_monsters(rules: Res<Rules>, covered: Res<Covered>, mut monsters: Monsters) {
    for &(cell, contents) in &covered.0 {
        let known = contents.monster.filter(|&kind| usize::from(kind) < rules.monsters.len());
        if let Some(kind) = known.filter(|_| is_bare(monsters.index(), cell)) {
            monsters.spawn(kind, cell, rules.field.flame);
        }
    }
}

/// Puts down the rest of what was under those blocks.
fn uncover(rules: Res<Rules>, mut covered: ResMut<Covered>, mut field: LiveField) {
    let bare = covered.0.extract_if(.., |&mut (cell, _)| is_bare(field.index(), cell));
    for (cell, contents) in bare.collect::<Vec<_>>() {
        put_down(&mut field, cell, contents, &rules, 0);
    }
}

fn is_bare(index: &TileIndex, cell: Cell) -> bool {
    index.tiles.tile(cell) == Tile::Floor
}
