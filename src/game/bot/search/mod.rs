//! Searching ahead against opponents.
//!
//! A move is a walk and then a press (`moves.rs`). What comes of it is played out by the danger map,
//! which moves and explodes bombs with the rules' own code. The other side has its `replies.rs`:
//! the ways that it may run once it has noticed. `attack.rs` looks for a few moves in a row that leave
//! an opponent none, and `threats.rs` for an opponent's move that would leave the bot none.
//!
//! It all starts from what the bot believes, so it knows no hidden item and no random stream.

pub(crate) mod attack;
pub(crate) mod moves;
mod replies;
pub(crate) mod steps;
pub(crate) mod threats;
