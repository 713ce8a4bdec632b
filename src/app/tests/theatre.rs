//! The turn-based games in the window.

use std::time::Duration;

use super::*;
use crate::{
    app::theatre::ContestShow,
    contest::{
        Board, Broadcast, Layout,
        runner::{Entrant, Fixture},
    },
    grid::Cell,
    tower::{Attempt, Room, Script, Tower},
};

fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

impl Rig {
    fn broadcast(&self) -> &Broadcast {
        &self.app.world().resource::<ContestShow>().broadcast
    }
}

#[test]
fn a_humans_presses_are_turns_and_leaving_ends_the_game() {
    let entrants = ["builtin:idle", "human"].map(|name| Entrant::find(Path::new(name)).unwrap());
    let fixture = Fixture {
        seed: 1,
        start: Board::new(&Layout::classic(5).unwrap(), 2, 1).unwrap(),
        entrants: entrants.iter().collect(),
        timeout: Duration::ZERO,
        max_turns: 50,
    };
    let (home, (broadcast, mut relay)) = (folder(), Broadcast::live(&fixture));
    std::thread::scope(|scope| {
        let game = scope.spawn(move || fixture.play(&mut relay).is_some());
        let mut rig = Rig::new(home.path(), Launch::Contest(Box::new(broadcast)));
        assert!(rig.frames(120).shows("TICK 0"));
        // A step into the wall is no turn. The others are typed faster than turns are shown.
        rig.tap(KeyCode::KeyS).tap(KeyCode::KeyA).tap(KeyCode::Space).tap(KeyCode::KeyE);
        rig.until(|rig| rig.shows("TICK 3")).frames(60);
        let board = rig.broadcast().boards.last().unwrap();
        assert_eq!(
            (board.tick(), board.bombs()[0].cell, board.bombs()[0].timer),
            (3, Cell::new(2, 3), 2)
        );
        assert_eq!(rig.drop_file(&self::fixture("battle-v1.bgr")).screen(), Screen::Contest);
        assert!(rig.tap(KeyCode::Escape).focus_is_on("Keep playing"));
        assert_eq!(rig.tap(KeyCode::Space).screen(), Screen::Contest);
        drop(rig);
        assert!(!game.join().unwrap());
    });
}

#[test]
fn a_dropped_record_plays_steps_and_leads_back_to_the_title() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert_eq!(rig.drop_file(&fixture("contest-v1.bgr")).screen(), Screen::Contest);
    rig.tap(KeyCode::Space)
        .tap(KeyCode::ArrowRight)
        .tap(KeyCode::ArrowRight)
        .tap(KeyCode::ArrowLeft);
    assert!(rig.frames(60).shows("TICK 1"));
    rig.tap(KeyCode::Space).tap(KeyCode::ArrowUp).tap(KeyCode::ArrowUp).tap(KeyCode::ArrowUp);
    rig.until(|rig| rig.shows("P1 WINS!") && rig.shows("fell to P1's bomb"));
    assert_eq!(rig.tap(KeyCode::Escape).screen(), Screen::Title);
}

#[test]
fn a_climb_is_told_turn_by_turn_and_ends_on_its_score() {
    let room = Room::new(&Tower::find(Path::new("beginner")).unwrap(), 2, false, "Ada");
    let mut script = Script::start(&fixture("tower/beginner.rb"), Duration::from_secs(60)).unwrap();
    let attempt = Attempt::play(room, &mut script, |_, _, _| Ok::<_, ()>(())).unwrap();
    let home = folder();
    let mut rig = Rig::new(home.path(), Launch::Tower(vec![attempt]));
    rig.until(|rig| rig.shows("Ada attacks forward and hits Sludge."));
    rig.until(|rig| rig.shows("FLOOR PASSED"));
    assert!(rig.shows("Points 12 + time bonus 10 + clear bonus 4 = 26"));
}
