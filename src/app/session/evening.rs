//! Counting a finished match: for the evening's tally, and in the named players' totals.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Live, Session, seat_name};
use crate::{
    app::{
        saved::{Player, Players},
        state::AppSystems,
    },
    sim::BomberView,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Evening>().add_systems(Update, count_match.in_set(AppSystems::Watch));
}

/// The matches that each has won since the window opened, by name.
#[derive(Resource, Default)]
pub(in crate::app) struct Evening(BTreeMap<String, u32>);

impl Evening {
    pub fn wins(&self, name: &str, is_human: bool) -> u32 {
        self.0.get(&full_name(name, is_human)).copied().unwrap_or(0)
    }
}

/// A person may have taken a bot's name.
fn full_name(name: &str, is_human: bool) -> String {
    if is_human { name.into() } else { format!("{name} (bot)") }
}

fn count_match(
    mut session: ResMut<Session>,
    mut evening: ResMut<Evening>,
    mut players: ResMut<Players>,
) {
    let is_due = |live: &Live| !live.is_counted && live.is_over() && live.game.stage().is_none();
    if !session.live().is_some_and(is_due) {
        return;
    }
    let Some(live) = session.live_mut() else { return };
    live.is_counted = true;
    for bomber in live.game.bombers() {
        let gains = gains(live, &bomber);
        *evening.0.entry(name_of(live, bomber.seat)).or_default() += gains.wins;
        if let Some(name) = own_name(live, bomber.seat) {
            players.0.entry(name).or_default().add_gains(&default(), &gains);
        }
    }
}

/// The name of the person in `seat`, if they are at this machine and have one.
fn own_name(live: &Live, seat: u8) -> Option<String> {
    let Some(remote) = &live.remote else {
        let seat = &live.game.config().seats[usize::from(seat) - 1];
        return seat.name.clone().filter(|_| seat.is_human());
    };
    let nth = remote.roster.own_seats().iter().position(|&own| own == Some(seat))?;
    remote.own_players.get(nth)?.name.clone()
}

fn name_of(live: &Live, seat: u8) -> String {
    let config = live.game.config();
    full_name(&seat_name(config, seat), config.seats[usize::from(seat) - 1].is_human())
}

/// What the match adds to a bomber's totals.
fn gains(live: &Live, bomber: &BomberView) -> Player {
    let (game, seat) = (&live.game, bomber.seat);
    let team = |seat| game.config().team_of(seat);
    let cup_place =
        live.cup_places().filter(|_| live.ends_a_cup()).map(|all| all[usize::from(seat) - 1]);
    let mut killed_by = BTreeMap::new();
    let killers =
        live.chronicle.kills.iter().filter(|kill| kill.victim == seat).filter_map(|kill| kill.by);
    for killer in killers.filter(|&killer| team(killer) != team(seat)) {
        *killed_by.entry(name_of(live, killer)).or_default() += 1;
    }
    Player {
        character: None,
        matches: 1,
        wins: (game.winner().and_then(team) == team(seat)).into(),
        cups: (cup_place == Some(1)).into(),
        kills: live.chronicle.kills_by(seat, game).count() as u32,
        deaths: bomber.tally.deaths,
        own_goals: bomber.tally.suicides,
        killed_by,
    }
}
