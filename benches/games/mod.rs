//! The games that the benchmarks play.

use blastgrid::{
    game::Game,
    grid::{Cell, Starts, classic_rows},
    level,
    sim::config::{Config, Seat},
};

pub fn arcade_bots(count: usize) -> Vec<Seat> {
    level::profile("arcade").map(Seat::bot).into_iter().cycle().take(count).collect()
}

pub fn classic() -> Config {
    let mut config = level::battle();
    config.seats = arcade_bots(4);
    config
}

/// With the powers that a run has by then.
pub fn stage_50() -> Config {
    let mut config = level::campaign();
    config.seats = arcade_bots(1);
    let campaign = config.campaign_mut().unwrap();
    campaign.progress.stage = 50;
    campaign.progress.items = [["bomb"; 9].as_slice(), &["fire"; 4], &["speed", "remote"]]
        .concat()
        .into_iter()
        .map(Into::into)
        .collect();
    config
}

/// Nine bots, and `monsters` of all kinds.
pub fn large(side: u16, monsters: u32) -> Config {
    let mut config = level::battle();
    config.seats = arcade_bots(9);
    let lanes = [1, i32::from(side) / 4 * 2 - 1, i32::from(side) - 3];
    let starts = lanes.iter().flat_map(|&y| lanes.map(|x| Cell::new(x, y))).collect();
    let kinds = config.monster_kinds.iter().map(|kind| (kind.id.clone(), monsters / 8)).collect();
    let battle = config.battle_mut().unwrap();
    (battle.map, battle.monsters) = (classic_rows(side, side, true, &Starts::At(starts)), kinds);
    battle.density = 0.4;
    config
}

/// Games of `config` on one seed after another, stopping for nothing but play.
pub struct Endless {
    config: Config,
    pub game: Game,
}

impl Endless {
    pub fn new(config: Config) -> Self {
        Self { game: Game::new(config.clone()).unwrap(), config }
    }

    /// Steps through banners and results, so that the next frame is one of play.
    pub fn reach_play(&mut self) {
        while self.game.phase() != blastgrid::sim::Phase::Playing {
            if self.game.phase().is_final()
                || self.game.stage().is_some_and(|stage| stage.cleared > 0)
            {
                self.config.seed += 1;
                self.game = Game::new(self.config.clone()).unwrap();
            }
            self.game.step();
        }
    }

    /// How long the next frame of play takes.
    pub fn time_frame(&mut self) -> std::time::Duration {
        self.reach_play();
        let started = std::time::Instant::now();
        self.game.step();
        self.game.drain_events();
        started.elapsed()
    }
}
