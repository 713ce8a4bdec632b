//! Bombers who are off the ground, in a warp or a jump.
//!
//! A bomber with a [`Transit`] cannot act or be hurt, takes no item and is in nobody's way: the
//! rules for those ask for bombers `Without<Transit>`. Its walker waits where it set off.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Bomber, Modifiers, Powers};
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        EventKind, Floor, Walker,
        actors::{Life, Roster},
        event::Events,
        field::{Course, LiveField, TileIndex},
        mechanics,
    },
};

/// A bomber's way through a warp or through the air. Times are on the field's clock.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transit {
    /// How it travels.
    pub kind: TransitKind,
    /// Where this stretch began; off the map if a jump wraps.
    pub from: Cell,
    /// Where it ends, unless that is taken by then.
    pub to: Cell,
    /// The way that the bomber faces.
    pub dir: Dir,
    /// The frame on which this stretch began.
    pub since: u32,
    /// The frame on which it ends.
    pub until: u32,
    /// The stretches before this one: a jump hops on past what is in the way.
    pub hops: u32,
    /// The tile that the bomber left.
    pub(crate) origin: Cell,
}

/// How a bomber travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TransitKind {
    Warp,
    Jump,
}

/// The tile on which a bomber came down. It does not take hold again until the bomber has left it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arrived(pub Cell);

impl Transit {
    /// How far along this stretch it is on frame `now` of the field, from 0 to 1.
    pub fn progress(&self, now: u32) -> f32 {
        let length = self.until.saturating_sub(self.since).max(1);
        (now.saturating_sub(self.since) as f32 / length as f32).min(1.0)
    }

    /// What the floor of `cell` does with a bomber who comes to its centre going `dir`.
    fn start(floor: Floor, cell: Cell, dir: Dir, course: &Course) -> Option<Self> {
        mechanics::ask(|mechanic| mechanic.launch(floor, cell, dir, course))
    }

    /// Ends a stretch. True if the bomber is down on `to`; if not, another has begun.
    fn comes_down(&mut self, course: &Course) -> bool {
        let ended = self.until;
        mechanics::each(|mechanic| mechanic.arrive(self, course));
        self.until <= ended
    }

    /// The last stretch for a bomber who walks into `cell`, if nothing changes meanwhile.
    pub(crate) fn foresee(cell: Cell, dir: Dir, mut course: Course) -> Option<Self> {
        let floor = Some(course.floors.at(cell)).filter(|floor| floor.catches())?;
        let mut transit = Self::start(floor, cell, dir, &course)?;
        loop {
            course.now = transit.until;
            if transit.comes_down(&course) {
                return Some(transit);
            }
        }
    }

    /// The event of its start.
    pub(crate) fn event(&self, seat: u8) -> EventKind {
        match self.kind {
            TransitKind::Warp => EventKind::Warped { seat, to: self.to },
            TransitKind::Jump => EventKind::Jumped { seat, dir: self.dir },
        }
    }
}

/// Sends off the bombers who have come to the centre of a floor that takes hold of them.
pub(crate) fn set_off(
    index: Res<TileIndex>,
    roster: Res<Roster>,
    bombers: Query<(Entity, &Bomber, &Walker, &Life), Without<Transit>>,
    arrivals: Query<&Arrived>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    for (entity, bomber, walker, life) in bombers.iter_many(&roster.bombers) {
        let (cell, floor) = (walker.cell(), index.bare_floor(walker.cell()));
        match arrivals.get(entity).ok() {
            Some(&Arrived(tile)) if tile == cell => continue,
            Some(_) => _ = commands.entity(entity).remove::<Arrived>(),
            None => {}
        }
        if life.alive()
            && walker.pos.lean().is_none()
            && floor.catches()
            && let Some(transit) =
                index.with_course(|course| Transit::start(floor, cell, walker.facing, course))
        {
            commands.entity(entity).insert(transit);
            events.emit_at(cell, transit.event(bomber.seat));
        }
    }
}

/// Sets down the bombers whose way has ended, in time to be hurt by what is there.
pub(crate) fn come_down(
    roster: Res<Roster>,
    mut field: LiveField,
    mut bombers: Query<(Entity, &Powers, &mut Transit, &mut Walker)>,
    mut commands: Commands,
) {
    let mut by_seat = bombers.iter_many_mut(&roster.bombers);
    while let Some((entity, powers, mut transit, mut walker)) = by_seat.fetch_next() {
        let index = field.index();
        if index.now >= transit.until && index.with_course(|course| transit.comes_down(course)) {
            *walker = Walker { facing: transit.dir, ..Walker::at(transit.to) };
            let mut bomber = commands.entity(entity);
            bomber.remove::<Transit>();
            if index.floors.at(transit.to).catches() {
                bomber.insert(Arrived(transit.to));
            }
            // Only one with nowhere else to go comes down on a block. A soft one gives way.
            if index.tiles.tile(transit.to) == Tile::Soft && !powers.loadout.wallpass {
                field.set_tile(transit.to, Tile::Floor);
                field.emit(transit.to, EventKind::Crumbled { owner: None, group: None });
            }
        }
    }
}

/// Keeps those who are still on their way from acting in the next frame.
pub(crate) fn hold_back(mut bombers: Query<&mut Modifiers, With<Transit>>) {
    for mut modifiers in &mut bombers {
        modifiers.cannot_act = true;
    }
}
