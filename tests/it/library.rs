//! What a program can read from a game, and do with a field of its own.

use blastgrid::{
    game::bot::{Bot, View},
    grid::{Dir::*, Grid, Tile},
    level,
    sim::{
        BomberView, Cause, Gait, Intent, MonsterView, ReleaseSource, Walker,
        config::{
            BombRules, Collision, Counts, Difficulty, DifficultyLevel, ItemTraits, MonsterKind,
        },
        field::{BombField, FieldMut, FieldRef, NewBomb},
    },
};
use serde_json::json;

use crate::scene::{Scene, cell};

fn lane(length: i32) -> BombField {
    BombField::new(Grid::new(length, 1, Tile::Floor))
}

#[test]
fn one_function_serves_a_games_field_and_a_bare_one() {
    fn lay(mut field: FieldMut) {
        field.place(NewBomb::new(cell(1, 0), 1));
    }
    fn fuse_left(field: FieldRef) -> Option<u32> {
        Some(field.bombs().next()?.due? - field.now())
    }
    let (mut bare, mut s) = (lane(3), Scene::battle(&["1.2"], ""));
    lay(bare.by_mut());
    lay(s.field_mut());
    assert_eq!((fuse_left(bare.by_ref()), fuse_left(s.field())), (Some(160), Some(150)));
}

#[test]
fn a_field_tells_its_rules_in_frames() {
    let field = BombField::with_rules(Grid::new(1, 1, Tile::Floor), &BombRules::battle()).unwrap();
    let rules = field.rules();
    assert_eq!([rules.fuse(), rules.flame(), rules.burn(), rules.chain_delay()], [150, 30, 30, 6]);
    assert_eq!((rules.slide_speed(), rules.punch_distance(), rules.punch_frames()), (512, 3, 24));
    assert!(rules.flame_stops_at_items() && rules.wrap_punch() && !rules.items_stop_slides());

    let mut lively = BombRules::battle();
    (lively.on_wall, lively.on_bomb) = (Collision::Left, Collision::Knock);
    (lively.stun, lively.remote_arming) = (0.8, 0.75);
    let rules = lively.validate().unwrap();
    let collisions = [rules.on_wall(), rules.on_bomb(), rules.on_bomber()];
    assert_eq!(collisions, [Collision::Left, Collision::Knock, Collision::Stop]);
    assert_eq!((rules.stun(), rules.remote_arming()), (48, 45));
}

#[test]
fn a_punch_of_any_distance_flies_at_eight_frames_a_tile() {
    let mut field = lane(9);
    field.place(NewBomb::new(cell(0, 0), 1));
    assert!(!field.punch_tiles(cell(0, 0), Right, 0, None));
    assert!(field.punch_tiles(cell(0, 0), Right, 5, None));
    (0..40).for_each(|_| field.step());
    assert!(field.bomb_at(cell(5, 0)).is_none());
    field.step();
    assert_eq!(field.bomb_at(cell(5, 0)).map(|bomb| bomb.age(field.now())), Some(41));
}

#[test]
fn a_hidden_item_can_be_replaced_and_cleared() {
    let mut field = BombField::new(Grid::new(1, 1, Tile::Soft));
    let at = cell(0, 0);
    assert!(field.hide_item(at, ItemTraits::new("gold")));
    assert!(!field.hide_item(at, ItemTraits::new("lead")));
    for hidden in [Some(ItemTraits::new("lead")), None] {
        assert!(field.set_hidden(at, hidden.clone()));
        assert_eq!(field.block_at(at).unwrap().hidden, hidden);
    }
    assert!(!field.set_hidden(cell(1, 0), None));
}

#[test]
fn on_a_bare_field_items_stop_flames_only_if_the_rules_say_so() {
    for (stops, flames) in [(true, 2), (false, 4)] {
        let mut rules = BombRules::campaign();
        rules.flame_stops_at_items = stops;
        let mut field = BombField::with_rules(Grid::new(4, 1, Tile::Floor), &rules).unwrap();
        field.drop_item(cell(1, 0), ItemTraits::new("gold"), None);
        let bomb = field.place(NewBomb::new(cell(0, 0), 3)).unwrap();
        field.detonate(bomb, 0);
        field.step();
        assert_eq!(field.flames().count(), flames);
    }
}

#[test]
fn a_difficulty_scales_any_counts_and_any_monster() {
    let easy = Difficulty::Level(DifficultyLevel::Easy).multipliers();
    // 0.6 of 10 is 6: shares of 4.2, 1.2 and 0.6, and the largest remainder gets the odd one.
    let counts: Counts = [("imp", 7), ("orc", 2), ("elf", 1)].into_iter().collect();
    assert_eq!(
        easy.scale_counts(&counts).unwrap(),
        [("imp", 4), ("orc", 1), ("elf", 1)].into_iter().collect()
    );
    let huge: Counts = [("imp", u32::MAX), ("orc", u32::MAX)].into_iter().collect();
    assert!(easy.scale_counts(&huge).unwrap().get("imp") > 1_000_000_000);
    let mut broken = easy;
    broken.population = f64::NAN;
    assert!(broken.scale_counts(&counts).is_err());

    let mut imp = MonsterKind::new("imp", 100, 2.0);
    (imp.brain.chase, imp.brain.range) = (0.625, 10);
    let scaled = imp.scaled(&easy).unwrap();
    assert_eq!((scaled.chase().probability(), scaled.range(), scaled.speed()), (0.25, 4, 96));
    let mut absurd = easy;
    absurd.chase = f64::NAN;
    assert_eq!(imp.scaled(&absurd).unwrap_err().problems[0].field, "difficulty.chase");
}

#[test]
fn a_bot_plays_on_a_bare_field_and_carries_on_from_its_stored_memory() {
    let profile = level::profile("easy").unwrap();
    let mut tiles = Grid::new(7, 5, Tile::Floor);
    tiles.cells().filter(|at| at.x > 2).for_each(|at| tiles[at] = Tile::Soft);
    let (mut field, mut walker) = (BombField::new(tiles), Walker::at(cell(0, 0)));
    let loadout = level::battle().rules.start;
    let mut bot = Bot::new(1, profile.validate().unwrap(), 7);
    assert_eq!(bot.profile(), profile);
    for _ in 0..900 {
        let board = field.board();
        let me = BomberView::new(1, walker, loadout, 224, &board);
        let view = View::new(board, vec![me]);
        let mut twin = Bot::new(1, profile.validate().unwrap(), 999);
        twin.recall(serde_json::from_value(serde_json::to_value(bot.memory()).unwrap()).unwrap());
        let intent = bot.intent(&view);
        assert_eq!(twin.intent(&view), intent);
        if intent.bomb && me.spare_bombs > 0 {
            field.place(me.next_bomb);
        }
        walker.walk(intent.dir, None, Gait::new(224), |at| field.passage(at, loadout.passes()));
        field.step();
        assert_eq!(field.flames_at(walker.cell()).count(), 0);
    }
    assert!(field.blocks().count() <= 20 - 3);
}

#[test]
fn a_bot_overlooks_what_is_off_the_map_and_bears_any_speed() {
    let mut field = BombField::new(Grid::new(9, 5, Tile::Floor));
    field.place(NewBomb::new(cell(2, 2), 9));
    let skill = level::profile("arcade").unwrap().validate().unwrap();
    let species = MonsterKind::new("imp", 100, 2.0).validate().unwrap();
    let bomber = |seat, at| {
        BomberView::new(seat, Walker::at(at), level::battle().rules.start, 224, &field.board())
    };
    let intent = |view: &View| Bot::new(1, skill, 7).intent(view);
    let alone = View::new(field.board(), vec![bomber(1, cell(1, 2))]);
    for outside in [cell(-1, 0), cell(9, 0), cell(-3, 40)] {
        let mut view = alone.clone();
        view.bombers.push(bomber(2, outside));
        view.monsters.push(MonsterView::new(3, &species, Walker::at(outside)));
        (view.goal, view.doomed) = (Some(outside), vec![(outside, 5)]);
        assert_eq!(intent(&view), intent(&alone));
        view.bombers[0].walker = Walker::at(outside);
        assert_eq!(intent(&view), Intent::default());
    }
    let at_speed = |speed| {
        let mut view = alone.clone();
        view.bombers[0].speed = speed;
        intent(&view)
    };
    assert_eq!([at_speed(0), at_speed(-5)], [at_speed(1); 2]);
    assert!(!at_speed(i32::MAX).action);
}

#[test]
fn a_dead_bomber_tells_how_it_died_and_what_it_had_picked_until_the_next_round() {
    let mut s = Scene::battle(&["1.#2"], "");
    s.give("fire").give("skull").bomb_of(Some(2), (1, 0), 1, 0);
    assert_eq!((s.p(1).death, s.draw_window_left()), (None, None));
    let death = s.run(1).p(1).death.unwrap();
    assert_eq!((death.cause, death.by, death.monster), (Cause::Flame, Some(2), None));
    assert!(s.items_picked(1).map(|kind| kind.as_str()).eq(["fire", "skull"]));
    assert_eq!(s.fields("picked", "effect"), json!(["fire", "skull"]));
    assert_eq!((s.draw_window_left(), s.run(5).draw_window_left()), (Some(18), Some(13)));
    s.until("begin");
    assert_eq!((s.p(1).death, s.items_picked(1).count(), s.draw_window_left()), (None, 0, None));
}

#[test]
fn a_burning_block_tells_who_lit_it_and_its_events_what_it_hid() {
    let mut s = Scene::battle(&["%.%#1"], "");
    s.item(2, 0, "kick").run(7).bomb_of(Some(2), (1, 0), 1, 3);
    let bomb = s.field().bombs().next().unwrap().id;
    let field = s.run(4).field();
    let (block, flame) = (field.block_at(cell(0, 0)).unwrap(), field.flames().next().unwrap());
    assert_eq!((block.lit_by_seat, block.lit_by, flame.length()), (Some(2), Some(bomb), 30));
    assert_eq!(s.run(30).fields("soft-hit", "hides"), json!([null, "kick"]));
    assert_eq!((s.frames("crumbled"), s.fields("crumbled", "x")), (vec![40], json!([0])));
}

#[test]
fn a_crush_tells_what_it_removed() {
    let mut s = Scene::battle(&["%%...#1"], "");
    s.item(1, 0, "kick").item(2, 0, "fire").bomb(3, 0, 1, 99);
    let (item, bomb) = (s.field().items().next().unwrap().id, s.field().bombs().next().unwrap().id);
    (0..5).for_each(|x| s.field_mut().crush(cell(x, 0)));
    s.run(1);
    assert_eq!(s.fields("buried", "block"), json!([true, true, false, false]));
    assert_eq!(s.fields("buried", "kind"), json!([null, "kick", "fire", null]));
    assert_eq!(s.fields("buried", "item"), json!([null, null, item, null]));
    assert_eq!(s.fields("buried", "bomb"), json!([null, null, null, bomb]));
}

#[test]
fn a_stage_tells_of_pending_releases_dead_monsters_and_the_flood() {
    let stage = r#"monsters: {"post": 1}"#;
    let mut s = Scene::campaign(&["1#D.e"], stage, "time: 2, difficulty: easy, release: 0");
    assert_eq!(s.monsters().next().unwrap().points, None);
    assert_eq!(s.bomb(3, 0, 1, 0).run(1).monsters().next().unwrap().points, Some(100));
    let release = s.run(29).bomb(3, 0, 1, 0).run(10).pending_releases().next().unwrap();
    // The flames last 28 frames, and the release is due a frame after them.
    assert_eq!((release.cell, release.from, release.frames), (cell(2, 0), ReleaseSource::Door, 19));
    assert_eq!(s.run(19).pending_releases().count(), 0);

    let flood = s.flood().unwrap();
    assert_eq!((flood.kind.as_str(), flood.count), ("pontan", 4));
    // Easy makes the clock 180 frames.
    assert!(!s.through(178).stage().unwrap().flooded && s.run(1).stage().unwrap().flooded);
    assert_eq!(s.living_monsters(), ["pontan"; 4]);
}

#[test]
fn an_arena_board_keeps_its_bombs_flames_and_tick_through_serde() {
    use blastgrid::contest::{Action, Board, Layout};
    let mut board = Board::new(&Layout::classic(15).unwrap(), 2, 1).unwrap();
    let mut seen = (false, false);
    for turn in 0..12 {
        board.step(&[if turn == 0 { Action::Bomb } else { Action::Pass }, Action::Pass]);
        let copy: Board = serde_json::from_str(&serde_json::to_string(&board).unwrap()).unwrap();
        assert_eq!(copy, board);
        seen = (seen.0 || !copy.bombs().is_empty(), seen.1 || !copy.flames().is_empty());
    }
    assert_eq!(seen, (true, true));
}
