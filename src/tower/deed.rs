//! What happens in a turn, and how the transcript tells it.

use super::{
    ability::{Ability, Action},
    direction::{Compass, Side},
    room::Room,
};
use crate::grid::Cell;

/// `unit` and `target` are places in the room's list.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Waits {
        unit: usize,
    },
    Walks {
        unit: usize,
        side: Side,
    },
    Pivots {
        unit: usize,
        side: Side,
        facing: Compass,
    },
    Rests {
        unit: usize,
        gained: i32,
        health: i32,
    },
    /// An action upon another space, or a walk that is blocked.
    Aims {
        unit: usize,
        action: Action,
        #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window draws it"))]
        aim: Cell,
        target: Option<usize>,
    },
    Hurt {
        unit: usize,
        damage: u16,
        health: i32,
    },
    Escapes {
        unit: usize,
    },
    Earns {
        unit: usize,
        points: u16,
    },
    Ticks {
        unit: usize,
        left: u16,
    },
    Explodes {
        unit: usize,
    },
}

impl Deed {
    pub fn tell(self, room: &Room) -> String {
        let (unit, words) = match self {
            Self::Waits { unit } => (unit, "does nothing".into()),
            Self::Walks { unit, side } => (unit, format!("walks {side}")),
            Self::Pivots { unit, side, facing } => {
                (unit, format!("pivots {side}, and faces {facing}"))
            }
            Self::Rests { unit, gained: 0, .. } => (unit, "rests, already at full health".into()),
            Self::Rests { unit, gained, health } => {
                (unit, format!("rests and gains {gained}, up to {health} health"))
            }
            Self::Aims { unit, action, target, .. } => {
                (unit, aiming(action, target.map(|target| room.name(target))))
            }
            Self::Hurt { unit, damage, health: health @ 1.. } => {
                (unit, format!("takes {damage}, down to {health} health"))
            }
            Self::Hurt { unit, damage, .. } => (unit, format!("takes {damage}, and dies")),
            Self::Escapes { unit } => (unit, "runs for the door".into()),
            Self::Earns { unit, points: 1 } => (unit, "earns 1 point".into()),
            Self::Earns { unit, points } => (unit, format!("earns {points} points")),
            Self::Ticks { unit, left } => (unit, format!("is ticking: {left} to go")),
            Self::Explodes { unit } => (unit, "blows up, and the roof falls on everyone".into()),
        };
        format!("{} {words}", room.name(unit))
    }
}

fn aiming(Action { ability, side }: Action, target: Option<&str>) -> String {
    match (ability, target) {
        (Ability::Walk, _) => format!("walks {side} into {}", target.unwrap_or("the wall")),
        (Ability::Detonate, _) => format!("sets off a bomb {side}"),
        (Ability::Bind, _) => format!("reaches {side} and binds {}", target.unwrap_or("nobody")),
        (Ability::Rescue, _) => format!("reaches {side} and frees {}", target.unwrap_or("nobody")),
        (Ability::Shoot, _) => format!("shoots {side} and hits {}", target.unwrap_or("nothing")),
        _ => format!("attacks {side} and hits {}", target.unwrap_or("nothing")),
    }
}
