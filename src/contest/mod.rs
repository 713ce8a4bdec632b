//! The bot arena: a turn-based game between programs. `docs/arena.md` has its rules and protocol.
//!
//! ```
//! use blastgrid::contest::{Action, Board, Layout};
//!
//! let mut board = Board::new(&Layout::classic(15).unwrap(), 2, 1).unwrap();
//! board.step(&[Action::Bomb, Action::Pass]);
//! (0..3).for_each(|_| board.step(&[Action::Pass; 2]));
//! assert_eq!(board.survivors().collect::<Vec<_>>(), [1]);
//! ```

mod board;
#[cfg(feature = "gui")]
mod broadcast;
mod builtin;
mod layout;
pub(crate) mod protocol;
mod record;
pub(crate) mod runner;
pub(crate) mod standings;
mod verdict;

pub use self::{
    board::{Action, Board, Bomb, Flame, Player, PowerUp, Square},
    layout::{Layout, LayoutError},
};
#[cfg(feature = "gui")]
pub(crate) use self::{broadcast::Broadcast, verdict::Fall};
pub(crate) use self::{
    record::{Answer, Record, Reply},
    verdict::Verdict,
};
