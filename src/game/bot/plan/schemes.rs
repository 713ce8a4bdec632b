//! Carrying out the attack that a search has found.

use crate::{
    game::bot::{
        memory::{Memory, Reason, hands::PRESS_GAP},
        presses::{
            bombing::{can_lay, does_damage},
            caution::survives_replies,
            room::spares_allies,
        },
        search::{
            attack::{self, Order},
            moves::Press,
            threats::{self, Threats},
        },
        situation::Situation,
    },
    grid::Dir,
};

/// An attack must be this many times as likely to kill as to get the bot killed. It is under 1
/// because the risk is that of the opponent's very best reply, which few find.
const PRUDENCE: f32 = 0.8;

/// What a plan does of an attack at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Opening {
    pub bomb: bool,
    /// The way to face for that press.
    pub dir: Option<Dir>,
    /// Whether the attack says where to go next.
    pub has_a_path: bool,
}

/// Searches for an attack, and begins it or goes on with it. `None` if there is none worth making.
pub(crate) fn pursue(situation: &mut Situation, memory: &mut Memory) -> Option<Opening> {
    let begun = memory.scheme.take();
    let ready = memory.hands.until_bomb(situation.now());
    let scheme = attack::best(situation, begun, ready)?;
    let mut orders = scheme.orders.into_iter();
    let first = orders.next()?;
    let dir = match first.press {
        Press::Lay if first.at == 0 => None,
        Press::Again(dir) if first.at == 0 && situation.held_up[dir as usize] == 0 => Some(dir),
        _ => {
            let threats = Threats::new(situation, (&situation.bombs, &situation.danger));
            if threats.risk_along(&first.way) * PRUDENCE > scheme.worth {
                return None;
            }
            // A kick or a punch is made only on the frame for which it was tried.
            if let Press::Trick(trick) = first.press {
                let is_due = first.way.len() == 1 && !first.waits && first.at <= 1;
                memory.trick = is_due.then_some(trick);
            }
            set_out(situation, first, memory);
            return Some(Opening { has_a_path: true, ..Opening::default() });
        }
    };
    let mut bombs = situation.bombs.clone();
    bombs.retain(|bomb| first.bombs.iter().all(|changed| changed.id != bomb.id));
    bombs.extend(first.bombs);
    let danger = situation.what_if(&bombs);
    let is_allowed =
        dir.is_some() || (can_lay(situation) && !does_damage(situation, &situation.cross()));
    if !is_allowed
        || !spares_allies(situation, &danger)
        || !survives_replies(situation, &bombs, true)
        || threats::risk_of_a_bomb(situation, &bombs, &danger) * PRUDENCE > scheme.worth
    {
        return None;
    }
    situation.adopt(bombs, danger);
    let has_a_path = orders.next().map(|next| set_out(situation, next, memory)).is_some();
    Some(Opening { bomb: true, dir, has_a_path })
}

/// Heads for the tile of a press, and plans again when that is due.
fn set_out(situation: &Situation, order: Order, memory: &mut Memory) {
    let now = situation.now();
    memory.follow(order.path, now);
    memory.scheme = order.way.last().map(|stop| stop.cell);
    (memory.target, memory.reason, memory.is_hurried) = (memory.scheme, Reason::Hunt, true);
    let early = u32::from(matches!(order.press, Press::Trick(_)));
    let due = if memory.trick.is_some() { PRESS_GAP } else { order.at.saturating_sub(early) };
    memory.next_plan = memory.next_plan.min(now + due.max(1));
    if matches!(order.press, Press::Again(_)) {
        memory.lingers_until = now + order.at;
    }
}
