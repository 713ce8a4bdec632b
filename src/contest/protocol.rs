//! The line that a bot reads, and the line that it answers with.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Action, Board, PowerUp, Square};
use crate::grid::Dir;

/// What the protocol calls a seat.
pub(crate) fn name(seat: usize) -> &'static str {
    ["player1", "player2", "player3", "player4"][seat]
}

#[derive(Serialize)]
struct State {
    tick: u32,
    you: &'static str,
    players: IndexMap<&'static str, PlayerState>,
    bombs: Vec<BombState>,
    grid: Vec<Vec<char>>,
}

#[derive(Serialize)]
struct PlayerState {
    x: i32,
    y: i32,
    alive: bool,
    bombs_available: u8,
    blast_radius: u8,
}

#[derive(Serialize)]
struct BombState {
    x: i32,
    y: i32,
    owner: &'static str,
    ticks_until_explosion: u8,
    blast_radius: u8,
}

/// The line of JSON that `seat` is sent.
pub(crate) fn state(board: &Board, seat: usize) -> String {
    let players = board.players().iter().enumerate().map(|(seat, player)| {
        let state = PlayerState {
            x: player.cell.x,
            y: player.cell.y,
            alive: player.alive,
            bombs_available: player.bombs,
            blast_radius: player.radius,
        };
        (name(seat), state)
    });
    let bombs = board.bombs().iter().map(|bomb| BombState {
        x: bomb.cell.x,
        y: bomb.cell.y,
        owner: name(bomb.owner),
        ticks_until_explosion: bomb.timer,
        blast_radius: bomb.radius,
    });
    let rows = board.squares().map(|&square| symbol(square)).rows();
    let state = State {
        tick: board.tick(),
        you: name(seat),
        players: players.collect(),
        bombs: bombs.collect(),
        grid: rows.iter().map(|row| row.chars().collect()).collect(),
    };
    serde_json::to_string(&state).expect("a state is plain data")
}

pub(crate) fn symbol(square: Square) -> char {
    match square {
        Square::Floor => '.',
        Square::Hard => '#',
        Square::Soft(_) => '+',
        Square::PowerUp(PowerUp::Bomb) => 'B',
        Square::PowerUp(PowerUp::Fire) => 'F',
    }
}

/// The action that a bot's line names.
pub(super) fn parse(line: &str) -> Option<Action> {
    let words = || line.split_whitespace().map(str::to_ascii_lowercase);
    Action::ALL.iter().copied().find(|action| words().eq(action.to_string().split(' ')))
}

/// As the protocol writes it.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Move(Dir::Up) => "move up",
            Self::Move(Dir::Left) => "move left",
            Self::Move(Dir::Down) => "move down",
            Self::Move(Dir::Right) => "move right",
            Self::Bomb => "bomb",
            Self::Pass => "pass",
        })
    }
}
