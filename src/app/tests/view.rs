//! How the arena and the panels share the window, and what the player is shown of a game.

use bevy::prelude::*;

use super::{QUIET, Rig, folder};
use crate::{
    app::{
        Launch, Setup,
        assets::{Decal, Picture},
        hud::Minimap,
        session::Session,
        view::{Framing, Layout, Panels, Spot, point},
    },
    grid::{Cell, Starts, Tile, classic_rows},
    level::{Level, catalog::Source},
    sim::{Phase, config::Seat},
};

impl Rig {
    /// Opens on a level, with this many humans and nobody else.
    pub(super) fn playing(home: &std::path::Path, text: &str, seats: Vec<Seat>) -> Self {
        let recipe = move |level: &Level| {
            let mut config = level.config.clone();
            config.seats = seats.clone();
            Ok(config)
        };
        let level = Level::parse("test", text).unwrap();
        let setup = Setup::new(Source::Shipped("test"), level, std::sync::Arc::new(recipe));
        Self::new(home, Launch::Play(Box::new(setup)))
    }

    fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set_physical_resolution(width, height);
        self.frames(2)
    }

    /// The visible sprites and images of this picture.
    pub(super) fn pictures(&mut self, wanted: Picture) -> usize {
        let mut all = self.app.world_mut().query::<(&Picture, &Visibility)>();
        let seen = all.iter(self.app.world()).filter(|(_, seen)| *seen != Visibility::Hidden);
        seen.filter(|&(&picture, _)| picture == wanted).count()
    }

    fn is_in_view(&self, seat: u8) -> bool {
        let at = point(self.game().bomber(seat).unwrap().cell());
        self.get::<Layout>().room.contains(self.get::<Framing>().to_window(at))
    }
}

pub(super) fn humans(count: usize) -> Vec<Seat> {
    vec![Seat::human(); count]
}

fn open_map(width: u16, height: u16, starts: &[(i32, i32)]) -> String {
    let starts = Starts::At(starts.iter().map(|&(x, y)| Cell::new(x, y)).collect());
    format!("(map: {:?}, density: 0, time: 0)", classic_rows(width, height, true, &starts))
}

#[test]
fn the_arena_fills_nine_tenths_of_its_room_at_any_size_on_whole_pixels() {
    let home = folder();
    let mut rig = Rig::playing(home.path(), &open_map(15, 13, &[(1, 1), (13, 11)]), humans(2));
    let sizes = (0..60).map(|nth| (640 + nth * 37, 480 + nth * 211 % 1000));
    for (width, height) in sizes.chain([(800, 600), (1200, 680), (1920, 1080), (2560, 1080)]) {
        let framing = *rig.resize(width, height).get::<Framing>();
        let room = rig.get::<Layout>().room;
        let fill = (vec2(15.0, 13.0) * framing.tile / room.size()).max_element();
        assert!((0.9..=1.0).contains(&fill), "{fill} of {width}x{height}");
        assert_eq!((framing.tile.fract(), framing.corner.fract()), (0.0, Vec2::ZERO));
    }
    assert_eq!(rig.resize(1200, 680).get::<Layout>().panels, Some(Panels::Sides));
    assert_eq!(rig.resize(800, 600).get::<Layout>().panels, Some(Panels::Top));
}

#[test]
fn a_large_arena_keeps_its_humans_in_view_and_has_a_small_map() {
    let home = folder();
    let mut near = Rig::playing(home.path(), &open_map(101, 101, &[(1, 1), (5, 1)]), humans(2));
    // 17 of its 101 rows, in 720 pixels.
    assert_eq!((near.get::<Framing>().tile, near.count::<Minimap>()), (40.0, 1));
    near.start_playing().key(KeyCode::ArrowRight, true);
    for _ in 0..1200 {
        assert!(near.frames(1).is_in_view(1) && near.is_in_view(2));
    }
    assert!(near.game().bomber(2).unwrap().cell().x > 50 && near.get::<Framing>().tile < 20.0);
    assert_eq!(Rig::playing(home.path(), QUIET, humans(2)).count::<Minimap>(), 0);
}

#[test]
fn the_alarm_and_the_first_warnings_come_three_seconds_before_sudden_death() {
    let home = folder();
    let arena = r#"(map: [".....1#2....."], time: 30, sudden_death: (at: 25), intro_seconds: 0)"#;
    let mut rig = Rig::playing(home.path(), arena, humans(2));
    let warning = Picture::Decal(Decal::Warning);
    assert_eq!(rig.until(|rig| rig.game().frame() >= 110).pictures(warning), 0);
    // It starts on frame 300, and its first block still falls half a second later.
    assert_eq!(rig.until(|rig| rig.shows("HURRY!")).game().frame(), 120);
    assert!(rig.pictures(warning) > 0);
    let has_fallen = |rig: &Rig| rig.game().field().tiles()[Cell::new(0, 0)] == Tile::Hard;
    assert_eq!(rig.until(has_fallen).game().frame(), 331);
}

#[test]
fn teams_show_on_bombers_and_panels_only_when_there_are_teams() {
    let home = folder();
    let arena = r#"(map: ["1#2#3"], time: 0)"#;
    let mut seats = humans(3);
    assert_eq!(Rig::playing(home.path(), arena, seats.clone()).pictures(Picture::TeamBadge(1)), 0);
    seats[2].team = Some(1);
    let mut rig = Rig::playing(home.path(), arena, seats);
    assert_eq!([1, 2].map(|team| rig.pictures(Picture::TeamBadge(team))), [4, 2]);
}

#[test]
fn a_bomb_names_its_owner_and_is_in_front_of_whoever_stands_on_it() {
    let home = folder();
    let mut rig = Rig::playing(home.path(), QUIET, humans(2));
    rig.start_playing().tap(KeyCode::Enter);
    assert_eq!([1, 2].map(|seat| rig.pictures(Picture::SeatNumber(seat))), [0, 1]);
    let mut sprites = rig.app.world_mut().query_filtered::<(&Name, &Transform), With<Spot>>();
    let mut depth = |wanted: &str| {
        let found = sprites.iter(rig.app.world()).find(|(name, _)| name.as_str() == wanted);
        found.unwrap().1.translation.z
    };
    assert!(depth("Bomb") > depth("Bomber 2"));
}

#[test]
fn the_first_stage_says_its_goal() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert!(rig.choose("Campaign").choose("New game").shows("find the exit"));
    assert_eq!(rig.get::<Session>().game().phase(), Phase::Intro);
}
