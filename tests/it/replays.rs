use std::path::PathBuf;

use blastgrid::{
    game::{Game, Playback, RULES_VERSION, Recording},
    grid::Dir,
    level,
    sim::{
        Intent, Phase,
        config::{SEAT_LIMIT, Seat},
    },
    store::{Replay, ReplayError},
};

use crate::scene::{cell, with_bot};

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A recording of a battle, and the hash after each step. `meddle` may change the game behind its back.
fn record(steps: u64, meddle: impl Fn(&mut Game)) -> (Replay, Vec<u64>) {
    let mut game = Game::new(with_bot(level::battle(), "arcade")).unwrap();
    let (mut recording, mut hashes) = (Recording::new(&game), vec![game.hash()]);
    for _ in 0..steps {
        meddle(&mut game);
        game.step();
        recording.push(&game);
        hashes.push(game.hash());
    }
    (Replay::new("Test", recording), hashes)
}

/// If this fails, a released rule or hash has changed. See "The growth rule" in docs/code.md.
#[test]
fn every_released_replay_still_verifies() {
    // 11 arenas; 2 campaigns alone, in co-op and on easy; 5 games of random rules and buttons.
    // Format 2 has a battle and a campaign, each of 16 named seats that hold buttons.
    for (folder, count) in [("replays-v1", 11 + 2 * 3 + 5), ("replays-v2", 2)] {
        let files: Vec<_> = fixture(folder).read_dir().unwrap().collect();
        assert_eq!(files.len(), count);
        for path in files.into_iter().map(|file| file.unwrap().path()) {
            let replay = Replay::load(&path).unwrap();
            assert!(replay.whole && replay.recording.steps() > 240, "{path:?}");
            assert_eq!(Playback::new(replay.recording).unwrap().verify(), Ok(()), "{path:?}");
        }
    }
}

#[test]
fn the_fixtures_of_both_modes_still_play_as_recorded() {
    for (name, end) in [("battle-v1.bgr", Phase::MatchOver), ("campaign-v1.bgr", Phase::Playing)] {
        let replay = Replay::load(fixture(name)).unwrap();
        assert!(replay.whole && replay.recording.rules_version() == RULES_VERSION);
        let mut playback = Playback::new(replay.recording).unwrap();
        assert_eq!((playback.verify(), playback.game().phase()), (Ok(()), end), "{name}");
    }
}

#[test]
fn a_replay_survives_its_file_and_seeks_both_ways() {
    let (replay, hashes) = record(2600, |_| {});
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap(), replay);
    let mut playback = Playback::new(replay.recording).unwrap();
    for step in [2500, 1199, 1200, 0, 2600, 7] {
        playback.seek(step);
        assert_eq!(playback.game().hash(), hashes[step as usize], "{step}");
    }
    playback.seek(9999);
    assert_eq!((playback.game().steps(), playback.divergence()), (2600, None));
}

#[test]
fn every_kind_of_intent_is_recorded() {
    let mut game = Game::new(level::campaign()).unwrap();
    let mut recording = Recording::new(&game);
    let mut intent = Intent::walk(Dir::Right).with_bomb().with_action();
    (intent.older, intent.bomb_held, intent.action_held) = (Some(Dir::Down), true, true);
    game.control(1, intent);
    game.step();
    recording.push(&game);
    let stored = Replay::from_bytes(&Replay::new("Test", recording).to_bytes()).unwrap();
    let mut playback = Playback::new(stored.recording).unwrap();
    playback.step().unwrap();
    assert_eq!(playback.game().intents().collect::<Vec<_>>(), [intent]);
}

#[test]
fn verifying_names_the_first_frame_that_differs() {
    let (replay, _) = record(900, |game| {
        if game.frame() == 433 {
            game.field_mut().set_tile(cell(7, 6), blastgrid::grid::Tile::Soft);
        }
    });
    assert_eq!(Playback::new(replay.recording).unwrap().verify().unwrap_err().frame, 433);
}

#[test]
fn a_cut_off_replay_plays_as_far_as_it_goes() {
    let bytes = record(2600, |_| {}).0.to_bytes();
    let cut = Replay::from_bytes(&bytes[..bytes.len() * 3 / 4]).unwrap();
    assert!(!cut.whole && (600..2600).contains(&cut.recording.steps()));
    assert_eq!(Playback::new(cut.recording).unwrap().verify(), Ok(()));
    for length in (0..bytes.len()).step_by(37) {
        assert!(Replay::from_bytes(&bytes[..length]).map_or(true, |replay| !replay.whole));
    }
}

#[test]
fn other_files_and_newer_formats_are_refused() {
    assert!(matches!(Replay::from_bytes(b"(map: [])"), Err(ReplayError::NotAReplay)));
    assert!(matches!(Replay::from_bytes(b"BLASTGRID REPLAY\n\x03"), Err(ReplayError::Newer(3))));
}

fn verify_its_file(recording: Recording) -> (bool, u64) {
    let replay = Replay::from_bytes(&Replay::new("Test", recording).to_bytes()).unwrap();
    let mut playback = Playback::new(replay.recording).unwrap();
    assert_eq!(playback.verify(), Ok(()));
    (replay.whole, playback.game().steps())
}

#[test]
fn sixteen_seats_keep_their_names_and_their_own_intents() {
    let mut config = level::campaign();
    config.seats = vec![Seat::human(); SEAT_LIMIT];
    config.seats[15].name = Some("Zoë 十六".into());
    let mut game = Game::new(config).unwrap();
    let mut recording = Recording::new(&game);
    let mut intents = [Intent::default(); 16];
    intents[15] = Intent::walk(Dir::Down);
    intents[15].bomb_held = true;
    for _ in 0..130 {
        assert!(game.step_with(&intents));
        recording.push(&game);
    }
    let replay = Replay::from_bytes(&Replay::new("Test", recording).to_bytes()).unwrap();
    assert_eq!(replay.recording.config().seats[15].name.as_deref(), Some("Zoë 十六"));
    let mut playback = Playback::new(replay.recording).unwrap();
    assert_eq!(playback.verify(), Ok(()));
    assert!(playback.game().intents().eq(intents));
}

#[test]
fn a_recording_begun_late_has_the_whole_game() {
    let mut game = Game::new(level::battle()).unwrap();
    game.skip_intro();
    game.control(1, Intent::walk(Dir::Right));
    (0..200).for_each(|_| game.step());
    let mut recording = Recording::new(&game);
    for _ in 0..100 {
        game.step();
        recording.push(&game);
    }
    assert_eq!(verify_its_file(recording), (true, 120 + 200 + 100));
}

#[test]
fn a_recording_that_cannot_have_the_whole_game_says_so() {
    let mut game = Game::new(level::battle()).unwrap();
    let mut skipping = Recording::new(&game);
    for step in 0..20 {
        game.step();
        if step != 7 {
            skipping.push(&game);
        }
    }
    assert_eq!(verify_its_file(skipping), (false, 7));

    let mut joined = Game::new(level::battle()).unwrap();
    joined.restore(&game.snapshot()).unwrap();
    game.field_mut().crush(cell(1, 2));
    for game in [joined, game] {
        assert_eq!(verify_its_file(Recording::new(&game)), (false, 0));
    }
}

#[test]
fn a_recording_has_a_skipped_intro_and_keeps_its_frames_when_the_game_is_reset() {
    let mut game = Game::new(level::battle()).unwrap();
    let mut recording = Recording::new(&game);
    game.skip_intro();
    for _ in 0..10 {
        game.step();
        recording.push(&game);
    }
    assert_eq!(verify_its_file(recording), (true, 120 + 10));

    let mut game = Game::new(level::campaign()).unwrap();
    let mut recording = Recording::new(&game);
    for step in 0..50 {
        if step == 20 {
            game.reset_to_stage(7).unwrap();
        }
        game.step();
        recording.push(&game);
    }
    assert_eq!(verify_its_file(recording), (false, 20));
}
