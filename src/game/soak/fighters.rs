//! Monsters with random hit points, sizes, moves and phases.

use crate::{
    grid::Stream,
    sim::config::{Attack, Config, MonsterKind, MonsterPhase, Move, Routine, Weakness},
};

/// Each may summon or split into the one before it, so that no split goes round in a circle.
const KINDS: [&str; 4] = ["ballom", "first", "second", "third"];

/// Gives one battle in three some fighters.
pub(super) fn add(config: &mut Config, dice: &mut Stream) {
    let has_ballom = config.monster_kinds.iter().any(|kind| kind.id.as_str() == KINDS[0]);
    if dice.below(3) > 0 || !has_ballom {
        return;
    }
    for pair in KINDS.windows(2) {
        let (lesser, id) = (pair[0], pair[1]);
        config.monster_kinds.push(random_kind(id, lesser, dice));
        if let Some(battle) = config.battle_mut() {
            battle.monsters.set(id, dice.below(3) as u32);
        }
    }
}

fn random_kind(id: &str, lesser: &str, dice: &mut Stream) -> MonsterKind {
    let mut kind = MonsterKind::new(id, 100, dice.pick(&[0.0, 1.0, 3.75, 25.0]).unwrap_or(1.0));
    [kind.wallpass, kind.bombpass, kind.boss, kind.brain.evade] =
        [(); 4].map(|()| dice.below(4) == 0);
    kind.brain.routine =
        (dice.below(4) == 0).then(|| Routine { zigzag: dice.below(2) == 0, ..Routine::default() });
    let hit_points = 1 + dice.below(3) as u8;
    kind.hit_points = Some(hit_points);
    kind.size = dice.pick(&[1, 1, 1, 2, 3, 5]);
    kind.safe_seconds = dice.pick(&[0.0, 1.0]);
    kind.rest = dice.pick(&[0.0, 0.5, 2.0]);
    (kind.moves, kind.weakness) = random_moves(lesser, dice);
    for at in (1..hit_points).rev() {
        let (moves, weakness) = random_moves(lesser, dice);
        let speed = dice.pick(&[None, Some(0.1), Some(7.0)]).flatten();
        let (moves, weakness) = (Some(moves), Some(weakness));
        kind.phases.push(MonsterPhase { at, speed, rest: None, weakness, moves });
    }
    kind
}

/// Some moves, and a weakness that they allow.
fn random_moves(lesser: &str, dice: &mut Stream) -> (Vec<Move>, Weakness) {
    let moves: Vec<Move> = (0..=dice.below(4)).map(|_| random_move(lesser, dice)).collect();
    let mut weaknesses = vec![Weakness::Always, Weakness::Alone, Weakness::StrayBombs];
    if moves.iter().any(|it| it.daze.is_some() && it.attack != Attack::Shield) {
        weaknesses.push(Weakness::Dazed);
    }
    if moves.iter().any(|it| it.attack == Attack::EatBombs) {
        weaknesses.push(Weakness::Swallowing);
    }
    (moves, dice.pick(&weaknesses).unwrap_or_default())
}

fn random_move(lesser: &str, dice: &mut Stream) -> Move {
    use Attack::*;
    let all = [Charge, Leap, Shoot, LayBombs, EatBombs, Summon, Split, Shield];
    let attack = dice.pick(&all).unwrap_or(Charge);
    let is = |attacks: &[Attack]| attacks.contains(&attack);
    Move {
        attack,
        warning: dice.pick(&[0.25, 1.0]),
        daze: (dice.below(2) == 0).then_some(0.5),
        within: (dice.below(4) == 0).then_some(4),
        speed: dice.pick(&[0.5, 7.0, 25.0]).filter(|_| is(&[Charge, Shoot])),
        count: dice.pick(&[1, 2, 3, 4]).filter(|_| is(&[Shoot, LayBombs, Summon, Split])),
        range: dice.pick(&[1, 3, 16]).filter(|_| is(&[LayBombs, EatBombs])),
        seconds: dice.pick(&[0.02, 0.7, 3.0]).filter(|_| is(&[Leap, Shield])),
        monster: is(&[Summon, Split]).then(|| lesser.into()),
    }
}
