//! The moves that a bomber has: a walk, perhaps a wait, and a press.

use super::{
    replies::{Fate, on_the_way},
    steps::Steps,
};
use crate::{
    game::bot::{
        forecast::outlook::Outlook,
        memory::{
            Trick,
            hands::{PRESS_GAP, QUICK_REVERSAL},
        },
        routes::{Routes, Stop},
        sight::view::View,
        situation::Situation,
    },
    grid::{Cell, Dir, Tile},
    sim::{
        BomberView, DangerMap, FPS, Walker,
        field::{Bomb, Motion, NewBomb},
        floor::Mover,
        mechanics::{self, Attempt, MECHANICS},
    },
};

/// The frames before a bomb's blast at which a late kick or punch is tried.
const LATE_TRICKS: [u32; 2] = [32, 16];

/// A wait that is shorter than this is not worth trying as a move of its own.
const SHORTEST_WAIT: u32 = 3;

/// The frames that the bot must have to spare after a move, and how many more after a trick.
const SPARE_FRAMES: u32 = 3;
const TRICK_FRAMES: u32 = 2;

/// The longest wait for a blast.
const LONGEST_WAIT: u32 = 5 * FPS / 2;

#[derive(Clone, Copy)]
pub(crate) enum Press {
    Lay,
    /// Bomb again, on the bomb underfoot.
    Again(Dir),
    Trick(Trick),
}

#[derive(Clone)]
pub(crate) struct Move {
    /// Where the press is made, in the routes of the position that it is made from.
    pub stop: usize,
    /// Its frame, from now.
    pub at: u32,
    /// Whether that is later than it could be.
    pub waits: bool,
    pub press: Press,
    /// The bombs that it lays or sets on their way.
    pub bombs: Vec<Bomb>,
    /// Where it leaves the bomber.
    pub walker: Walker,
}

/// The board after some moves by one bomber.
#[derive(Clone)]
pub(crate) struct Position {
    /// That bomber, as it makes the last of them.
    pub who: BomberView,
    /// The frame of that move, and the first on which it can press again.
    pub at: u32,
    pub ready: u32,
    /// What the moves have done, each on its frame of the field.
    later: Vec<(u32, Bomb)>,
    pub danger: DangerMap,
}

/// Where a search starts from.
pub(crate) struct Ground<'a> {
    pub situation: &'a Situation<'a>,
    pub bombs: &'a [Bomb],
    pub steps: &'a Steps,
}

impl Position {
    pub fn new(who: BomberView, ready: u32, danger: &DangerMap) -> Self {
        Self { who, at: 0, ready, later: Vec::new(), danger: danger.clone() }
    }
}

impl Ground<'_> {
    /// The outlook of the bomber who moves. The bot allows for its own hands, and others for none.
    pub fn outlook<'b>(&'b self, position: &'b Position) -> Outlook<'b> {
        let Position { who, at, danger, .. } = position;
        let outlook = match who.seat == self.situation.me.seat {
            true => {
                let own = self.situation.outlook(danger, None);
                Outlook { who, held_up: if *at == 0 { own.held_up } else { [0; 4] }, ..own }
            }
            false => self.situation.outlook_of(who, danger),
        };
        Outlook { sets_off: *at, ..outlook }
    }

    /// The moves at a stop of `routes`, but for a late bomb, which [`Self::delayed`] finds.
    pub fn moves(&self, position: &Position, routes: &Routes, stop: usize) -> Vec<Move> {
        let mut moves = self.bomb_presses(position, routes, stop);
        if mechanics::any(|mechanic| mechanic.gives_trick(&position.who.loadout)) {
            Dir::ALL
                .into_iter()
                .for_each(|dir| _ = self.add_tricks(position, routes, (stop, dir), &mut moves));
        }
        moves.retain(|step| step.at < routes.stops[stop].window.closes);
        for step in &mut moves {
            step.bombs
                .iter_mut()
                .for_each(|bomb| *bomb = put_off(*bomb, self.situation.now(), step.at));
        }
        moves
    }

    /// What Bomb would do at a stop: lay a bomb, or throw or line up the one that is there.
    fn bomb_presses(&self, position: &Position, routes: &Routes, stop: usize) -> Vec<Move> {
        let View { board, bombers, .. } = self.situation.view;
        let (Stop { cell, arrives, .. }, who) = (routes.stops[stop], &position.who);
        let at = arrives.max(position.ready);
        let walker =
            if stop == 0 { who.walker } else { on_the_way(&routes.stops[stop], at, who.speed) };
        let spare_bombs = self.spare_bombs(position, at);
        let next_bomb = NewBomb { cell, ..who.next_bomb };
        let step = |press, bombs| Move { stop, at, waits: false, press, bombs, walker };
        // Ids that no real bomb has, and no other of this search.
        let id = |nth: usize| u32::MAX - 1 - (position.later.len() + nth) as u32;
        if let Some(bomb) = self.resting_on(position, cell, at) {
            let bomber = &BomberView { walker, spare_bombs, next_bomb, ..*who };
            let again = |dir| {
                let attempt = Attempt { bomber, bomb, dir, board, bombers };
                let mut bombs = mechanics::ask(|it| it.imagine_second_press(&attempt))?;
                bombs.iter_mut().enumerate().skip(1).for_each(|(nth, bomb)| bomb.id = id(nth));
                bombs.retain(|changed| *changed != bomb);
                Some(step(Press::Again(dir), bombs))
            };
            return Dir::ALL.into_iter().filter_map(again).collect();
        }
        let can_lay = spare_bombs > 0
            && position.danger.bomb_until(cell) <= at
            && board.tiles.tile(cell) == Tile::Floor
            && board.floors.admits(cell, Mover::Bomb);
        Vec::from_iter(
            can_lay.then(|| step(Press::Lay, vec![next_bomb.laid(id(0), board.now, &board.rules)])),
        )
    }

    /// Adds the kick or the punch toward `dir` from a stop, at once and just before the blast.
    ///
    /// A frame or two decide whether the bomb meets a flame, so it is timed with care.
    fn add_tricks(
        &self,
        position: &Position,
        routes: &Routes,
        (stop, dir): (usize, Dir),
        moves: &mut Vec<Move>,
    ) -> Option<()> {
        let View { board, bombers, .. } = self.situation.view;
        let (Stop { cell, arrives, parent, .. }, who) = (routes.stops[stop], &position.who);
        let bomb = self.resting_on(position, cell.step(dir), arrives)?;
        let attempt = Attempt { bomber: who, bomb, dir, board, bombers };
        let tricks = MECHANICS.iter().filter_map(|mechanic| mechanic.imagine_trick(&attempt));
        // Walking up to the bomb would set off a trick that needs no button first.
        let sent = tricks.min_by_key(|trick| trick.needs_button)?;
        let press = Press::Trick(Trick { dir, needs_button: sent.needs_button, is_gift: false });
        let (walker, is_touching, turning) = match stop {
            0 => (
                who.walker,
                who.walker.stepped_off == Some(bomb.cell),
                self.outlook(position).held_up[dir as usize],
            ),
            _ => (
                on_the_way(&routes.stops[stop], arrives, who.speed),
                routes.stops[parent].cell == bomb.cell,
                1,
            ),
        };
        let (lean, gone) = walker.pos.lean().unwrap_or((dir.opposite(), 0));
        let (to_centre, centred) = ((gone / who.speed) as u32, Walker::at(cell));
        let (frames, waits, walker) = match (sent.needs_button, is_touching) {
            (true, _) if walker.facing == dir => (0, false, walker),
            (true, _) => (turning + 1, false, walker),
            (false, true) => (turning, false, walker),
            // Unless it goes back to the centre first, it walks onto a bomb that it overlaps.
            (false, false) if lean == dir => (to_centre + 1, true, centred),
            (false, false) => (turning + to_centre, false, centred),
        };
        let step =
            |at, waits, walker| Move { stop, at, waits, press, bombs: vec![sent.bomb], walker };
        moves.push(step(arrives + frames, waits, walker));
        let waited = arrives + to_centre + SHORTEST_WAIT..LONGEST_WAIT;
        let late =
            LATE_TRICKS.map(|before| position.danger.bomb_until(bomb.cell).saturating_sub(before));
        moves.extend(
            late.into_iter().filter(|at| waited.contains(at)).map(|at| step(at, true, centred)),
        );
        Some(())
    }

    /// What comes of a move. `None` once the steps are used up.
    pub fn play(&self, position: &Position, step: &Move) -> Option<Position> {
        self.steps.take()?;
        let frame = self.situation.now() + step.at;
        let mut later = position.later.clone();
        later.extend(step.bombs.iter().map(|&bomb| (frame, bomb)));
        let danger = self.situation.what_if_later(self.bombs, &later);
        let who = BomberView { walker: step.walker, ..position.who };
        Some(Position { who, at: step.at, ready: step.at + PRESS_GAP, later, danger })
    }

    /// The same bomb, laid as late as its layer dares, if another blast is going to set it off.
    /// That leaves the least time to whoever it surprises. `after` is what came of laying it at once.
    pub fn delayed(&self, routes: &Routes, eager: &Move, after: &Position) -> Option<Move> {
        let stop = &routes.stops[eager.stop];
        if !matches!(eager.press, Press::Lay) || stop.window.closes > eager.at + LONGEST_WAIT {
            return None;
        }
        let centred = BomberView { walker: Walker::at(stop.cell), ..after.who };
        let outlook = Outlook { who: &centred, ..self.outlook(after) };
        let Fate::Escapes { slack } = Fate::of(&outlook, self.steps)? else { return None };
        let wait = slack
            .checked_sub(SPARE_FRAMES + 1)
            .filter(|wait| (SHORTEST_WAIT..LONGEST_WAIT).contains(wait))?;
        let bombs = eager.bombs.iter().map(|&bomb| put_off(bomb, bomb.laid, wait)).collect();
        Some(Move { at: eager.at + wait, waits: true, bombs, walker: centred.walker, ..*eager })
    }

    /// Whether the mover lives through `step`, which leads from `before` to `after`. It must also
    /// live if a kick or a punch comes to nothing, as somebody may get in the bomb's way.
    pub fn is_safe(&self, before: &Position, step: &Move, after: &Position) -> Option<bool> {
        let mut outlook = self.outlook(after);
        outlook.sets_off += SPARE_FRAMES;
        let lives = |outlook: Outlook| {
            Some(matches!(Fate::of(&outlook, self.steps)?, Fate::Escapes { .. }))
        };
        let Press::Trick(trick) = step.press else { return lives(outlook) };
        // The trick itself may have taken a reversal, and the next must wait.
        let back = &mut outlook.held_up[trick.dir.opposite() as usize];
        *back = QUICK_REVERSAL.max(*back);
        outlook.sets_off += TRICK_FRAMES;
        Some(lives(outlook)? && lives(Outlook { danger: &before.danger, ..outlook })?)
    }

    /// The bomb that is lying still on `cell` on frame `at`.
    fn resting_on(&self, position: &Position, cell: Cell, at: u32) -> Option<Bomb> {
        if position.danger.bomb_until(cell) <= at + 1 {
            return None;
        }
        let newest_first = || position.later.iter().rev().map(|(_, bomb)| bomb).chain(self.bombs);
        let id = newest_first().find(|bomb| bomb.cell == cell)?.id;
        newest_first().find(|bomb| bomb.id == id).copied().filter(|it| it.motion == Motion::Resting)
    }

    /// How many bombs the mover can lay on frame `at`.
    fn spare_bombs(&self, position: &Position, at: u32) -> u8 {
        let (who, now) = (&position.who, self.situation.now());
        let is_back = |bomb: &&Bomb| {
            bomb.owner == Some(who.seat) && bomb.due.is_some_and(|due| due < now + at)
        };
        let is_new = |(frame, bomb): &&(u32, Bomb)| bomb.laid == *frame && bomb.id > u32::MAX / 2;
        let in_hand = usize::from(who.spare_bombs) + self.bombs.iter().filter(is_back).count();
        in_hand.saturating_sub(position.later.iter().filter(is_new).count()) as u8
    }
}

/// A bomb that was imagined as laid or sent on frame `now`, were that done `frames` later.
fn put_off(mut bomb: Bomb, now: u32, frames: u32) -> Bomb {
    if let Motion::Flying { since, lands, .. } = &mut bomb.motion {
        (*since, *lands) = (*since + frames, *lands + frames);
    } else if bomb.laid == now && bomb.motion == Motion::Resting {
        bomb.laid += frames;
        bomb.due = bomb.due.map(|due| due.saturating_add(frames));
        bomb.armed_at += if bomb.armed_at > 0 { frames } else { 0 };
    }
    bomb
}
