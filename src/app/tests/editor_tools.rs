//! The editor's brushes and tools, through the keys and the mouse.

use std::{fs, path::Path};

use bevy::{
    input::{ButtonState, keyboard::Key, mouse::MouseButtonInput},
    prelude::*,
};

use super::{EditorPage, Rig, Screen, folder};
use crate::{
    app::{
        Draft,
        editor::{Editor, Side, Survey},
        view::{Framing, point},
    },
    grid::{Cell, Starts, classic_rows},
    level::Level,
    sim::Floor,
};

const OPEN: &str = r#"(map: ["1.....", "......", "......", "......", ".....2"])"#;

pub(super) fn editing(home: &Path, text: &str) -> Rig {
    fs::write(home.join("mine.ron"), text).unwrap();
    Rig::editing(home, "mine.ron")
}

impl Rig {
    /// Types on a US keyboard, on which W, A, S and D steer in most menus.
    pub(super) fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let (position, key) = match letter.to_ascii_lowercase() {
                ' ' => (KeyCode::Space, Key::Space),
                'w' => (KeyCode::KeyW, Key::Character(letter.to_string().into())),
                'a' => (KeyCode::KeyA, Key::Character(letter.to_string().into())),
                's' => (KeyCode::KeyS, Key::Character(letter.to_string().into())),
                'd' => (KeyCode::KeyD, Key::Character(letter.to_string().into())),
                _ => (KeyCode::KeyZ, Key::Character(letter.to_string().into())),
            };
            self.typed(position, key, true).key(position, false).frames(2);
        }
        self
    }

    /// Takes the cursor to a tile with the arrows.
    pub(super) fn go_to(&mut self, x: i32, y: i32) -> &mut Self {
        let from = self.get::<Editor>().cursor;
        for (steps, back, on) in [
            (x - from.x, KeyCode::ArrowLeft, KeyCode::ArrowRight),
            (y - from.y, KeyCode::ArrowUp, KeyCode::ArrowDown),
        ] {
            (0..steps.abs()).for_each(|_| _ = self.tap(if steps < 0 { back } else { on }));
        }
        self
    }

    pub(super) fn press_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.go_to(x, y).tap(KeyCode::Space)
    }

    pub(super) fn draft_text(&self) -> String {
        self.get::<Editor>().draft.text().text().trim_end().into()
    }

    fn point_at(&mut self, x: i32, y: i32) -> &mut Self {
        let position = self.get::<Framing>().to_window(point(Cell::new(x, y)));
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.set_cursor_position(Some(position));
        self.send(CursorMoved { window: self.window, position, delta: Some(Vec2::ONE) }).frames(2)
    }

    fn mouse(&mut self, button: MouseButton, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button, state, window: self.window }).frames(2)
    }

    fn drag(&mut self, button: MouseButton, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.point_at(from.0, from.1).mouse(button, ButtonState::Pressed);
        self.point_at(to.0, to.1).mouse(button, ButtonState::Released)
    }
}

#[test]
fn an_arena_with_a_belt_a_cache_and_a_monster_is_made_saved_reopened_and_played() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.choose("Level editor").choose("New arena");
    rig.write(">").press_at(3, 1).write("%").press_at(5, 1).write("k").tap(KeyCode::Space);
    rig.write("n").press_at(7, 5);
    rig.tap(KeyCode::Escape).choose("Save as").write("Sandy Yard").tap(KeyCode::Enter);
    rig.tap(KeyCode::Escape).choose("Leave the editor");
    assert_eq!(rig.screen(), Screen::Workshop);

    rig.write("sandy").frames(4).find("Sandy Yard", |rig| rig.tap(KeyCode::ArrowDown));
    let draft = &rig.tap(KeyCode::Enter).get::<Editor>().draft;
    assert_eq!(draft.path(), Some(&*home.path().join("arenas/sandy-yard.ron")));
    let cache = draft.legend().meaning(draft.marks()[Cell::new(5, 1)]).unwrap();
    assert_eq!(cache.to_string(), "soft block, item kick");

    let game = rig.tap(KeyCode::F5).game();
    assert!(matches!(game.field().floors().at(Cell::new(3, 1)), Floor::Belt { .. }));
    let monsters =
        Vec::from_iter(game.monsters().map(|it| (it.species.id.to_string(), it.walker.cell())));
    assert_eq!(monsters, [("onil".into(), Cell::new(7, 5))]);
    assert_eq!(rig.start_playing().tap(KeyCode::F5).screen(), Screen::Editor);
}

#[test]
fn every_brush_is_picked_by_its_character_and_paints_a_map_that_loads() {
    let home = folder();
    let row = ".".repeat(90);
    for legend in ["", r#"legend: {"G": (floor: ice)}, // mine"#] {
        let mut rig = editing(home.path(), &format!("(\n{legend}\nmap: [\"{row}\", \"{row}\"])"));
        // 9 blocks, 16 starts, 15 floors, 26 items, and 8 monsters with their spot.
        for _ in 0..75 {
            let held = rig.get::<Editor>().brush().character;
            rig.write("#").write(&held.to_string());
            assert_eq!(rig.get::<Editor>().brush().character, held);
            rig.tap(KeyCode::Space).tap(KeyCode::ArrowRight).tap(KeyCode::Tab);
        }
        // A warp needs another of its link.
        rig.write("@").press_at(80, 1).write("W").press_at(82, 1).control("s");
        let level = Level::load(home.path().join("mine.ron")).unwrap_or_else(|it| panic!("{it}"));
        let battle = level.config.battle().unwrap();
        assert_eq!(battle.legend.parse(&battle.map).unwrap().starts().len(), 16);
        // A second warp, 4 timed blocks, 7 starts, the items and the monsters.
        assert_eq!(battle.legend.iter().count(), 46 + usize::from(!legend.is_empty()));
        assert_eq!(battle.legend.meaning('G').unwrap().opens.is_some(), legend.is_empty());
        assert!(rig.draft_text().contains(legend.split(',').next_back().unwrap()));
    }
}

#[test]
fn a_mirrored_belt_is_reflected_and_an_entry_goes_with_its_last_tile() {
    let home = folder();
    let text = r#"(map: ["1....", ".....", ".....", "....2"])"#;
    let mut rig = editing(home.path(), text);
    rig.control("m").control("m").control("m").write(">").tap(KeyCode::Space);
    assert_eq!(rig.rows()[1..3], [".>.<.", ".>.<."]);
    assert!(rig.write("G").tap(KeyCode::Space).draft_text().contains("(block: hard, opens: 30)"));
    assert_eq!(rig.write(".").tap(KeyCode::Space).draft_text(), text);
}

#[test]
fn shapes_are_made_by_two_presses_or_a_drag_and_each_is_one_step_to_undo() {
    let home = folder();
    let mut rig = editing(home.path(), OPEN);
    rig.control("o").press_at(1, 1).press_at(4, 3);
    assert_eq!(rig.rows(), ["1.....", ".####.", ".#..#.", ".####.", ".....2"]);
    rig.control("f").write("%").press_at(2, 2);
    assert_eq!(rig.rows()[2], ".#%%#.");
    rig.control("r").drag(MouseButton::Right, (3, 1), (4, 3));
    assert_eq!(rig.rows()[1..4], [".##...", ".#%...", ".##..."]);
    rig.control("z").control("z").control("z").control("l").drag(MouseButton::Left, (1, 0), (4, 3));
    assert_eq!(rig.rows(), ["1%....", "..%...", "...%..", "....%.", ".....2"]);
    rig.press_at(0, 4).tap(KeyCode::Escape).press_at(1, 4);
    assert_eq!((rig.screen(), rig.rows()[4].as_str()), (Screen::Editor.into(), ".....2"));
}

#[test]
fn a_tile_is_picked_and_a_selection_pasted_into_another_file_with_its_meanings() {
    let home = folder();
    let other = r#"(legend: {"&": (floor: ice)}, map: ["1...", "...2"])"#;
    fs::create_dir(home.path().join("arenas")).unwrap();
    fs::write(home.path().join("arenas/other.ron"), other).unwrap();
    let mut rig = editing(home.path(), r#"(legend: {"&": (bomb: 5)}, map: ["1&%.", "...2"])"#);
    rig.control("i").press_at(2, 0).press_at(0, 1);
    assert_eq!(rig.rows(), ["1&%.", "%..2"]);
    rig.control("e").press_at(0, 0).press_at(2, 0).control("c").tap(KeyCode::Delete);
    assert_eq!(rig.rows()[0], "....");

    rig.tap(KeyCode::Escape).tap(KeyCode::Escape).choose("Leave the editor");
    rig.choose("Leave without saving").frames(4).choose("other").control("v").press_at(0, 1);
    let draft = &rig.get::<Editor>().draft;
    let meaning = |x| draft.legend().meaning(draft.marks()[Cell::new(x, 1)]).unwrap().to_string();
    assert_eq!([0, 1, 2].map(meaning), ["floor", "bomb of range 5", "soft block"]);
    assert!(rig.draft_text().contains(r#""&": (floor: ice)"#));
}

#[test]
fn a_map_is_resized_from_any_edge_inside_its_wall_and_comments_stay_on_their_rows() {
    let home = folder();
    let file = |rows: &[&str]| format!("(map: [\n    {}\n])", rows.join("\n    "));
    let (top, bottom) = (r##""#1.#", // top"##, r##""#.2#", // bottom"##);
    let wall = "\"####\",";
    let text = file(&[wall, top, bottom, wall]);
    let mut rig = editing(home.path(), &text);
    rig.tap(KeyCode::Escape).choose("Size").tap(KeyCode::ArrowRight);
    assert_eq!(rig.draft_text(), file(&[wall, "\"#..#\",", top, bottom, wall]));
    rig.find("Bottom", |rig| rig.tap(KeyCode::ArrowDown)).tap(KeyCode::ArrowLeft);
    assert_eq!(rig.draft_text(), file(&[wall, "\"#..#\",", "\"#12#\", // top", wall]));
    rig.choose("Left").choose("Right");
    assert_eq!(rig.rows(), ["######", "#....#", "#.12.#", "######"]);
    (0..4).for_each(|_| _ = rig.control("z"));
    assert_eq!((rig.screen(), rig.draft_text()), (EditorPage::Size.into(), text));
}

#[test]
fn resizing_from_the_middle_keeps_the_corners_and_the_pillars() {
    let mut classic = Draft::open(None).unwrap();
    classic.resize(Side::Width, true);
    classic.resize(Side::Height, false);
    assert_eq!(classic.marks().rows(), classic_rows(17, 11, true, &Starts::Corners(4)));
    assert_eq!((0..9).filter(|_| classic.resize(Side::Height, false)).count(), 4);
}

#[test]
fn the_balance_report_lies_over_the_map_and_starts_again_when_that_changes() {
    let home = folder();
    // The first pressure block lands on the second start.
    let mut rig = editing(home.path(), super::QUICK);
    rig.tap(KeyCode::F6).until(|rig| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        rig.get::<Survey>().balance.rounds() >= 30
    });
    assert!(rig.frames(1).shows("Unfair") && rig.shows("100%") && rig.shows("of 500 rounds"));
    assert!(rig.press_at(0, 0).shows("until its errors are mended") && !rig.shows("100%"));
    assert!(!rig.tap(KeyCode::F6).shows("until its errors are mended"));
}

#[test]
fn a_thing_keeps_the_floor_under_it_and_pasting_reflects_a_belt_of_ones_own() {
    let home = folder();
    let fast = r#"{"&": (floor: belt, dir: right, speed: 4)}"#;
    let text = format!(r#"(legend: {fast}, map: ["1&..2", ".~O.."])"#);
    let mut rig = editing(home.path(), &text);
    rig.write("m").press_at(1, 1).press_at(2, 1);
    rig.control("e").press_at(0, 0).press_at(1, 0).control("c");
    rig.control("m").control("v").press_at(0, 0);
    let draft = &rig.get::<Editor>().draft;
    let tile = |(x, y)| draft.legend().meaning(draft.marks()[Cell::new(x, y)]).unwrap().to_string();
    assert_eq!(
        [(1, 1), (2, 1), (3, 0), (4, 0)].map(tile),
        ["ice, monster ballom", "monster ballom", "belt left, 4 tiles a second", "start 2"]
    );
    rig.tap(KeyCode::Escape).tap(KeyCode::Escape).control("s");
    assert!(fs::read_to_string(home.path().join("mine.ron")).unwrap().contains("dir: left"));
}
