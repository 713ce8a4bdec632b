//! The rules of one turn.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Dir, Grid, Ray, RayTile, cast_blast};

const START_BOMBS: u8 = 1;
const START_RADIUS: u8 = 2;

/// What a player does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// One cell, unless a wall or a bomb is there.
    Move(Dir),
    /// Lay a bomb, if the player has one and none is on the cell.
    Bomb,
    /// Nothing.
    Pass,
}

impl Action {
    /// Every action.
    pub const ALL: &[Self] = &[
        Self::Pass,
        Self::Move(Dir::Up),
        Self::Move(Dir::Left),
        Self::Move(Dir::Down),
        Self::Move(Dir::Right),
        Self::Bomb,
    ];
}

/// What a destroyed wall may leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PowerUp {
    /// One more bomb.
    Bomb,
    /// One more cell of radius.
    Fire,
}

/// What is on a cell, bombs and players aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Square {
    /// Open ground.
    Floor,
    /// A wall that stays.
    Hard,
    /// A wall that a blast destroys, and what it hides.
    Soft(Option<PowerUp>),
    /// A power-up in the open.
    PowerUp(PowerUp),
}

/// One seat's player. Seats count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// Where it stands, or where it fell.
    pub cell: Cell,
    /// Whether it is still in the game.
    pub alive: bool,
    /// The bombs that it can lay now.
    pub bombs: u8,
    /// How far its next bomb will reach.
    pub radius: u8,
}

/// A bomb on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bomb {
    /// Where it lies.
    pub cell: Cell,
    /// The seat that laid it.
    pub owner: usize,
    /// At 1, it explodes at the end of the coming turn.
    pub timer: u8,
    /// How far it reaches.
    pub radius: u8,
}

/// A cell that one bomb's blast covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flame {
    /// The cell, and its place in the cross.
    pub tile: RayTile,
    /// The seat whose bomb it was.
    pub owner: usize,
}

/// A game between two turns. It is cheap to clone, for searching ahead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Shared between clones until a wall falls or a power-up is taken.
    squares: Arc<Grid<Square>>,
    players: Vec<Player>,
    fuse: u8,
    #[serde(default)]
    bombs: Vec<Bomb>,
    #[serde(default)]
    flames: Vec<Flame>,
    #[serde(default)]
    tick: u32,
}

impl Board {
    pub(super) fn with_starts(squares: Grid<Square>, starts: &[Cell], fuse: u8) -> Self {
        let player = |&cell| Player { cell, alive: true, bombs: START_BOMBS, radius: START_RADIUS };
        let (players, squares) = (starts.iter().map(player).collect(), Arc::new(squares));
        Self { squares, players, fuse, bombs: Vec::new(), flames: Vec::new(), tick: 0 }
    }

    /// How many turns have been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The timer of a new bomb.
    pub fn fuse(&self) -> u8 {
        self.fuse
    }

    /// The walls and power-ups.
    pub fn squares(&self) -> &Grid<Square> {
        &self.squares
    }

    /// Every seat's player, the fallen too.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The bombs, oldest first.
    pub fn bombs(&self) -> &[Bomb] {
        &self.bombs
    }

    /// What the last turn's blasts covered.
    pub fn flames(&self) -> &[Flame] {
        &self.flames
    }

    /// The seats that are still in the game.
    pub fn survivors(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&seat| self.players[seat].alive)
    }

    /// Whether a move may end on `cell`.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        matches!(self.squares.get(cell), Some(Square::Floor | Square::PowerUp(_)))
            && !self.has_bomb(cell)
    }

    /// Whether `action` would do anything for `seat`. One that would not is a pass.
    pub fn allows(&self, seat: usize, action: Action) -> bool {
        self.players.get(seat).is_some_and(|player| {
            player.alive
                && match action {
                    Action::Move(dir) => self.is_open(player.cell.step(dir)),
                    Action::Bomb => player.bombs > 0 && !self.has_bomb(player.cell),
                    Action::Pass => true,
                }
        })
    }

    /// Plays a turn. `actions` are by seat; seats beyond its end pass.
    pub fn step(&mut self, actions: &[Action]) {
        self.bombs.iter_mut().for_each(|bomb| bomb.timer -= 1);
        self.act(actions);
        self.explode();
        self.collect();
        self.tick += 1;
    }

    /// Calls `cover` for each cell that a blast from `centre` would reach now.
    #[inline]
    pub(super) fn cast(&self, centre: Cell, radius: u8, cover: impl FnMut(RayTile)) {
        let meet = |cell| match self.squares.get(cell) {
            None | Some(Square::Hard) => Ray::Block,
            Some(Square::Soft(_)) => Ray::Absorb,
            Some(_) => Ray::Pass,
        };
        cast_blast(centre, radius, meet, cover);
    }

    pub(crate) fn burns(&self, cell: Cell) -> bool {
        self.flames.iter().any(|flame| flame.tile.cell == cell)
    }

    pub(super) fn eliminate(&mut self, seat: usize) {
        self.players[seat].alive = false;
    }

    /// The board without what its walls hide: all that a player may know.
    pub(super) fn as_shown(&self) -> Self {
        let bare = |&square: &Square| match square {
            Square::Soft(_) => Square::Soft(None),
            square => square,
        };
        Self { squares: Arc::new(self.squares.map(bare)), ..self.clone() }
    }

    /// False for a board from a file that no game could have started on.
    pub(super) fn is_sound(&self) -> bool {
        self.squares.is_whole()
            && self.fuse > 0
            && (self.tick == 0 && self.bombs.is_empty() && self.flames.is_empty())
            && super::Layout::SEATS.contains(&self.players.len())
            && self.players.iter().all(|player| self.is_open(player.cell))
    }

    fn has_bomb(&self, cell: Cell) -> bool {
        self.bombs.iter().any(|bomb| bomb.cell == cell)
    }

    fn act(&mut self, actions: &[Action]) {
        // All are judged before any is applied, so that no seat's bomb gets in another's way.
        let seats = 0..actions.len().min(self.players.len());
        let allowed = seats
            .clone()
            .fold(0u8, |bits, seat| bits | u8::from(self.allows(seat, actions[seat])) << seat);
        for seat in seats.filter(|seat| allowed >> seat & 1 == 1) {
            let player = &mut self.players[seat];
            match actions[seat] {
                Action::Move(dir) => player.cell = player.cell.step(dir),
                Action::Bomb => {
                    player.bombs -= 1;
                    let Player { cell, radius, .. } = *player;
                    self.bombs.push(Bomb { cell, owner: seat, timer: self.fuse, radius });
                }
                Action::Pass => {}
            }
        }
    }

    fn explode(&mut self) {
        let mut flames = std::mem::take(&mut self.flames);
        flames.clear();
        while let Some(index) = self.bombs.iter().position(|bomb| bomb.timer == 0) {
            let Bomb { cell, owner, radius, .. } = self.bombs.remove(index);
            self.players[owner].bombs = self.players[owner].bombs.saturating_add(1);
            let first = flames.len();
            self.cast(cell, radius, |tile| flames.push(Flame { tile, owner }));
            for bomb in &mut self.bombs {
                if flames[first..].iter().any(|flame| flame.tile.cell == bomb.cell) {
                    bomb.timer = 0;
                }
            }
        }
        // Only now do walls fall, so that every blast saw them standing.
        for cell in flames.iter().map(|flame| flame.tile.cell) {
            if let Square::Soft(hidden) = self.squares[cell] {
                Arc::make_mut(&mut self.squares)[cell] =
                    hidden.map_or(Square::Floor, Square::PowerUp);
            }
            self.players.iter_mut().for_each(|player| player.alive &= player.cell != cell);
        }
        self.flames = flames;
    }

    fn collect(&mut self) {
        for seat in 0..self.players.len() {
            let Player { cell, alive, .. } = self.players[seat];
            let (true, Square::PowerUp(kind)) = (alive, self.squares[cell]) else { continue };
            Arc::make_mut(&mut self.squares)[cell] = Square::Floor;
            for player in self.players.iter_mut().filter(|p| p.alive && p.cell == cell) {
                let power = match kind {
                    PowerUp::Bomb => &mut player.bombs,
                    PowerUp::Fire => &mut player.radius,
                };
                *power = power.saturating_add(1);
            }
        }
    }
}
