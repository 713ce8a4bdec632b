//! The components of the field's entities. Each `id` is stable across snapshots.

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use crate::{
    grid::{Cell, Dir},
    sim::{
        config::{FieldRules, ItemTraits},
        mechanics::mine::SINK_DELAY,
    },
};

/// A soft block.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// Its stable id.
    pub id: u32,
    /// Its tile.
    pub cell: Cell,
    /// What it hides.
    pub hidden: Option<ItemTraits>,
    /// If it is burning, the frame on which it is gone.
    pub burns_until: Option<u32>,
    /// The blast group that lit it.
    pub lit_by: Option<u32>,
    /// The seat whose bomb lit it.
    #[serde(default)]
    pub lit_by_seat: Option<u8>,
}

/// A bomb to lay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewBomb {
    /// Its tile.
    pub cell: Cell,
    /// The length of its arms.
    pub range: u8,
    /// The seat it belongs to.
    pub owner: Option<u8>,
    /// Whether its arms go through soft blocks.
    pub pierce: bool,
    /// Whether it waits to be detonated.
    pub remote: bool,
    /// Its own fuse, in frames, instead of the field's.
    pub fuse: Option<u32>,
    /// Whether it rebounds from whatever it slides into.
    pub rubber: bool,
    /// Whether its range is that of the item `power`. This changes only its looks.
    pub power: bool,
    /// Whether it has no fuse, and sinks to wait for somebody's step.
    pub mine: bool,
}

impl NewBomb {
    /// A plain bomb with no owner.
    pub fn new(cell: Cell, range: u8) -> Self {
        Self {
            cell,
            range,
            owner: None,
            pierce: false,
            remote: false,
            fuse: None,
            rubber: false,
            power: false,
            mine: false,
        }
    }

    pub(crate) fn laid(self, id: u32, now: u32, rules: &FieldRules) -> Bomb {
        let Self { cell, range, owner, pierce, remote, fuse, rubber, power, mine } = self;
        let due = (!remote && !mine).then(|| now.saturating_add(fuse.unwrap_or(rules.fuse)));
        let armed_at = if mine {
            now + SINK_DELAY
        } else if remote && rules.remote_arming > 0 {
            now + rules.remote_arming
        } else {
            0
        };
        Bomb {
            id,
            cell,
            range,
            owner,
            pierce,
            remote,
            due,
            group: None,
            triggered: false,
            motion: Motion::Resting,
            laid: now,
            rubber,
            power,
            mine,
            armed_at,
        }
    }
}

/// A bomb.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bomb {
    /// Its stable id. Older bombs have lower ids.
    pub id: u32,
    /// Its nearest tile or, in the air, the tile it will come down on.
    pub cell: Cell,
    /// The length of its arms.
    pub range: u8,
    /// The seat it belongs to.
    pub owner: Option<u8>,
    /// Whether its arms go through soft blocks.
    pub pierce: bool,
    /// Whether its owner's button fires it.
    pub remote: bool,
    /// The frame on which it explodes, if that is settled.
    pub due: Option<u32>,
    /// The blast group of the flame that reached it.
    pub group: Option<u32>,
    /// Whether it was told to explode: by its owner's button or, for a mine, by a step.
    pub triggered: bool,
    /// How it is moving.
    pub motion: Motion,
    /// The frame on which it was laid.
    #[serde(default)]
    pub laid: u32,
    /// Whether it rebounds from whatever it slides into.
    #[serde(default)]
    pub rubber: bool,
    /// Whether its range is that of the item `power`.
    #[serde(default)]
    pub power: bool,
    /// Whether it is a mine.
    #[serde(default)]
    pub mine: bool,
    /// The frame from which a remote bomb can be fired, or a mine sinks. 0 if it need not wait.
    #[serde(default)]
    pub armed_at: u32,
}

/// How a bomb is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Motion {
    /// On its tile's centre.
    Resting,
    /// Kicked.
    #[non_exhaustive]
    Sliding {
        /// The way it goes.
        dir: Dir,
        /// Units past its tile's centre; negative before it.
        offset: i32,
        /// The kicker's seat.
        by: Option<u8>,
        /// Whether it stops at the next centre.
        halting: bool,
    },
    /// Punched.
    #[non_exhaustive]
    Flying {
        /// The way it goes.
        dir: Dir,
        /// Where this hop began; off the map if the hop wraps.
        from: Cell,
        /// The frame on which this hop began.
        since: u32,
        /// The frame on which this hop ends.
        lands: u32,
        /// Hops so far.
        bounces: u32,
    },
    /// On a belt.
    #[non_exhaustive]
    Riding {
        /// The way it goes.
        dir: Dir,
        /// Units past its tile's centre; negative before it.
        offset: i32,
    },
    /// Inside the mortar on its tile.
    #[non_exhaustive]
    Loaded {
        /// The frame on which it was swallowed.
        since: u32,
        /// The frame on which it is lobbed.
        fires: u32,
        /// The frame on which it comes down.
        lands: u32,
    },
    /// Lobbed by a mortar. It explodes where it comes down.
    #[non_exhaustive]
    Lobbed {
        /// The mortar.
        from: Cell,
        /// The frame on which it was lobbed.
        since: u32,
        /// The frame on which it comes down.
        lands: u32,
    },
    /// Held over a bomber's head.
    #[non_exhaustive]
    Carried {
        /// The carrier's seat.
        by: u8,
    },
    /// A mine in the floor.
    Sunk,
}

impl Bomb {
    /// Whether it is off the ground, where its fuse waits and nothing hits it.
    pub fn is_airborne(&self) -> bool {
        matches!(
            self.motion,
            Motion::Flying { .. }
                | Motion::Loaded { .. }
                | Motion::Lobbed { .. }
                | Motion::Carried { .. }
        )
    }

    /// Whether, on frame `now`, it is a remote bomb that cannot go off yet, or a mine yet to sink.
    pub fn is_arming(&self, now: u32) -> bool {
        now < self.armed_at
    }

    /// Makes its fuse wait for this frame.
    pub(crate) fn hold_fuse(&mut self) {
        self.due = self.due.map(|due| due.saturating_add(1));
    }

    /// Frames since it was laid, on frame `now` of its field.
    pub fn age(&self, now: u32) -> u32 {
        now.saturating_sub(self.laid)
    }

    /// Makes it explode on frame `due` at the latest.
    pub(crate) fn hasten(&mut self, due: u32) {
        self.due = Some(self.due.map_or(due, |own| own.min(due)));
    }

    /// A flame of `group` has reached it.
    pub(crate) fn ignite(&mut self, due: u32, group: u32) {
        self.hasten(due);
        self.group.get_or_insert(group);
    }
}

/// One tile of a blast.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flame {
    /// Its stable id.
    pub id: u32,
    /// Its tile.
    pub cell: Cell,
    /// The seat whose bomb made it.
    pub owner: Option<u8>,
    /// The id of the bomb that began its chain.
    pub group: u32,
    /// The arm it is part of; `None` for the centre.
    pub dir: Option<Dir>,
    /// Its part of the cross.
    pub shape: FlameShape,
    /// The first frame on which it is out.
    pub until: u32,
    /// The first frame on which it burnt.
    #[serde(default)]
    pub lit: u32,
}

impl Flame {
    /// The frames that it burns in all.
    pub fn length(&self) -> u32 {
        self.until.saturating_sub(self.lit)
    }
}

/// A flame's part of the cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum FlameShape {
    Centre,
    Arm,
    Tip,
}

/// An uncovered item.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Its stable id.
    pub id: u32,
    /// Its tile.
    pub cell: Cell,
    /// Its kind and how it meets flames.
    pub traits: ItemTraits,
    /// The frame on which it vanishes, if it does.
    pub until: Option<u32>,
    /// The blast group that uncovered it, which cannot harm it.
    pub(crate) opened_by: Option<u32>,
}
