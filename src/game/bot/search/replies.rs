//! Where a bomber may have got to when it notices a press, and whether it can get away from there.

use super::steps::Steps;
use crate::{
    game::bot::{
        forecast::outlook::Outlook,
        routes::{Routes, Stop, Until},
    },
    sim::{BomberView, FPS, Walker, danger::NEVER, field::Bomb, mechanics::MECHANICS, units::HALF},
};

/// How many of the nearest stops an opponent may be making for.
const NEARBY: usize = 14;

/// A refuge that is this many frames farther than the nearest is half as likely.
const HALF_AS_LIKELY: f32 = 20.0;

/// The chance of dying with no frame to spare, or with only a kick or a punch to get out by.
const DOUBTFUL: f32 = 0.4;

/// With this many frames to spare, a getaway is sure.
const CLOSE_CALL: f32 = 8.0;

/// Where a walk toward a stop has brought a bomber by frame `at`. It goes no farther than the centre.
pub(crate) fn on_the_way(stop: &Stop, at: u32, speed: i32) -> Walker {
    let centred = Walker::at(stop.cell);
    let Some(facing) = stop.came else { return centred };
    let walked = at.saturating_sub(stop.arrives).min(FPS * FPS) as i32 * speed;
    let pos = centred.pos.moved(facing.opposite(), (HALF - 1 - walked).max(0));
    Walker { pos, facing, ..centred }
}

/// The stops on the way to one, the first of all included.
pub(crate) fn way_to(routes: &Routes, stop: usize) -> Vec<Stop> {
    let mut way = Vec::from_iter(routes.back_from(stop).copied());
    way.reverse();
    way
}

/// Where `who` is on frame `at` of its `way`. `bombs` that are laid on frame `laid` may bar that.
pub(crate) fn place(
    who: &BomberView,
    way: &[Stop],
    at: u32,
    (laid, bombs): (u32, &[Bomb]),
) -> Walker {
    let half = (HALF / who.speed) as u32;
    let is_barred = |stop: &Stop| {
        stop.arrives > laid + half
            && bombs.iter().any(|bomb| bomb.cell == stop.cell && !bomb.is_airborne())
    };
    let reached = way.iter().skip(1).take_while(|stop| stop.arrives <= at && !is_barred(stop));
    reached.last().map_or(who.walker, |stop| on_the_way(stop, at, who.speed))
}

/// How a bomber fares.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    /// It could set off this many frames later, and still live.
    Escapes { slack: u32 },
    /// It has this many frames to live.
    Dies { within: u32 },
}

impl Fate {
    /// That of the bomber of `outlook`. `None` once the steps are used up.
    pub fn of(outlook: &Outlook, steps: &Steps) -> Option<Self> {
        if outlook.is_untroubled(outlook.who.cell()) {
            return Some(Self::Escapes { slack: NEVER });
        }
        steps.take()?;
        let routes = Routes::search(outlook, Until::Refuges(1));
        let Some(refuge) = routes.stops.iter().position(|stop| stop.window.lasting) else {
            return Some(Self::Dies { within: routes.survival().saturating_sub(outlook.sets_off) });
        };
        Some(Self::Escapes { slack: routes.slack(refuge) })
    }

    /// The chance that it is the end of `who`, who may yet kick or punch its way out if there is time.
    pub fn deadliness(self, who: &BomberView) -> f32 {
        let has_tricks = || MECHANICS.iter().any(|mechanic| mechanic.gives_trick(&who.loadout));
        match self {
            Self::Dies { within } if within > FPS / 2 && has_tricks() => DOUBTFUL,
            Self::Dies { .. } => 1.0,
            // Nobody's timing is perfect.
            Self::Escapes { slack } => DOUBTFUL * (1.0 - slack as f32 / CLOSE_CALL).max(0.0),
        }
    }
}

/// One way that an opponent may go.
#[derive(Clone)]
pub(crate) struct Reply {
    pub chance: f32,
    /// The opponent, as it sets off.
    pub who: BomberView,
    pub way: Vec<Stop>,
}

impl Reply {
    /// The `most` likely ways to a refuge for the bomber of `outlook`, which share `chance` between them.
    ///
    /// A near refuge is likelier than a far one, and going on likelier than turning back.
    pub fn all(outlook: &Outlook, chance: f32, most: usize) -> Vec<Self> {
        let who = *outlook.who;
        let routes = Routes::search(outlook, Until::Stops(NEARBY));
        let routes =
            if routes.refuges() > 0 { routes } else { Routes::search(outlook, Until::Refuges(2)) };
        let refuges = || (0..routes.stops.len()).filter(|&stop| routes.stops[stop].window.lasting);
        let soonest = refuges().map(|stop| routes.stops[stop].arrives).min().unwrap_or(0);
        let reply = |stop: usize| {
            let way = way_to(&routes, stop);
            let habit = match way.get(1).and_then(|next| next.came) {
                None if !who.walker.moving => 3.0,
                Some(dir) if who.walker.moving && dir == who.walker.facing => 1.5,
                _ => 1.0,
            };
            let farther = (routes.stops[stop].arrives - soonest) as f32;
            Self { chance: habit / (1.0 + farther / HALF_AS_LIKELY), who, way }
        };
        let mut replies = Vec::from_iter(refuges().map(reply));
        replies.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        replies.truncate(most);
        let total: f32 = replies.iter().map(|reply| reply.chance).sum();
        replies.iter_mut().for_each(|reply| reply.chance *= chance / total);
        replies
    }
}
