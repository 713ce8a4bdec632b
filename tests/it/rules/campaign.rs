use blastgrid::{
    game::Game,
    grid::{Dir::*, Tile},
    level,
    sim::{
        Phase,
        config::{Config, Density, Difficulty, DifficultyLevel, Seat},
    },
};
use serde_json::json;

use crate::scene::{Scene, campaign, cell};

const POST: &str = r#"monsters: {"post": 1}"#;

/// Uncovers the exit on (2, 0), which shows on frame 28. A monster is walled in on (5, 0).
fn exit_uncovered(stage: &str, fields: &str) -> Scene {
    let mut s = Scene::campaign(&["1.D.#e#P"], stage, fields);
    s.bomb(3, 0, 1, 0).through(28);
    s
}

fn nes(change: impl FnOnce(&mut blastgrid::sim::config::CampaignConfig)) -> Config {
    let mut config = level::campaign();
    change(config.campaign_mut().unwrap());
    config
}

#[test]
fn the_exit_works_once_no_monster_lives_and_clearing_adds_a_life() {
    let mut s = exit_uncovered(POST, "");
    assert_eq!(s.walk(Right, 32).through(99).phase(), Phase::Playing);
    s.bomb_of(Some(1), (5, 0), 1, 0).until("go");
    assert_eq!(
        ["door-open", "stage-clear", "extra-life", "begin", "go"].map(|event| s.frames(event)[0]),
        [100, 100, 100, 220, 340]
    );
    let stage = s.stage().unwrap();
    assert_eq!((stage.number, stage.lives, stage.cleared, s.p(1).tally.score), (2, 4, 1, 100));
}

#[test]
fn death_on_the_open_exit_comes_first() {
    let mut s = exit_uncovered("", "release: 0");
    s.walk(Right, 24).bomb(3, 0, 1, 0).walk(Right, 1);
    assert_eq!((s.phase(), s.frames("stage-clear").len()), (Phase::Dying, 0));
}

#[test]
fn the_last_monster_and_the_player_dying_together_score_and_cost_a_life() {
    let mut s = Scene::campaign(&["1.e#D"], POST, "");
    s.bomb_of(Some(1), (1, 0), 1, 0).until("go");
    assert_eq!(
        (s.p(1).tally.score, s.stage().unwrap().lives, s.living_monsters().len()),
        (100, 2, 1)
    );
}

#[test]
fn a_death_keeps_bombs_fire_and_speed_and_the_last_one_ends_the_game() {
    let mut s = Scene::campaign(&["1.D"], "", "lives: 2");
    for item in ["bomb", "fire", "speed", "remote", "wallpass", "bombpass"] {
        s.give(item);
    }
    let kept = s.bomb(1, 0, 1, 0).until("go").p(1).loadout;
    assert_eq!(
        (kept.bombs, kept.range, kept.speed, kept.remote, kept.wallpass, kept.bombpass),
        (2, 2, 1, false, false, false)
    );
    assert_eq!((s.p(1).tally.score, s.frames("begin")), (6000, vec![6 + 120]));
    assert_eq!(
        (s.lay(1).until("game-over").phase(), s.stage().unwrap().lives),
        (Phase::GameOver, 0)
    );
}

#[test]
fn each_further_kill_of_one_blast_group_scores_double() {
    for (rule, points) in [("double", json!([100, 200, 400])), ("none", json!([100, 100, 100]))] {
        let mut s = Scene::campaign(
            &["e.e.e#1D"],
            r#"monsters: {"post": 3}"#,
            &format!("chain_score: {rule}"),
        );
        s.bomb_of(Some(1), (1, 0), 2, 0).bomb_of(Some(1), (3, 0), 1, 99).run(1);
        assert_eq!(s.fields("enemy-died", "points"), points);
    }
}

#[test]
fn a_bombed_exit_releases_once_a_group_after_the_flames_up_to_the_cap() {
    let mut s = Scene::campaign(&["1#.D.#e#P"], &format!(r#"{POST}, power_up: "fire""#), "");
    s.bomb(2, 0, 1, 0).through(39).bomb(2, 0, 2, 0).bomb(4, 0, 1, 99).through(68);
    assert_eq!((s.frames("item-hit"), s.frames("released")), (vec![40, 40], vec![68]));
    assert_eq!(
        (s.fields("released", "from"), s.living_monsters()[1..].to_vec()),
        (json!(["door"]), vec!["onil"; 9])
    );
    assert_eq!(s.bomb(4, 0, 2, 0).run(20).living_monsters().len(), 10, "they are briefly immune");
}

#[test]
fn a_bombed_power_up_is_lost_and_releases_the_default_kind_if_it_names_none() {
    let mut s = Scene::campaign(&["1D#.P"], r#"power_up: "kick""#, "release: 2");
    s.bomb(3, 0, 1, 0).run(30).bomb(3, 0, 1, 0).until("released");
    assert_eq!(
        (s.fields("released", "from"), s.living_monsters(), s.field().items().count()),
        (json!(["item"]), vec!["pontan"; 2], 0)
    );
}

#[test]
fn time_out_swaps_every_monster_for_ten_pontans_and_play_goes_on() {
    let mut s = Scene::campaign(&["1D#e....."], POST, "time: 2");
    assert_eq!(
        (s.run(200).frames("released"), s.living_monsters(), s.phase()),
        (vec![119], vec!["pontan"; 10], Phase::Playing)
    );
    assert_eq!(
        Scene::campaign(&["1D#e"], POST, "time: 2, timeout: none").run(200).living_monsters(),
        ["post"]
    );
}

#[test]
fn a_bonus_stage_has_no_blocks_no_harm_and_a_full_board_for_30_seconds() {
    let mut s = exit_uncovered(r#"bonus: "ballom""#, "");
    s.walk(Right, 32).until("go");
    assert!(s.stage().unwrap().bonus && s.field().blocks().count() == 0);
    let begun = s.frame();
    assert_eq!(s.bomb(5, 0, 1, 5).lay(1).run(200).living_monsters(), ["ballom"; 10]);
    assert!(s.p(1).alive() && !s.frames("enemy-died").is_empty());
    assert_eq!(s.until("stage-clear").frame() - begun, 1800);
    let stage = s.until("go").stage().unwrap();
    assert_eq!(
        (stage.number, stage.bonus, stage.cleared, stage.lives, s.p(1).invincible),
        (2, false, 1, 4, 0)
    );
}

#[test]
fn after_the_ending_stage_1_returns_with_the_power_ups_unless_it_does_not_loop() {
    for loops in [true, false] {
        let mut s = exit_uncovered("", &format!("loop: {loops}"));
        s.give("kick")
            .walk(Right, 32)
            .until("go")
            .bomb(3, 0, 1, 0)
            .run(30)
            .hold(1, Right)
            .until("ending")
            .hold(1, None)
            .run(481);
        let expected = if loops { (Phase::Intro, 1) } else { (Phase::Complete, 2) };
        assert_eq!(((s.phase(), s.stage().unwrap().number), s.p(1).loadout.kick), (expected, true));
    }
}

#[test]
fn co_op_loses_a_life_only_when_all_are_down() {
    let mut s = Scene::campaign(&["1#2.D"], "", "");
    assert_eq!((s.lay(1).run(400).phase(), s.stage().unwrap().lives), (Phase::Playing, 3));
    assert_eq!(s.lay(2).until("go").stage().unwrap().lives, 2);
    assert!(s.p(1).alive() && s.p(2).alive());
    let mut config = campaign(&["1.D"], "", "");
    config.seats.push(Seat::human());
    assert_eq!(Scene::new(config).at(2), (1.0, 0.0));
}

#[test]
fn a_map_with_no_soft_blocks_still_has_its_exit_and_power_up() {
    let s = Scene::campaign(&["1....."], r#"power_up: "fire""#, "density: 0");
    assert_eq!(s.field().blocks().filter(|block| block.hidden.is_some()).count(), 2);
    let mut s = Scene::campaign(&["1xxx"], r#"power_up: "fire""#, "");
    assert_eq!(s.row(0), "..ii");
    assert_eq!(s.walk(Right, 48).phase(), Phase::Clear);
}

#[test]
fn monsters_with_no_room_start_as_far_away_as_there_is() {
    let s = Scene::campaign(&["1..D"], r#"monsters: {"post": 3}"#, "");
    assert_eq!(s.monsters().map(|m| m.walker.cell()).collect::<Vec<_>>(), [cell(2, 0); 3]);
    assert_eq!(Scene::campaign(&["1D"], POST, "").living_monsters().len(), 0);
}

#[test]
fn every_nes_stage_has_its_blocks_its_two_prizes_and_its_monsters_at_a_distance() {
    let mut game = Game::new(nes(|campaign| campaign.density = Density::Nes)).unwrap();
    for stage in 1..=50 {
        game.reset_to_stage(stage).unwrap();
        let field = game.field();
        assert_eq!(
            field.tiles().cells_where(|&tile| tile == Tile::Soft).len() as u32,
            52 + 2 * stage
        );
        assert_eq!(field.blocks().filter(|block| block.hidden.is_some()).count(), 2);
        assert_eq!(game.monsters().count() as u64, game.stage_monsters(stage).unwrap().total());
        assert!(game.monsters().all(|monster| monster.walker.cell().distance(cell(1, 1)) >= 5));
    }
    assert!(game.reset_to_stage(51).unwrap_err().to_string().starts_with("progress.stage"));
    let stages = &game.config().campaign().unwrap().stages;
    assert_eq!(
        (1..=50).filter(|n| stages[n - 1].bonus.is_some()).collect::<Vec<_>>(),
        [5, 10, 15, 20, 25, 30, 35, 40, 45, 50]
    );
    assert_eq!(
        stages[49].monsters,
        [("doria", 2), ("ovape", 1), ("pass", 5), ("pontan", 2)].into_iter().collect()
    );
}

#[test]
fn difficulty_scales_the_total_and_shares_it_by_largest_remainder() {
    let easy =
        Game::new(nes(|campaign| campaign.difficulty = Difficulty::Level(DifficultyLevel::Easy)))
            .unwrap();
    let counts = |stage| {
        easy.stage_monsters(stage)
            .unwrap()
            .iter()
            .map(|(id, n)| format!("{id} {n}"))
            .collect::<Vec<_>>()
    };
    // 6 x 0.6 rounds to 4. Stage 3's three kinds tie at 4/3; stage 4's 1, 1, 2, 2 become 2/3, 2/3, 4/3, 4/3.
    assert_eq!(counts(3), ["ballom 2", "onil 1", "dahl 1"]);
    assert_eq!(counts(4), ["ballom 1", "onil 1", "dahl 1", "minvo 1"]);
    assert_eq!(
        (easy.time_left(), easy.monsters().next().unwrap().species.speed()),
        (Some(300 * 60), 90)
    );
    let mut s =
        Scene::campaign(&["1D#e....."], POST, "time: 1, difficulty: (population: 0.1, flood: 0.4)");
    assert_eq!((s.living_monsters().len(), s.run(60).living_monsters().len()), (1, 4));
}

#[test]
fn a_monster_under_a_block_does_not_keep_the_exit_shut() {
    let mut s =
        Scene::campaign(&["1.D..m"], "", r#"legend: {"m": (block: soft, monster: "post")}"#);
    assert_eq!(s.bomb(3, 0, 1, 0).through(28).walk(Right, 32).phase(), Phase::Clear);
}
