//! Floors, timed walls and the later items in the window: in play and in the lobby.

use std::fs;

use bevy::prelude::*;

use super::{LobbyPage, Rig, Screen, folder, view::humans};
use crate::{
    app::assets::{FloorArt, Picture, Pose},
    grid::Dir,
    level::Theme,
};

#[test]
fn a_bomb_is_carried_while_its_key_is_held_and_thrown_on_release() {
    let home = folder();
    let arena =
        r#"(map: ["1.......#2"], time: 0, intro_seconds: 0, rules: (start: (throw: true)))"#;
    let mut rig = Rig::playing(home.path(), arena, humans(2));
    rig.start_playing()
        .tap(KeyCode::KeyD)
        .tap(KeyCode::Space)
        .key(KeyCode::Space, true)
        .frames(300);
    assert_eq!(rig.pictures(Picture::Bomber { character: 1, pose: Pose::Carry(Dir::Right, 0) }), 1);
    rig.key(KeyCode::Space, false).frames(60);
    assert_eq!(rig.game().field().bombs().next().unwrap().cell.x, 3);
}

#[test]
fn a_gate_is_shown_until_it_opens_and_floors_go_with_their_arena() {
    let home = folder();
    let arena = r#"(map: ["1GOO#2"], legend: {"G": (block: hard, opens: 2)}, intro_seconds: 0)"#;
    let mut rig = Rig::playing(home.path(), arena, humans(2));
    let seen = |rig: &mut Rig| {
        [FloorArt::Gate(0), FloorArt::Hole]
            .map(|art| rig.pictures(Picture::Floor(Theme::Meadow, art)))
    };
    assert_eq!(seen(rig.start_playing()), [1, 2]);
    assert_eq!(seen(rig.frames(125)), [0, 2]);
    rig.tap(KeyCode::Escape).choose("Quit to title").choose("Quit to title");
    assert_eq!(seen(&mut rig), [0, 0]);
}

#[test]
fn an_arena_is_chosen_from_the_grid_and_brings_its_bombers_and_teams() {
    let home = folder();
    fs::create_dir(home.path().join("arenas")).unwrap();
    let arena = r#"(name: "Trio", map: ["1#2#3#4"], teams: [1, 1, 2])"#;
    fs::write(home.path().join("arenas/trio.ron"), arena).unwrap();
    let mut rig = Rig::title(home.path());
    assert_eq!(rig.choose("Battle").choose("All arenas").screen(), LobbyPage::Arenas);
    // The user's arenas are on the last page.
    assert!(rig.focus_is_on("Classic") && rig.tap(KeyCode::ArrowLeft).focus_is_on("Trio (4)"));
    assert_eq!(rig.tap(KeyCode::Space).screen(), Screen::Lobby);
    let teams = |rig: &Rig| rig.game().bombers().map(|bomber| bomber.team).collect::<Vec<_>>();
    assert_eq!(teams(rig.frames(45).choose("Start").start_playing()), [1, 1, 2]);

    rig.tap(KeyCode::Escape).choose("Back to lobby").choose("Back to lobby");
    rig.find("Bombers", |rig| rig.tap(KeyCode::ArrowDown)).tap(KeyCode::ArrowRight);
    assert_eq!(teams(rig.choose("Start").start_playing()), [1, 1, 2, 3]);
}
