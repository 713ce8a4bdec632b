//! One round of a survey.

use super::deaths::{Coroner, Killer};
use crate::{
    game::Game,
    grid::Cell,
    sim::{
        EventKind, FPS,
        config::{Config, ConfigError, Driver, Profile, SEAT_LIMIT, Seat},
    },
};

/// How long bots may play on with no clock, or after it, before a round is given up.
pub(crate) const OVERTIME_MINUTES: u32 = 10;

/// What happened in a round, for [`Balance::add`](super::Balance::add).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoundRecord {
    pub(super) entrants: Vec<Entrant>,
    pub(super) ending: Ending,
    /// Of play, without the banner.
    pub(super) frames: u32,
    pub(super) had_sudden_death: bool,
    pub(super) deaths: Vec<(Cell, Killer)>,
}

/// Where a bomber began, and for whom it played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entrant {
    pub start: u8,
    pub cell: Cell,
    pub team: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    /// By this team.
    WonBy(u8),
    Draw,
    Unfinished,
}

/// An arena's config with `bot` in every seat. It seats as many as the arena's `players` or `teams`
/// ask for, or else one on every start.
pub(crate) fn survey_config(arena: &Config, bot: Profile) -> Config {
    let seats = arena.battle().map_or(arena.seats.len(), |battle| {
        let is_stated = battle.players.is_some() || !battle.teams.is_empty();
        let starts = battle.legend.parse(&battle.map).map_or(0, |map| map.starts().len());
        battle.usual_players().max(if is_stated { 0 } else { starts.min(SEAT_LIMIT) })
    });
    Config { seats: vec![Seat::bot(bot); seats], ..arena.clone() }
}

/// Plays the first round of the battle `config` with this seed.
///
/// Bots that differ move on by a seat with each seed, so that no start gets the credit for a bot.
pub(crate) fn play_round(config: &Config, seed: u64) -> Result<RoundRecord, ConfigError> {
    let mut config = Config { seed, ..config.clone() };
    let mut drivers: Vec<Driver> = config.seats.iter().map(|seat| seat.driver.clone()).collect();
    drivers.rotate_right(seed.checked_rem(config.seats.len() as u64).unwrap_or(0) as usize);
    config.seats.iter_mut().zip(drivers).for_each(|(seat, driver)| seat.driver = driver);

    let mut game = Game::new(config)?;
    let mut record = RoundRecord {
        entrants: entrants(&game),
        ending: Ending::Unfinished,
        frames: 0,
        had_sudden_death: false,
        deaths: Vec::new(),
    };
    game.skip_intro();
    let last_frame = game.time_left().unwrap_or(0) + OVERTIME_MINUTES * 60 * FPS;
    let mut coroner = Coroner::default();
    while record.ending == Ending::Unfinished && record.frames < last_frame {
        game.step();
        record.frames += 1;
        for event in game.drain_events() {
            record.deaths.extend(coroner.watch(&game, &event));
            match event.kind {
                EventKind::Hurry => record.had_sudden_death = true,
                EventKind::RoundOver { winner, .. } => {
                    let team = winner.and_then(|seat| game.config().team_of(seat));
                    record.ending = team.map_or(Ending::Draw, Ending::WonBy);
                }
                _ => {}
            }
        }
    }
    Ok(record)
}

/// Goes by where the bombers stand, as a seat need not begin on the start of its own number.
fn entrants(game: &Game) -> Vec<Entrant> {
    let mut free: Vec<(u8, Cell)> = (1..=u8::MAX).zip(game.starts().iter().copied()).collect();
    let entrants = game.bombers().filter_map(|bomber| {
        // Several starts may share a tile, so each is handed out once.
        let (start, cell) = free.remove(free.iter().position(|&(_, at)| at == bomber.cell())?);
        Some(Entrant { start, cell, team: game.config().team_of(bomber.seat)? })
    });
    entrants.collect()
}
