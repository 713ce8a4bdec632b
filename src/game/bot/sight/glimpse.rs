//! Where everyone was on an earlier frame, and where a bot takes them to be by now.

use serde::{Deserialize, Serialize};

use super::view::View;
use crate::sim::{
    BomberView, Crown, Gait, MonsterView, Passage, Step, TILE, Walker, config::Loadout,
    field::Board, floor::Mover, units::TOP_SPEED,
};

/// One frame's bombers and monsters. All the bots of a game share it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Glimpse {
    now: u32,
    bombers: Vec<SeenBomber>,
    /// By id.
    monsters: Vec<(u32, Walker)>,
    crown: Option<Crown>,
}

/// What a bomber's own doings change of it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SeenBomber {
    seat: u8,
    walker: Walker,
    dead_for: Option<u32>,
    loadout: Loadout,
    speed: i32,
    spare_bombs: u8,
}

impl Glimpse {
    pub fn of(view: &View) -> Self {
        let seen = |&BomberView { seat, walker, dead_for, loadout, speed, spare_bombs, .. }| {
            SeenBomber { seat, walker, dead_for, loadout, speed, spare_bombs }
        };
        let mut monsters = Vec::from_iter(view.monsters.iter().map(|it| (it.id, it.walker)));
        monsters.sort_by_key(|&(id, _)| id);
        Self {
            now: view.board.now,
            bombers: view.bombers.iter().map(seen).collect(),
            monsters,
            crown: view.standing.as_ref().and_then(|standing| standing.crown),
        }
    }

    /// Puts everyone but `seat` where they would be, had they gone straight on since.
    pub fn lay_over(&self, view: &mut View, seat: u8) {
        let View { board, bombers, monsters, menaces, standing, seen: last_seen, .. } = view;
        let ago = board.now.saturating_sub(self.now);
        for bomber in bombers.iter_mut().filter(|bomber| bomber.seat != seat) {
            let seen = self.bombers.iter().find(|seen| seen.seat == bomber.seat);
            if let Some(seen) = seen.filter(|seen| board.tiles.contains(seen.walker.cell())) {
                last_seen.push((seen.seat, seen.walker));
                seen.reckon(bomber, board, ago);
            }
        }
        monsters.retain_mut(|monster| self.reckon_monster(monster, board, ago));
        menaces.retain(|menace| menace.announced.is_none_or(|frame| frame <= self.now));
        let is_its_own = |crown| crown == Some(Crown::Worn(seat));
        if let Some(standing) = standing.as_mut()
            && !is_its_own(standing.crown)
            && !is_its_own(self.crown)
        {
            standing.crown = self.crown;
        }
        let living = bombers.iter().filter(|bomber| bomber.alive()).map(BomberView::pos);
        board.actors = living.chain(monsters.iter().map(|monster| monster.walker.pos)).collect();
    }

    /// False if it had not turned up yet.
    fn reckon_monster(&self, monster: &mut MonsterView, board: &Board, ago: u32) -> bool {
        let Ok(place) = self.monsters.binary_search_by_key(&monster.id, |&(id, _)| id) else {
            return false;
        };
        // Once its warning has been seen, a move holds no surprise.
        monster.deed.take_if(|deed| deed.step == Step::Warning && deed.since > self.now);
        let walker = self.monsters[place].1;
        if monster.deed.is_some()
            || monster.species.fight.is_rooted
            || !board.tiles.contains(walker.cell())
        {
            return true;
        }
        (monster.walker, monster.lead) = (walker, ago as i32 * monster.species.speed);
        // It is sure to get as far as the next centre, unless it can turn back anywhere.
        if let Some((lean, gone)) = walker.pos.lean()
            && lean.axis() == walker.facing.axis()
            && monster.species.routine.is_none()
        {
            let to_centre = if lean == walker.facing { TILE - gone } else { gone };
            let centre = walker.pos.moved(walker.facing, to_centre).cell();
            if board.tiles.contains(centre) && board.bomb_at(centre).is_none() {
                let sure = to_centre.min(monster.lead);
                monster.walker.pos = walker.pos.moved(walker.facing, sure);
                monster.lead -= sure;
            }
        }
        true
    }
}

impl SeenBomber {
    fn reckon(&self, bomber: &mut BomberView, board: &Board, ago: u32) {
        (bomber.walker, bomber.dead_for) = (self.walker, self.dead_for);
        (bomber.loadout, bomber.spare_bombs) = (self.loadout, self.spare_bombs);
        bomber.speed = self.speed.clamp(1, TOP_SPEED);
        if self.walker.moving && bomber.alive() {
            let passage = |cell| match board.floors.admits(cell, Mover::Careful) {
                true if board.flames.iter().all(|flame| flame.cell != cell) => {
                    let has_bomb = board.bomb_at(cell).is_some();
                    self.loadout.passes().passage(board.tiles.tile(cell), has_bomb)
                }
                _ => Passage::Hard,
            };
            let stride = Gait::new(bomber.speed * ago as i32);
            bomber.walker.walk(Some(self.walker.facing), None, stride, passage);
            bomber.walker.moving = true;
        }
        bomber.next_bomb.cell = bomber.cell();
    }
}
