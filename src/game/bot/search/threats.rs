//! The moves that opponents could make next, and which ways of the bot's they would end.

use std::cell::RefCell;

use super::{
    moves::{Ground, Move, Position, Press},
    replies::{Fate, place, way_to},
    steps::Steps,
};
use crate::{
    game::bot::{
        forecast::outlook::Outlook,
        routes::{Routes, Stop, Until},
        situation::Situation,
    },
    grid::Cell,
    sim::{BomberView, DangerMap, FPS, field::Bomb, mechanics},
};

/// How many opponents are feared, and from how many tiles away.
const FEARED: usize = 2;
const REACH: u32 = 9;

/// How many of its nearest refuges it looks at for one that is safe after a bomb of its own.
const REFUGES: usize = 3;

/// The nearest stops on which an opponent's first move is tried, and its second.
const STOPS: [usize; 2] = [12, 5];

/// How many of the bombs that it could lay are followed by a kick, a punch or a throw.
const SENT_ON: usize = 4;

/// No move later than this frame is feared, and one that is this many frames off counts half.
const HORIZON: u32 = FPS;
const HALF_AS_NEAR: f32 = 30.0;

/// A bomb that is laid more than this many tiles off the bot's row and column is no threat.
const ASIDE: u32 = 2;

/// The frames that the bot may lose in getting away.
const FUMBLE: u32 = 2;

/// What a threat counts for once there are no steps left to look into it.
const UNKNOWN: f32 = 0.1;

struct Threat {
    /// It is timed from where the opponent was last seen, which is a reaction time ago. So its
    /// frame is the one on which the bot would notice it.
    step: Move,
    after: Position,
    /// How likely it is to kill the bot on each tile that has been looked at.
    deadliness: RefCell<Vec<(Cell, f32)>>,
}

pub(crate) struct Threats<'a> {
    situation: &'a Situation<'a>,
    bombs: &'a [Bomb],
    steps: Steps,
    threats: Vec<Threat>,
}

impl<'a> Threats<'a> {
    /// On a board with these `bombs`, whose forecast is `danger`. A bot that does not search sees none.
    pub fn new(situation: &'a Situation, (bombs, danger): (&'a [Bomb], &DangerMap)) -> Self {
        let steps = Steps::new(situation.skill.search);
        let mut threats = Self { situation, bombs, steps, threats: Vec::new() };
        if threats.steps.left() > 0 {
            let gap = |opponent: &&BomberView| opponent.cell().distance(situation.me.cell());
            let mut near = Vec::from_iter(situation.opponents().filter(|it| gap(it) <= REACH));
            near.sort_by_key(gap);
            near.truncate(FEARED);
            // The rest is for finding out what each threat would do.
            let share = threats.steps.left() / 3 / near.len().max(1) as u32;
            for opponent in near {
                let walker = situation.view.last_seen(opponent);
                let position = Position::new(BomberView { walker, ..*opponent }, 0, danger);
                threats.add(&position, threats.steps.left() - share);
            }
        }
        threats
    }

    fn ground(&self) -> Ground<'_> {
        Ground { situation: self.situation, bombs: self.bombs, steps: &self.steps }
    }

    /// Adds the soonest moves from `position`, until only `reserve` steps are left. After each of
    /// its first bombs, it adds the ways to kick, punch or throw that.
    fn add(&mut self, position: &Position, reserve: u32) -> Option<()> {
        let first = self.threats.len();
        self.add_moves(position, STOPS[0], reserve, |_| true)?;
        let loadout = &position.who.loadout;
        if loadout.throw || mechanics::any(|mechanic| mechanic.gives_trick(loadout)) {
            let laid =
                self.threats[first..].iter().filter(|it| matches!(it.step.press, Press::Lay));
            for after in Vec::from_iter(laid.take(SENT_ON).map(|threat| threat.after.clone())) {
                self.add_moves(&after, STOPS[1], reserve, |step| {
                    !matches!(step.press, Press::Lay)
                })?;
            }
        }
        Some(())
    }

    fn add_moves(
        &mut self,
        position: &Position,
        stops: usize,
        reserve: u32,
        is_wanted: fn(&Move) -> bool,
    ) -> Option<()> {
        self.steps.take()?;
        let routes = Routes::search(&self.ground().outlook(position), Until::Stops(stops));
        for stop in 0..routes.stops.len() {
            let moves = self.ground().moves(position, &routes, stop);
            for step in moves.into_iter().filter(|step| step.at <= HORIZON && is_wanted(step)) {
                (self.steps.left() > reserve).then_some(())?;
                let after = self.ground().play(position, &step)?;
                self.threats.push(Threat { step, after, deadliness: RefCell::default() });
            }
        }
        Some(())
    }

    /// The chance that an opponent could kill the bot on its way to a stop.
    pub fn risk(&self, routes: &Routes, stop: usize) -> f32 {
        if self.threats.is_empty() { 0.0 } else { self.risk_along(&way_to(routes, stop)) }
    }

    /// The same for a way that is at hand.
    pub fn risk_along(&self, way: &[Stop]) -> f32 {
        let reaction = self.situation.skill.reaction;
        let arrives = way.last().map_or(0, |stop| stop.arrives);
        let risk_on = |threat: &Threat, notices: u32| {
            // The farther off a threat is, the likelier it is that a later plan sees it coming.
            let wait = notices.saturating_sub(reaction) as f32;
            self.deadliness(threat, way, notices).unwrap_or(UNKNOWN) / (1.0 + wait / HALF_AS_NEAR)
        };
        let risk = |threat: &Threat| {
            // The opponent may as well wait until the bot has got there.
            let can_wait = (threat.step.at + 1..=HORIZON).contains(&arrives);
            risk_on(threat, threat.step.at).max(if can_wait {
                risk_on(threat, arrives)
            } else {
                0.0
            })
        };
        self.threats.iter().map(risk).fold(0.0, f32::max)
    }

    /// For a bot that `notices` the threat on this frame of its way. `None` once the steps are used up.
    fn deadliness(&self, threat: &Threat, way: &[Stop], notices: u32) -> Option<f32> {
        let Self { situation, steps, .. } = self;
        let (me, Move { at, bombs, press, .. }) = (situation.me, &threat.step);
        let pressed = |notices: u32| notices.saturating_sub(situation.skill.reaction);
        let there =
            BomberView { walker: place(me, way, notices, (pressed(notices), bombs)), ..*me };
        let (cell, laid_on) = (there.cell(), threat.after.who.cell());
        let off_line = cell.x.abs_diff(laid_on.x).min(cell.y.abs_diff(laid_on.y));
        if matches!(press, Press::Lay) && off_line > ASIDE {
            return Some(0.0);
        }
        let mut known = threat.deadliness.borrow_mut();
        if let Some(&(_, deadliness)) = known.iter().find(|&&(known, _)| known == cell) {
            return Some(deadliness);
        }
        let outlook = situation.outlook_of(&there, &threat.after.danger);
        let sets_off = notices + FUMBLE;
        let mut deadliness = Fate::of(&Outlook { sets_off, ..outlook }, steps)?.deadliness(me);
        // Not every opponent will give its own life for it.
        let theirs = situation.outlook_of(&threat.after.who, &threat.after.danger);
        let theirs = Outlook { sets_off: pressed(*at), ..theirs };
        if deadliness > 0.0 && matches!(Fate::of(&theirs, steps), Some(Fate::Dies { .. })) {
            deadliness *= 0.4;
        }
        known.push((cell, deadliness));
        Some(deadliness)
    }
}

/// The risk on the safest way out, were there these `bombs` with the forecast `danger`.
pub(crate) fn risk_of_a_bomb(situation: &Situation, bombs: &[Bomb], danger: &DangerMap) -> f32 {
    let threats = Threats::new(situation, (bombs, danger));
    if threats.threats.is_empty() || threats.steps.take().is_none() {
        return 0.0;
    }
    let routes = Routes::search(&situation.outlook(danger, None), Until::Refuges(REFUGES));
    let refuges = (0..routes.stops.len()).filter(|&stop| routes.stops[stop].window.lasting);
    refuges.map(|stop| threats.risk(&routes, stop)).fold(1.0, f32::min)
}
