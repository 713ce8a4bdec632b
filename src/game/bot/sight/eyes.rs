//! Reaction time: a bot learns of what others do some frames late.
//!
//! What it does itself it knows at once, and what follows from things that it has seen, such as a
//! fuse burning down, it sees as it happens.

use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    glimpse::Glimpse,
    news::{News, is_meddled_with},
    view::View,
};
use crate::sim::{
    BomberView, Step,
    field::{Board, Bomb, Flame, Item},
};

/// It looks up from its plan for a bomb that is this many tiles beyond the bomb's range, or nearer.
const ALARMING: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Eyes {
    /// The frames since the one that it has taken in, that one first.
    glimpses: VecDeque<Arc<Glimpse>>,
    /// The last frame that it was shown, with that frame's bombs and items.
    shown: Option<u32>,
    bombs: Vec<Bomb>,
    items: Vec<Item>,
    /// Oldest first.
    news: Vec<News>,
    /// Items that others have taken, each with the frame on which it notices.
    taken: Vec<(Item, u32)>,
    /// The first frame of this round or stage.
    pub began: u32,
    /// Whether it has just noticed something that cannot wait for its next plan.
    pub is_alarmed: bool,
}

impl Eyes {
    /// Is shown a frame. Whatever is there when a round begins, it has had time to look at.
    pub fn watch(
        &mut self,
        (view, glimpse): (&View, &Arc<Glimpse>),
        me: &BomberView,
        reaction: u32,
        has_pressed: bool,
    ) {
        let Board { now, ref bombs, ref items, .. } = view.board;
        if self.shown.and_then(|shown| shown.checked_add(1)) != Some(now) {
            *self =
                Self { bombs: bombs.clone(), items: items.clone(), began: now, ..Self::default() };
        }
        self.shown = Some(now);
        // What shows now was done in the frame before.
        let breaks = now + reaction.saturating_sub(1);
        self.glimpses.push_back(glimpse.clone());
        while self.glimpses.len() > reaction.max(1) as usize {
            self.glimpses.pop_front();
        }
        if self.bombs != *bombs {
            self.gather_news(view, me, breaks, has_pressed);
            self.bombs.clone_from(bombs);
        }
        if !self.items.iter().map(|item| item.id).eq(items.iter().map(|item| item.id)) {
            let is_on =
                |other: &BomberView, item: &Item| other.alive() && other.cell() == item.cell;
            let is_taken = |item: &Item| {
                !is_on(me, item)
                    && items.iter().all(|left| left.id != item.id)
                    && view.bombers.iter().any(|other| is_on(other, item))
            };
            self.taken.extend(self.items.drain(..).filter(is_taken).map(|item| (item, breaks)));
            self.items.clone_from(items);
        }
        let is_alarming = |News { bomb, is_new, breaks }: &News| {
            *breaks <= now
                && (!is_new || bomb.cell.distance(me.cell()) <= u32::from(bomb.range) + ALARMING)
        };
        let mut deeds = view.monsters.iter().filter_map(|monster| monster.deed);
        self.is_alarmed = self.news.iter().any(is_alarming)
            || deeds.any(|deed| {
                let unseen = if deed.step == Step::Warning { reaction } else { 0 };
                now.saturating_sub(deed.since) == unseen.max(1)
            });
        self.news.retain(|news| news.breaks > now);
        self.taken.retain(|&(_, breaks)| breaks > now);
    }

    fn gather_news(&mut self, view: &View, me: &BomberView, breaks: u32, has_pressed: bool) {
        let Board { now, bombs, flames, .. } = &view.board;
        for before in &self.bombs {
            let after = bombs.iter().find(|after| after.id == before.id);
            // A chain that an unnoticed bomb has begun is noticed with that bomb.
            let chained_by = match after {
                Some(after) => after.group.filter(|_| before.group.is_none()),
                None if before.due.is_some_and(|due| due < *now) => None,
                None => flames.iter().rfind(|flame| flame.cell == before.cell).map(|it| it.group),
            };
            let cause = self.news.iter().find(|news| Some(news.bomb.id) == chained_by);
            let is_meddled = |after| is_meddled_with((before, after), view, me, has_pressed);
            let breaks =
                cause.map(|news| news.breaks).or(after.is_some_and(is_meddled).then_some(breaks));
            self.news.extend(breaks.map(|breaks| News { bomb: *before, is_new: false, breaks }));
        }
        let is_new = |bomb: &&Bomb| {
            bomb.owner != Some(me.seat) && self.bombs.iter().all(|known| known.id != bomb.id)
        };
        let laid = bombs.iter().filter(is_new).map(|&bomb| News { bomb, is_new: true, breaks });
        self.news.extend(laid);
    }

    /// Whether it knows that `bomb` is where it is.
    pub fn has_seen(&self, bomb: &Bomb) -> bool {
        self.news.iter().all(|news| news.bomb.id != bomb.id)
    }

    /// Whether it knows of `flame`.
    pub fn expects(&self, flame: &Flame) -> bool {
        !self.news.iter().any(|news| news.has_lit(flame))
    }

    /// The frame as the bot in `seat` believes it to be.
    pub fn belief<'a>(&self, truth: &View<'a>, seat: u8) -> View<'a> {
        let mut view = truth.clone();
        let board = &mut view.board;
        for news in self.news.iter().rev() {
            board.bombs.retain(|bomb| bomb.id != news.bomb.id);
            if !news.is_new && board.tiles.contains(news.bomb.cell) {
                let place = board.bombs.partition_point(|bomb| bomb.id < news.bomb.id);
                board.bombs.insert(place, news.bomb);
            }
        }
        for flame in board.flames.extract_if(.., |flame| !self.expects(flame)) {
            board.burning.retain(|&(cell, _)| cell != flame.cell);
        }
        let taken = self.taken.iter().filter(|(item, _)| truth.board.tiles.contains(item.cell));
        board.items.extend(taken.map(|(item, _)| item.clone()));
        if let Some(glimpse) = self.glimpses.front() {
            glimpse.lay_over(&mut view, seat);
        }
        view
    }
}
