//! What happened, for front ends to show and sound.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::config::{Attack, Disease, Effect, Id, Mount, Secret};
use crate::grid::{Cell, Dir};

/// Something that happened. As JSON: `{"frame":160,"event":"exploded","x":1,"y":1,...}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// When. Frame 0 is the first frame of play.
    pub frame: u64,
    /// What.
    #[serde(flatten)]
    pub kind: EventKind,
    /// Where, for events that happen on a tile.
    #[serde(flatten)]
    pub cell: Option<Cell>,
}

/// What happened. `bomb`, `item` and `monster` are stable ids; `owner`, `by` and `seat` are seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum EventKind {
    /// A bomb was laid.
    #[non_exhaustive]
    Placed { bomb: u32, owner: Option<u8> },
    /// A bomb went off, by a flame if `chained`, by its owner's button if `triggered`.
    #[non_exhaustive]
    Exploded {
        bomb: u32,
        owner: Option<u8>,
        group: u32,
        chained: bool,
        triggered: bool,
        cells: Vec<Cell>,
    },
    /// A soft block began to burn. `hides` is the kind of item under it.
    #[non_exhaustive]
    SoftHit { owner: Option<u8>, group: u32, hides: Option<Id> },
    /// A burnt block showed what it hid.
    #[non_exhaustive]
    Revealed { item: u32, kind: Id },
    /// A blast reached an item.
    #[non_exhaustive]
    ItemHit { item: u32, kind: Id, owner: Option<u8>, group: u32, destroyed: bool },
    /// A bomb began to slide. One that another knocked on was kicked `by` nobody.
    #[non_exhaustive]
    Kicked { bomb: u32, by: Option<u8>, dir: Dir },
    /// A sliding bomb came to rest.
    #[non_exhaustive]
    Stopped { bomb: u32 },
    /// A bomb was punched.
    #[non_exhaustive]
    Punched { bomb: u32, by: Option<u8>, dir: Dir },
    /// A thrown bomb is crossing the edge, toward this tile.
    #[non_exhaustive]
    Wrapped { bomb: u32, dir: Dir },
    /// A thrown bomb could not land here and hopped on, or a sliding one rebounded or turned.
    #[non_exhaustive]
    Bounced { bomb: u32, dir: Dir },
    /// A thrown bomb came down.
    #[non_exhaustive]
    Landed { bomb: u32 },
    /// A bomb fell down a hole or found nowhere to land, and was removed.
    #[non_exhaustive]
    Fizzled { bomb: u32 },
    /// A tile became hard. If anything was on it, [`Self::Buried`] follows.
    Crushed,
    /// A stage's or round's banner went up.
    #[non_exhaustive]
    Begin { stage: Option<u32>, bonus: bool, round: Option<u32>, label: Option<String> },
    /// Play began.
    Go,
    /// A bomber died: `by` a seat's flame, or by a `monster`.
    #[non_exhaustive]
    BomberDied { seat: u8, cause: Cause, by: Option<u8>, monster: Option<u32> },
    /// A bomber in battle spent a heart to survive a hit.
    #[non_exhaustive]
    Spared { seat: u8 },
    /// A monster died.
    #[non_exhaustive]
    EnemyDied { monster: u32, kind: Id, by: Option<u8>, group: Option<u32>, points: u64 },
    /// A bomber took an item.
    #[non_exhaustive]
    Picked { seat: u8, item: u32, kind: Id, points: u64, effect: Effect },
    /// A bomber fell ill, from a skull or `by` touching another seat.
    #[non_exhaustive]
    Infected { seat: u8, disease: Disease, by: Option<u8> },
    /// Monsters came out.
    #[non_exhaustive]
    Released { from: ReleaseSource, kind: Id, count: u32 },
    /// The exit began to work.
    DoorOpen,
    /// A stage, or the bonus stage after it, was finished.
    #[non_exhaustive]
    StageClear { stage: u32, bonus: bool },
    /// The side gained a life.
    #[non_exhaustive]
    ExtraLife { lives: u32 },
    /// A secret's prize appeared.
    #[non_exhaustive]
    Secret { secret: Secret },
    /// The last stage is behind the player.
    Ending,
    /// The last life was lost, or a holdout.
    GameOver,
    /// Sudden death began.
    Hurry,
    /// A pressure block fell.
    Pressure,
    /// A round was scored. The winner is a team's lowest seat, or none for a draw.
    #[non_exhaustive]
    RoundOver { round: u32, winner: Option<u8> },
    /// A team took the match.
    #[non_exhaustive]
    MatchOver { winner: u8 },
    /// What a crush removed: a soft `block`, a `bomb`, or an `item`. `kind` is that of the item, or
    /// of the one that the block hid.
    #[non_exhaustive]
    Buried { block: bool, bomb: Option<u32>, item: Option<u32>, kind: Option<Id> },
    /// A burnt block went, and hid nothing.
    #[non_exhaustive]
    Crumbled { owner: Option<u8>, group: Option<u32> },
    /// A bomber set off from this warp `to` another.
    #[non_exhaustive]
    Warped { seat: u8, to: Cell },
    /// A bomber took off from this tile.
    #[non_exhaustive]
    Jumped { seat: u8, dir: Dir },
    /// A mortar or a monster swallowed a bomb.
    #[non_exhaustive]
    Swallowed { bomb: u32 },
    /// The mortar, cart or monster on this tile lobbed a bomb `to` another. A mortar's explodes there.
    #[non_exhaustive]
    Lobbed { bomb: u32, to: Cell },
    /// A hard block became floor.
    Opened,
    /// A wall closed. [`Self::Crushed`] follows.
    Closed,
    /// A soft block came back.
    Regrown,
    /// A bomber picked a bomb up.
    #[non_exhaustive]
    Lifted { bomb: u32, by: u8 },
    /// A bomber threw the bomb that it carried.
    #[non_exhaustive]
    Thrown { bomb: u32, by: u8, dir: Dir },
    /// Somebody stepped on a mine.
    #[non_exhaustive]
    Tripped { bomb: u32 },
    /// A flying bomb hit a bomber, who `dropped` an item of this kind somewhere on the field.
    #[non_exhaustive]
    Stunned { seat: u8, bomb: u32, dropped: Option<Id> },
    /// An egg hatched under a bomber.
    #[non_exhaustive]
    Mounted { seat: u8, mount: Mount },
    /// A mount took a hit for its rider, or its rider died.
    #[non_exhaustive]
    Dismounted { seat: u8, mount: Mount },
    /// A dasher set off.
    #[non_exhaustive]
    Dashed { seat: u8, dir: Dir },
    /// The soft block on this tile began to slide.
    #[non_exhaustive]
    Shoved { by: Option<u8>, dir: Dir },
    /// A dead bomber came back on this tile.
    #[non_exhaustive]
    Respawned { seat: u8 },
    /// A bomber took the crown.
    #[non_exhaustive]
    Crowned { seat: u8 },
    /// The crown fell from its dead wearer to this tile.
    #[non_exhaustive]
    Uncrowned { seat: u8 },
    /// A dead bomber got a cart.
    #[non_exhaustive]
    Boarded { seat: u8 },
    /// The clock ended in a tie, and play goes on.
    Overtime,
    /// A monster stopped, and showed the move that it is about to make.
    #[non_exhaustive]
    Announced { monster: u32, attack: Attack },
    /// It made that move.
    #[non_exhaustive]
    Attacked { monster: u32, attack: Attack },
    /// A monster lost a hit point, and has these `left`.
    #[non_exhaustive]
    Wounded { monster: u32, by: Option<u8>, left: u8 },
    /// A blast glanced off a monster's shield or armour.
    #[non_exhaustive]
    Deflected { monster: u32 },
    /// A monster began its next phase, counted from 1.
    #[non_exhaustive]
    Enraged { monster: u32, phase: u8 },
}

/// What killed a bomber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cause {
    Flame,
    Monster,
    Crushed,
    Fell,
}

/// What released monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReleaseSource {
    /// The bombed exit.
    Door,
    /// The bombed power-up.
    Item,
    /// The clock running out.
    Timeout,
    /// A wave of `holdout`.
    Wave,
}

/// Events not yet drained. Rules later in a frame read those of the same frame.
#[derive(Resource, Default)]
pub struct Events {
    frame: u64,
    list: Vec<Event>,
    frame_start: usize,
}

impl Events {
    pub fn emit(&mut self, kind: EventKind) {
        self.list.push(Event { frame: self.frame, kind, cell: None });
    }

    pub fn emit_at(&mut self, cell: Cell, kind: EventKind) {
        self.list.push(Event { frame: self.frame, kind, cell: Some(cell) });
    }

    pub fn this_frame(&self) -> &[Event] {
        &self.list[self.frame_start..]
    }

    pub fn start_frame(&mut self, frame: u64) {
        self.frame = frame;
        self.frame_start = self.list.len();
    }

    pub fn drain(&mut self) -> Vec<Event> {
        self.frame_start = 0;
        std::mem::take(&mut self.list)
    }
}

/// Most frames have no events, so rules that only answer events are skipped in them.
pub(crate) fn anything_happened(events: Res<Events>) -> bool {
    !events.this_frame().is_empty()
}
