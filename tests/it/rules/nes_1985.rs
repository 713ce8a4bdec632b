//! Where `nes-1985` differs from `nes`, but for its monsters' brains.

use blastgrid::{
    game::Game,
    grid::Dir::*,
    level,
    sim::{
        Password,
        config::{CampaignConfig, Config},
    },
};
use serde_json::json;

use crate::scene::{Scene, campaign};

pub fn shipped() -> Config {
    level::shipped_campaign("nes-1985").unwrap().config
}

/// The shipped rules on the map, stages, speed and monster `post` of [`campaign`].
pub fn config(rows: &[&str], stage: &str) -> Config {
    let (mut config, mut small) = (shipped(), campaign(rows, stage, ""));
    config.monster_kinds.extend(small.monster_kinds.pop());
    config.rules.speed = small.rules.speed;
    let (ours, small) = (config.campaign_mut().unwrap(), small.campaign().unwrap().clone());
    (ours.map, ours.stages) = (small.map, small.stages);
    config
}

fn on_stage(stage: u32, seed: u64) -> Game {
    let mut config = shipped();
    config.seed = seed;
    config.campaign_mut().unwrap().progress.stage = stage;
    Game::new(config).unwrap()
}

/// Uncovers the exit on (2, 0), which shows on frame 28.
fn exit_uncovered(stage: &str) -> Scene {
    let mut s = Scene::new(config(&["1.D...#P"], stage));
    s.bomb(3, 0, 1, 0).through(28);
    s
}

#[test]
fn the_stages_are_those_of_nes_with_bonus_stages_of_their_own() {
    let parts = |config: Config| {
        let CampaignConfig { mut stages, .. } = config.campaign().unwrap().clone();
        let bonuses = stages.iter_mut().zip(1..).filter_map(|(s, n)| Some((n, s.bonus.take()?)));
        let (after, kinds): (Vec<u32>, Vec<_>) = bonuses.unzip();
        (after, kinds, stages)
    };
    let (ours, theirs) = (parts(shipped()), parts(level::campaign()));
    assert_eq!(ours.0, [5, 10, 15, 20, 25, 30, 35, 39, 44, 49]);
    assert_eq!((ours.1, ours.2), (theirs.1, theirs.2));
}

#[test]
fn a_stage_has_54_to_152_bricks_and_200_ticks_of_64_frames() {
    for (stage, bricks) in [(1, 54), (50, 152)] {
        let game = on_stage(stage, 1);
        assert_eq!((game.field().blocks().count(), game.time_left()), (bricks, Some(200 * 64)));
    }
}

#[test]
fn monsters_start_in_column_5_or_beyond_however_near_that_is() {
    let starts = |seed| on_stage(1, seed).monsters().map(|m| m.walker.cell()).collect::<Vec<_>>();
    let cells: Vec<_> = (0..150).flat_map(starts).collect();
    assert_eq!(cells.iter().map(|cell| cell.x).min(), Some(5));
    assert!(cells.iter().any(|cell| (cell.x, cell.y) == (5, 1)));
    // A map with no such column keeps its distance instead.
    let s = Scene::new(config(&["1...D"], r#"monsters: {"post": 1}"#));
    assert_eq!(s.monsters().next().unwrap().walker.cell().x, 3);
}

#[test]
fn a_bonus_stage_lasts_30_ticks_and_its_flames_14_frames() {
    let mut s = exit_uncovered(r#"bonus: "post""#);
    let before = s.snapshot();
    s.walk(Right, 25).until("go");
    assert_eq!((s.stage().unwrap().bonus, s.time_left()), (true, Some(30 * 64)));
    let during = s.snapshot();
    let burns = |s: &mut Scene| {
        s.bomb(5, 0, 1, 0);
        (0..40).filter(|_| s.run(1).field().flames().next().is_some()).count()
    };
    assert_eq!(burns(&mut s), 14);
    assert_eq!(burns(s.until("go")), 28);
    for (snapshot, frames) in [(during, 14), (before, 28)] {
        s.restore(&snapshot).unwrap();
        assert_eq!(burns(&mut s), frames);
    }
}

#[test]
fn a_chain_takes_4_frames_a_link() {
    let mut s = Scene::new(config(&["...#1D"], ""));
    s.bomb(0, 0, 1, 0).bomb(1, 0, 1, 99).bomb(2, 0, 1, 99).run(20);
    assert_eq!(s.frames("exploded"), [0, 4, 8]);
}

#[test]
fn the_exit_stops_flames() {
    let mut s = exit_uncovered("");
    assert_eq!(s.bomb(4, 0, 4, 0).run(1).row(0), "..****#%");
}

#[test]
fn no_bomb_can_be_laid_on_the_exit() {
    let mut s = Scene::new(config(&["1.D.#e"], r#"monsters: {"post": 1}"#));
    s.bomb(3, 0, 1, 0).through(28).walk(Right, 32).lay(1).run(1);
    assert_eq!(s.row(0), "..i.#.");
    assert_eq!(s.walk(Right, 16).lay(1).run(1).row(0), "..io#.");
}

#[test]
fn a_held_button_lays_on_every_free_tile() {
    for (holds, row) in [(true, "ooo..#%"), (false, "o....#%")] {
        let mut config = config(&["1....#D"], "");
        (config.rules.start.bombs, config.rules.hold_to_lay) = (3, holds);
        assert_eq!(Scene::new(config).hold_bomb(Some(Right), true).run(64).row(0), row);
    }
}

#[test]
fn ten_balloms_in_one_blast_score_46_500() {
    let mut s = Scene::new(config(&["eeeeeeeeee#1D"], r#"monsters: {"ballom": 10}"#));
    s.bomb_of(Some(1), (0, 0), 9, 0).run(1);
    assert_eq!(s.p(1).tally.score, 46_500);
}

#[test]
fn the_ladder_starts_from_a_kinds_own_prize_and_ends_at_800_000() {
    let mut s = Scene::new(config(&["eeeeeeeeee#1D"], r#"monsters: {"pontan": 10}"#));
    s.bomb_of(Some(1), (0, 0), 9, 0).run(1);
    let thousands = [8, 10, 20, 40, 80, 100, 200, 400, 800, 800];
    assert_eq!(s.fields("enemy-died", "points"), json!(thousands.map(|points| points * 1000)));
}

#[test]
fn a_streak_takes_in_any_blast_within_60_frames_of_its_first_kill() {
    let mut s = Scene::new(config(&["e#e#e#e#e#1D"], r#"monsters: {"ballom": 5}"#));
    for (x, fuse) in [(0, 0), (2, 30), (4, 60), (6, 61), (8, 70)] {
        s.bomb(x, 0, 1, fuse);
    }
    assert_eq!(s.run(80).fields("enemy-died", "points"), json!([100, 200, 400, 100, 200]));
}

#[test]
fn invincibility_lasts_2040_frames_and_into_the_next_stage() {
    let mut s = exit_uncovered("");
    assert_eq!(s.give("invincible").p(1).invincible, 2040);
    assert_eq!(s.walk(Right, 25).until("go").p(1).invincible, 2040 - 25);
    assert_eq!(s.stage().unwrap().number, 2);
}

#[test]
fn a_password_starts_it_and_comes_back_out() {
    let password: Password = "nmih-ppbp-cafh-abdp-cpch".parse().unwrap();
    let mut config = shipped();
    config.campaign_mut().unwrap().progress = password.progress();
    assert_eq!(Game::new(config).unwrap().password(), Some(password));
}
