//! Looking ahead over both players' actions: for traps to avoid, and for traps to set.

use super::{after, choices, escape::has_way_out};
use crate::contest::{Action, Board};

/// Turns looked ahead after this one, before the bombs are played out. Fearing traps that are
/// further off only draws more games.
const DEPTH: u32 = 1;
/// A rival further off than this is not searched against.
const NEAR: u32 = 9;

/// The safest of `actions`; of those, the likeliest to force a win; and of those, the first.
///
/// Only rivals that are awake are searched against. In a corridor, fear of what a sleeper might do,
/// and traps for moves that it never makes, would last the whole game.
pub(super) fn best(
    board: &Board,
    me: usize,
    actions: &[Action],
    is_awake: impl Fn(usize) -> bool,
) -> Option<Action> {
    let gap = |&seat: &usize| board.players()[seat].cell.distance(board.players()[me].cell);
    let mut rivals: Vec<usize> =
        board.survivors().filter(|&seat| seat != me && is_awake(seat)).collect();
    rivals.sort_by_key(gap);
    let near = rivals.iter().take_while(|seat| gap(seat) <= NEAR);
    let duels: Vec<Duel> = near.map(|&rival| Duel { me, rival }).collect();
    let merit = |&action: &Action| {
        let safety = duels.iter().map(|duel| duel.safety(board, action)).min();
        let odds = duels.first().map(|duel| duel.odds_of_a_trap(board, action));
        (super::escape::survives_alone(board, me, action), safety, odds)
    };
    actions.iter().copied().rev().max_by_key(merit)
}

/// Two seats, with any others taken to stand still.
struct Duel {
    me: usize,
    rival: usize,
}

impl Duel {
    /// The boards that `action` may lead to, a rival's bomb first, as that refutes the most.
    fn outcomes<'a>(
        &'a self,
        board: &'a Board,
        action: Action,
    ) -> impl Iterator<Item = Board> + 'a {
        let possible =
            move |reply: &Action| *reply == Action::Pass || board.allows(self.rival, *reply);
        let replies = Action::ALL.iter().copied().rev().filter(possible);
        replies.map(move |reply| after(board, &[(self.me, action), (self.rival, reply)]))
    }

    /// For how many turns no play of the rival's can trap us; then, how few of its replies can.
    fn safety(&self, board: &Board, action: Action) -> (u32, i32) {
        let traps =
            |depth| self.outcomes(board, action).filter(|next| !self.holds(next, depth)).count();
        let mut depths = (0..=DEPTH).map(|depth| (depth, -(traps(depth) as i32)));
        depths.find(|&(_, traps)| traps < 0).unwrap_or((DEPTH + 1, 0))
    }

    /// Whether we keep a way out, whatever the rival does in the next `depth` turns.
    fn holds(&self, board: &Board, depth: u32) -> bool {
        let safe = |action| self.outcomes(board, action).all(|next| self.holds(&next, depth - 1));
        has_way_out(board, self.me) && (depth == 0 || choices(board, self.me).any(safe))
    }

    /// The percentage of the rival's sane replies to `action` after which we can force a win.
    fn odds_of_a_trap(&self, board: &Board, action: Action) -> usize {
        let sane = |&reply: &Action| super::escape::survives_alone(board, self.rival, reply);
        let replies: Vec<Action> = choices(board, self.rival).filter(sane).collect();
        let win = |&reply: &Action| {
            let next = after(board, &[(self.me, action), (self.rival, reply)]);
            // A sooner win counts for a little more, or it might be put off for ever.
            (0..=DEPTH)
                .find(|&depth| self.wins(&next, depth))
                .map_or(0, |depth| 100 - depth as usize)
        };
        replies.iter().map(win).sum::<usize>() / replies.len().max(1)
    }

    /// Whether the rival is left with no way out within `depth` turns, and we are not.
    fn wins(&self, board: &Board, depth: u32) -> bool {
        if !has_way_out(board, self.rival) {
            return self.holds(board, 1);
        }
        let forces = |action| self.outcomes(board, action).all(|next| self.wins(&next, depth - 1));
        depth > 0 && choices(board, self.me).any(forces)
    }
}
