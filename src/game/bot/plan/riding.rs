//! Riding a revenge cart: choose a tile by an opponent, drive level with it, aim and lob.

use crate::{
    game::bot::{
        memory::{Memory, Reason, Step},
        presses::room::ROOMY,
        sight::view::View,
        situation::Situation,
    },
    grid::{Cell, Dir, Grid, Tile, cast_blast},
    sim::{
        BomberView, Cart, Intent, Pos, TILE,
        config::{GoalSpec, Skill},
        field::{NewBomb, blast::meets},
        floor::Mover,
        mechanics::revenge::{FRAMES_A_TILE, SHORTEST_LOB, far_corner},
    },
};

/// How many of the nearest opponents, and how many lobs' chances of a trap, one plan looks at.
const OPPONENTS: usize = 3;
const TRIES: usize = 3;

/// A bomb comes down no nearer than this to a team-mate, whom it could shut in.
const BERTH: u32 = 3;

/// How much better a new lob must be than the one that it is on its way to.
const COMMITMENT: f32 = 1.4;

#[derive(Clone, Copy)]
struct Lob<'a> {
    /// The tile of the border that it is made from.
    from: Cell,
    to: Cell,
    at: &'a BomberView,
    score: f32,
}

struct Rider<'a> {
    view: &'a View<'a>,
    me: &'a BomberView,
    cart: Cart,
    figures: GoalSpec,
}

/// The intent of a dead bot, which is none unless it has a cart.
pub(crate) fn ride(view: &View, me: &BomberView, skill: &Skill, memory: &mut Memory) -> Intent {
    let Some(standing) = &view.standing else { return Intent::default() };
    let Some(cart) = standing.cart(me.seat) else {
        memory.forget_plan();
        return Intent::default();
    };
    let rider = Rider { view, me, cart, figures: standing.figures };
    if view.board.now >= memory.next_plan {
        let view = &memory.eyes.belief(view, me.seat);
        Rider { view, me, cart, figures: standing.figures }.plan(skill, memory);
    }
    rider.follow(memory)
}

impl<'a> Rider<'a> {
    /// Makes the landing its target, and the tile to lob from its path.
    fn plan(&self, skill: &Skill, memory: &mut Memory) {
        let now = self.view.board.now;
        memory.pause_until_next_plan(now, skill);
        let mut lobs = if memory.keeps_the_peace(now, skill) { Vec::new() } else { self.lobs() };
        for lob in lobs.iter_mut().filter(|lob| memory.target == Some(lob.to)) {
            lob.score *= COMMITMENT;
        }
        lobs.sort_by(|one, other| other.score.total_cmp(&one.score));
        lobs.truncate(TRIES);
        if skill.trap && self.cart.bomb.is_none() && !lobs.is_empty() {
            let situation = Situation::new(self.view, self.me, skill, memory);
            for lob in &mut lobs {
                let danger = situation.what_if(&situation.bombs_with(self.bomb(lob.to)));
                lob.score /= (1 + situation.refuges_of(lob.at, &danger, ROOMY)) as f32;
            }
            lobs.sort_by(|one, other| other.score.total_cmp(&one.score));
        }
        memory.forget_plan();
        if let Some(lob) = lobs.first() {
            (memory.target, memory.reason) = (Some(lob.to), Reason::Hunt);
            memory.path.push_back(Step { cell: lob.from, not_before: now, leap: None });
        }
    }

    /// Every lob that would put one of the nearest opponents in a blast.
    fn lobs(&self) -> Vec<Lob<'a>> {
        let board = &self.view.board;
        let living = self.view.bombers.iter().filter(|other| other.alive());
        let mut opponents: Vec<_> = living.filter(|other| other.team != self.me.team).collect();
        opponents.sort_by_key(|opponent| opponent.cell().distance(self.cart.pos.cell()));
        let is_open = |cell| board.tiles.tile(cell) == Tile::Floor && board.bomb_at(cell).is_none();
        let mut lobs = Vec::new();
        for (nth, &at) in opponents.iter().enumerate() {
            if nth >= OPPONENTS && !lobs.is_empty() {
                break;
            }
            let ways_out = at.cell().neighbours().into_iter().filter(|&side| is_open(side)).count();
            // Blasts are symmetric: a bomb reaches the opponent from the tiles that theirs would.
            for to in self.blast(at.cell()) {
                let is_taken = board.items.iter().any(|item| item.cell == to);
                let can_land = is_open(to) && !is_taken && board.floors.admits(to, Mover::Bomb);
                if to == at.cell() || !can_land || self.troubles_a_friend(to) {
                    continue;
                }
                let is_ahead = at.walker.moving && at.cell().dir_to(to) == Some(at.walker.facing);
                let worth = if is_ahead { 1.5 } else { 1.0 }
                    / ((1 + ways_out) as f32 * (1 + to.distance(at.cell())) as f32);
                for from in border_tiles(to, &board.tiles) {
                    let score = self.frames_to_lob(from, to).map(|f| worth / (f as f32 + 40.0));
                    lobs.extend(score.map(|score| Lob { from, to, at, score }));
                }
            }
        }
        lobs
    }

    /// `None` if the lob is out of range, or the aim will have passed it by then.
    fn frames_to_lob(&self, from: Cell, to: Cell) -> Option<u32> {
        let tiles = u8::try_from(from.distance(to)).ok()?;
        let (drive, reach) = (self.drive_to(from).1, self.figures.cart_reach);
        let is_too_late =
            self.cart.aim.is_some() && tiles < reach && { drive >= self.frames_to_aim(tiles + 1) };
        let lands = Cart::at(Pos::centre(from)).landing(tiles, &self.view.board.tiles) == to;
        ((SHORTEST_LOB..=reach).contains(&tiles) && lands && !is_too_late)
            .then(|| drive.max(self.frames_to_aim(tiles)))
    }

    /// The frames for which Bomb must still be held to aim this far.
    fn frames_to_aim(&self, tiles: u8) -> u32 {
        let needed = u32::from(tiles.saturating_sub(SHORTEST_LOB)) * FRAMES_A_TILE + 1;
        needed.saturating_sub(self.cart.held_for())
    }

    fn follow(&self, memory: &mut Memory) -> Intent {
        let is_aiming = self.cart.aim.is_some();
        // An aim cannot be taken back, so with nothing to lob at it holds on.
        let wait = Intent { bomb_held: is_aiming, ..Intent::default() };
        let Some((to, step)) = memory.target.zip(memory.path.front()) else { return wait };
        let (dir, drive) = self.drive_to(step.cell);
        if self.cart.bomb.is_some() {
            return Intent::walk(dir);
        }
        let aiming = self.frames_to_aim(step.cell.distance(to) as u8);
        if dir.is_some() || aiming > 0 {
            return Intent { dir, bomb_held: is_aiming || drive < aiming, ..Intent::default() };
        }
        let landing = self.cart.aim.map(|tiles| self.cart.landing(tiles, &self.view.board.tiles));
        memory.forget_plan();
        if landing == Some(to) && !self.troubles_a_friend(to) { Intent::default() } else { wait }
    }

    /// The way to hold for the shorter drive to `from`, unless it is there, and the frames it takes.
    fn drive_to(&self, from: Cell) -> (Option<Dir>, u32) {
        let (map, speed) = (&self.view.board.tiles, self.figures.cart_speed);
        if self.cart.muzzle(map).0 == from {
            return (None, 0);
        }
        let (pos, far) = (self.cart.pos, far_corner(map));
        let lap = (2 * (far.x + far.y)).max(1);
        // How far round the border it is, clockwise from the top left.
        let round = |Pos { x, y }| if y == 0 || x == far.x { x + y } else { lap - x - y };
        let clockwise = (round(Pos::centre(from)) - round(pos)).rem_euclid(lap);
        let (left, right, top, bottom) = (pos.x == 0, pos.x == far.x, pos.y == 0, pos.y == far.y);
        let dir = match 2 * clockwise <= lap {
            true if top && !right => Dir::Right,
            true if right && !bottom => Dir::Down,
            true if bottom && !left => Dir::Left,
            true => Dir::Up,
            false if left && !bottom => Dir::Down,
            false if bottom && !right => Dir::Right,
            false if right && !top => Dir::Up,
            false => Dir::Left,
        };
        let units = (clockwise.min(lap - clockwise) - TILE / 2).max(0);
        (Some(dir), (units / speed) as u32 + 1)
    }

    fn bomb(&self, cell: Cell) -> NewBomb {
        NewBomb { owner: Some(self.me.seat), ..NewBomb::new(cell, self.figures.cart_range) }
    }

    fn blast(&self, centre: Cell) -> Vec<Cell> {
        let meet = |cell| meets(self.view.board.tiles.tile(cell), false, false);
        let mut cells = Vec::new();
        cast_blast(centre, self.figures.cart_range, meet, |tile| cells.push(tile.cell));
        cells
    }

    fn troubles_a_friend(&self, to: Cell) -> bool {
        let team = self.me.team;
        let mut friends = self.view.bombers.iter().filter(|b| b.alive() && b.team == team);
        friends.any(|friend| {
            friend.cell().distance(to) < BERTH || self.blast(to).contains(&friend.cell())
        })
    }
}

/// The four tiles of the border that are level with `cell`.
fn border_tiles(cell: Cell, map: &Grid<Tile>) -> [Cell; 4] {
    let (right, bottom) = (map.width() - 1, map.height() - 1);
    [
        Cell { y: 0, ..cell },
        Cell { y: bottom, ..cell },
        Cell { x: 0, ..cell },
        Cell { x: right, ..cell },
    ]
}
