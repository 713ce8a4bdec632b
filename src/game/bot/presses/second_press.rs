//! Pressing Bomb again on the bomb underfoot, to throw it or to lay a line.

use super::room::{hurts, spares_allies};
use crate::{
    game::bot::{
        routes::{Routes, Until},
        situation::Situation,
        worth::openings::is_exposed,
    },
    grid::{Cell, Dir},
    sim::{
        DangerMap,
        field::Bomb,
        mechanics::{Attempt, MECHANICS},
    },
};

/// Presses if that hurts an opponent, catches a monster or saves the bot. Returns the way to face.
pub(crate) fn press(situation: &mut Situation) -> Option<Dir> {
    let refuges = |danger: &DangerMap, enough| {
        Routes::search(&situation.outlook(danger, None), Until::Refuges(enough)).refuges()
    };
    let (dir, bombs, danger) = options(situation, &situation.bombs).find_map(|(dir, bombs)| {
        if situation.held_up[dir as usize] > 0 {
            return None;
        }
        let danger = situation.what_if(&bombs);
        let needed = if refuges(&situation.danger, 1) == 0 {
            1
        } else if does_good(situation, &situation.danger, &danger) {
            situation.skill.refuges
        } else {
            return None;
        };
        (refuges(&danger, needed) >= needed && spares_allies(situation, &danger))
            .then_some((dir, bombs, danger))
    })?;
    situation.adopt(bombs, danger);
    Some(dir)
}

/// Whether there would be a second press to make, with `bombs` on the field.
pub(crate) fn is_possible(situation: &Situation, bombs: &[Bomb]) -> bool {
    options(situation, bombs).next().is_some()
}

/// Whether it would do any good. `before` is the forecast of `bombs`.
pub(crate) fn would_help(situation: &Situation, bombs: &[Bomb], before: &DangerMap) -> bool {
    options(situation, bombs)
        .any(|(_, bombs)| does_good(situation, before, &situation.what_if(&bombs)))
}

/// Each way to press, with all the bombs as they would then be.
fn options<'a>(
    situation: &'a Situation,
    bombs: &'a [Bomb],
) -> impl Iterator<Item = (Dir, Vec<Bomb>)> {
    let (view, bomber) = (situation.view, situation.me);
    let underfoot = bombs.iter().position(|b| b.cell == bomber.cell() && !b.is_airborne());
    Dir::ALL.into_iter().filter_map(move |dir| {
        let index = underfoot?;
        let attempt =
            Attempt { bomber, bomb: bombs[index], dir, board: &view.board, bombers: &view.bombers };
        let changed =
            MECHANICS.iter().find_map(|mechanic| mechanic.imagine_second_press(&attempt))?;
        Some((dir, [&bombs[..index], &changed, &bombs[index + 1..]].concat()))
    })
}

fn does_good(situation: &Situation, before: &DangerMap, after: &DangerMap) -> bool {
    let view = situation.view;
    let newly_burnt = |cell: Cell| before.is_clear(cell) && !after.is_clear(cell);
    let spoils = view.spare_items && view.board.items.iter().any(|item| newly_burnt(item.cell));
    let is_near = |cell: Cell| cell.distance(situation.me.cell()) <= 12;
    let mut opponents = situation.opponents().filter(|opponent| is_near(opponent.cell()));
    !spoils
        && (opponents.any(|opponent| hurts(situation, opponent, before, after, true))
            || view.hunted().any(|monster| is_exposed(monster, newly_burnt)))
}
