//! One file for each mechanic: its config, its state, its systems, and what the danger map and the
//! bots must know of it. The rest of the game reaches them through [`MECHANICS`].

mod arrow;
pub(crate) mod attacks;
mod belt;
pub(crate) mod collision;
pub(crate) mod crown;
pub(crate) mod dasher;
mod deathmatch;
pub(crate) mod disease;
pub(crate) mod holdout;
mod hole;
mod hopper;
mod ice;
pub(crate) mod kick;
mod line;
pub(crate) mod mine;
mod mortar;
pub(crate) mod mount;
pub(crate) mod paint;
pub(crate) mod placed;
pub(crate) mod points;
mod power;
pub(crate) mod punch;
pub(crate) mod remote;
mod respawn;
pub(crate) mod revenge;
mod rubber;
pub(crate) mod shots;
pub(crate) mod shover;
pub(crate) mod stun;
pub(crate) mod sudden_death;
pub(crate) mod survival;
mod throw;
mod trampoline;
mod void;
mod walls;
mod warp;
pub(crate) mod wounds;

use bevy_ecs::world::World;

use super::{
    BomberView, Cause, DangerOptions, EventKind, Transit, Walker,
    config::{Checker, Effect, FloorOrder, Loadout, MapSpec, Rulebook},
    field::{Board, Bomb, Course, LiveField, NewBomb},
    floor::{Floor, Mover},
    frame::FramePlan,
    registry::Registrations,
    scope::Scope,
};
use crate::grid::{Cell, Dir, Stream};

/// Makes [`MECHANICS`] and [`ask`] from one list.
macro_rules! mechanics {
    ($($mechanic:path,)*) => {
        /// Every mechanic, in order.
        pub(crate) const MECHANICS: &[&dyn Mechanic] = &[$(&$mechanic),*];

        /// The first answer that a mechanic gives, for what is asked on every frame or oftener.
        ///
        /// Unlike with a loop over [`MECHANICS`], the compiler sees who is asked, and leaves out
        /// those that have nothing to say.
        #[inline]
        pub(crate) fn ask<T>(mut question: impl FnMut(&dyn Mechanic) -> Option<T>) -> Option<T> {
            $(if let Some(answer) = question(&$mechanic) {
                return Some(answer);
            })*
            None
        }
    };
}

// The earlier has the first claim on the action button, and its systems run first. Replays depend
// on the order of those that are released.
mechanics! {
    punch::Punch,
    arrow::Arrows,
    kick::Kick,
    remote::Remote,
    throw::Throw,
    line::Line,
    rubber::Rubber,
    power::Power,
    mine::Mine,
    stun::Stun,
    mount::Mounts,
    dasher::Dasher,
    hopper::Hopper,
    shover::Shover,
    disease::Diseases,
    sudden_death::PressureBlocks,
    survival::Survival,
    void::Void,
    ice::Ice,
    belt::Belts,
    warp::Warps,
    trampoline::Trampolines,
    hole::Holes,
    mortar::Mortars,
    walls::TimedWalls,
    placed::PlacedThings,
    points::Scoring,
    respawn::Respawning,
    deathmatch::Deathmatch,
    paint::Paint,
    crown::Crowns,
    holdout::Holdout,
    revenge::Carts,
    shots::Shooting,
    attacks::Attacks,
    wounds::Wounding,
}

/// Whether any mechanic says yes. As [`ask`].
#[inline]
pub(crate) fn any(mut question: impl FnMut(&dyn Mechanic) -> bool) -> bool {
    ask(|mechanic| question(mechanic).then_some(())).is_some()
}

/// Gives every mechanic its turn. As [`ask`].
#[inline]
pub(crate) fn each(mut turn: impl FnMut(&dyn Mechanic)) {
    ask::<()>(|mechanic| {
        turn(mechanic);
        None
    });
}

/// The places where a mechanic can join the game. Each does nothing unless a mechanic says otherwise.
#[expect(unused_variables, reason = "the names explain the hooks")]
pub(crate) trait Mechanic {
    // The rules.

    /// Registers its components and resources.
    fn register(&self, state: &mut Registrations) {}

    /// Whether it can come up at all. If not, its systems are left out.
    fn is_in(&self, scope: &Scope) -> bool {
        true
    }

    /// Adds its systems to the frame of a game with these rules.
    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {}

    /// Adds what it needs to a battle's round, once the tiles are laid and before any item is.
    fn lay_out_round(&self, world: &mut World, map: &MapSpec, layout: &mut Stream) {}

    /// Gives the lasting power of an item with this effect. True if the effect is its own.
    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        false
    }

    /// Answers a press of the action button. True if it has used the press up.
    fn act(&self, press: &Press, field: &mut LiveField) -> bool {
        false
    }

    /// Takes a flame's or a monster's hit in place of a bomber, if it can.
    fn take_hit(&self, loadout: &mut Loadout) -> bool {
        false
    }

    /// Makes the floor that a legend asks for, if that is its own.
    fn make_floor(&self, order: &FloorOrder, checker: &mut Checker) -> Option<Floor> {
        None
    }

    /// How this floor kills a bomber whose nearest tile it is, if it does.
    fn kills(&self, floor: Floor) -> Option<Cause> {
        None
    }

    // Shared by the rules, the danger map and the bots, so that they cannot disagree.

    /// Changes the bomb that a bomber would lay.
    fn shape_bomb(&self, bomb: &mut NewBomb, layer: &Layer) {}

    /// Moves a bomb for one frame, if the motion is its own, and tells what happened where.
    fn move_bomb(&self, bomb: &mut Bomb, course: &Course, tell: Tell) -> Option<Fate> {
        None
    }

    /// Whether `mover` can never be on this floor.
    fn bars(&self, floor: Floor, mover: Mover) -> bool {
        false
    }

    /// Whether a bomb that rests on this floor is moved on or taken.
    fn stirs_bombs(&self, floor: Floor) -> bool {
        false
    }

    /// Takes a bomb that has ended a frame on this floor, if the floor is its own.
    fn take_bomb(
        &self,
        floor: Floor,
        bomb: &mut Bomb,
        course: &Course,
        tell: Tell,
    ) -> Option<Fate> {
        None
    }

    /// Whether this floor takes hold of a bomber at its centre. [`Self::launch`] says how.
    fn catches(&self, floor: Floor) -> bool {
        false
    }

    /// Where the floor of `cell` sends a bomber who has come to its centre going `dir`.
    fn launch(&self, floor: Floor, cell: Cell, dir: Dir, course: &Course) -> Option<Transit> {
        None
    }

    /// Changes where a transit of its own kind ends, or prolongs it, now that its time is up.
    fn arrive(&self, transit: &mut Transit, course: &Course) {}

    // The danger map.

    /// Fills in what a forecast from frame `now` has to assume about a bomb.
    fn assume(&self, bomb: &mut Bomb, now: u32, options: &DangerOptions) {}

    /// For how long moving a bomb would change nothing but its offset, if no tile changes
    /// meanwhile. A forecast skips those frames.
    fn coast(&self, bomb: &Bomb, course: &Course) -> Option<Coast> {
        None
    }

    // The bots.

    /// Adds the tiles that will turn deadly for good, each with the frames until it does.
    fn foretell_doom(&self, world: &World, doomed: &mut Vec<(Cell, u32)>) {}

    /// The units a frame that this floor adds to a walk toward `dir`.
    fn drift(&self, floor: Floor, dir: Dir) -> Option<i32> {
        None
    }

    /// The way to hold in order to stay on this floor, if letting go will not do.
    fn stand_still(&self, floor: Floor, bomber: &BomberView, board: &Board) -> Option<Dir> {
        None
    }

    /// Whether it gives a bomber with this loadout a way to move bombs.
    fn gives_trick(&self, loadout: &Loadout) -> bool {
        false
    }

    /// What its trick would do to a resting bomb, if it would work.
    fn imagine_trick(&self, attempt: &Attempt) -> Option<Trick> {
        None
    }

    /// What the bomb under a bomber would become, with any new ones, at another press of Bomb.
    fn imagine_second_press(&self, attempt: &Attempt) -> Option<Vec<Bomb>> {
        None
    }

    /// What Action would do for a rider who faces `dir`, if the mount is its own.
    fn imagine_gift(&self, rider: &BomberView, dir: Dir, board: &Board) -> Option<Gift> {
        None
    }

    /// Whether it would keep a press of the action button from the remote and from a mount.
    fn claims_action(&self, bomber: &BomberView, board: &Board) -> bool {
        false
    }
}

/// A press of the action button by a living bomber.
pub(crate) struct Press<'a> {
    pub seat: u8,
    pub walker: Walker,
    pub loadout: Loadout,
    pub rules: &'a Rulebook,
}

/// A bomber who is about to lay a bomb.
pub(crate) struct Layer {
    pub seat: u8,
    pub loadout: Loadout,
    /// How many of its bombs are on the field already.
    pub bombs_out: usize,
    /// The longest arm that the rules allow.
    pub max_range: u8,
}

/// Takes an event and its tile. The field keeps it, and the danger map ignores it.
pub(crate) type Tell<'a> = &'a mut dyn FnMut(Cell, EventKind);

/// What a frame of moving came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Stays,
    /// It stays as it is until somebody does something, so a forecast need not move it again.
    Waits,
    /// It has knocked the bomb on this tile, which is told once every bomb has moved.
    Knocks(Cell, Dir),
    /// The bomb is gone without a blast.
    Lost,
}

/// A stretch in which a bomb meets nothing.
#[derive(Clone, Copy)]
pub(crate) struct Coast {
    pub frames: u32,
    /// Units a frame.
    pub speed: i32,
}

impl Coast {
    /// That of a bomb that waits for its way to clear.
    pub const BLOCKED: Self = Self { frames: u32::MAX, speed: 0 };
}

/// A bomber beside or on a resting bomb, which a bot imagines sending toward `dir`.
pub(crate) struct Attempt<'a> {
    pub bomber: &'a BomberView,
    pub bomb: Bomb,
    pub dir: Dir,
    pub board: &'a Board,
    /// Every bomber, this one and the dead included.
    pub bombers: &'a [BomberView],
}

/// An attempt that would work.
pub(crate) struct Trick {
    /// The bomb, set on its way.
    pub bomb: Bomb,
    /// Whether it takes the action button. If not, walking into the bomb does it.
    pub needs_button: bool,
}

/// What a mount would do.
#[derive(Clone, Copy)]
pub(crate) enum Gift {
    /// Run straight ahead.
    Dash { tiles: u8, frames: u32 },
    /// Jump to a tile.
    Jump { to: Cell, frames: u32 },
    /// Move a soft block.
    Shove { from: Cell, to: Cell },
}
