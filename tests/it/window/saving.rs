//! What the real window leaves on disk: beside a second one, after a signal, and when killed.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Read,
    path::Path,
    process::Stdio,
    thread::sleep,
    time::{Duration, Instant},
};

use blastgrid::{sim::config::Progress, store::Replay};
use serde::{Deserialize, de::DeserializeOwned};

use super::{Desktop, Process};
use crate::cli::Home;

/// Walking right picks up a bomb, for 1,000 points, and clears a stage. The last has no exit in reach.
fn walk(stages: usize) -> String {
    let stages = r#"(power_up: "bomb"),"#.repeat(stages);
    let last = r#"(map: ["1#D"])"#;
    format!(
        r#"(map: ["1xx"], time: 0, intro_seconds: 0, clear_seconds: 0, stages: [{stages}{last}])"#
    )
}

#[derive(Deserialize)]
struct Stored<T> {
    data: T,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Save {
    progress: Progress,
}

#[derive(Deserialize)]
struct Score {
    points: u64,
}

/// A file that is there must be whole.
fn stored<T: DeserializeOwned + Default>(home: &Home, name: &str) -> T {
    let text = fs::read_to_string(home.0.path().join(name));
    text.map_or_else(|_| T::default(), |text| ron::from_str::<Stored<T>>(&text).unwrap().data)
}

/// The stage of each save, by the name of its campaign's file.
fn saves(home: &Home) -> BTreeMap<String, u32> {
    let saves: BTreeMap<String, Save> = stored(home, "saves.ron");
    let name = |path: &str| Path::new(path).file_stem().unwrap().to_str().unwrap().to_owned();
    saves.iter().map(|(path, save)| (name(path), save.progress.stage)).collect()
}

fn scores(home: &Home) -> Vec<u64> {
    stored::<Vec<Score>>(home, "scores.ron").iter().map(|score| score.points).collect()
}

fn wait_for(what: &str, mut has_come: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !has_come() {
        assert!(Instant::now() < deadline, "{what} never came");
        sleep(Duration::from_millis(1));
    }
}

impl Desktop {
    /// Starts a game, and waits until it is on show and has the keyboard.
    fn play(&self, home: &Home, line: &str) -> Process {
        self.sees("an empty screen", |picture| !picture.has_panels());
        let mut command = home.command(line);
        command.env("DISPLAY", &self.display).stderr(Stdio::piped());
        let game = Process(command.spawn().unwrap());
        self.sees("the game's panels", |picture| picture.has_panels());
        self.tool("xdotool mousemove 0 0 search --name ^Blastgrid$ windowfocus --sync");
        game
    }
}

impl Process {
    /// Sends the signal twice, as a closing terminal or an impatient person does.
    fn quits_quietly_on(mut self, signal: rustix::process::Signal) {
        let pid = rustix::process::Pid::from_child(&self.0);
        (0..2).for_each(|_| rustix::process::kill_process(pid, signal).unwrap());
        let mut errors = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        // System libraries print errors of their own, about sound and Wayland.
        assert!(self.0.wait().unwrap().success() && !errors.contains("error: the"), "{errors}");
    }
}

#[test]
fn a_signal_ends_the_window_quietly_with_its_replay_saved() {
    use rustix::process::Signal;
    let desktop = Desktop::new();
    for signal in [Signal::INT, Signal::HUP] {
        let home = Home::with(&[("yard.ron", r#"(map: ["1#2"], time: 0)"#)]);
        desktop.play(&home, "battle --arena yard.ron --record out.bgr").quits_quietly_on(signal);
        let replay = Replay::load(home.0.path().join("out.bgr")).unwrap();
        assert!(replay.whole);
    }
}

#[test]
fn two_windows_keep_each_others_saves_and_scores() {
    let home = Home::with(&[("short.ron", &walk(1)), ("long.ron", &walk(2))]);
    let desktops = [Desktop::new(), Desktop::new()];
    let games = [
        desktops[0].play(&home, "campaign short.ron"),
        desktops[1].play(&home, "campaign long.ron"),
    ];
    desktops.iter().for_each(|desktop| _ = desktop.tool("xdotool keydown d"));
    let expected = BTreeMap::from([("short".into(), 2), ("long".into(), 3)]);
    wait_for("both saves", || saves(&home) == expected);
    games.into_iter().for_each(|game| game.quits_quietly_on(rustix::process::Signal::TERM));
    assert_eq!((saves(&home), scores(&home)), (expected, vec![2000, 1000]));
}

#[test]
fn a_record_over_another_kind_of_file_is_refused_before_the_window_opens() {
    let arena = r#"(map: ["1#2"])"#;
    let home = Home::with(&[("my.ron", arena)]);
    let ran = home.run("battle --arena my.ron --record my.ron");
    assert!(ran.code == 1 && ran.err.contains("not a replay"), "{}", ran.err);
    assert_eq!(fs::read_to_string(home.0.path().join("my.ron")).unwrap(), arena);
}

#[test]
#[ignore = "opens the window a hundred times, which takes minutes"]
fn a_hundred_kills_during_saves_lose_nothing() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let folders = [home.0.path().to_owned(), home.0.path().join("replays")];
    let mut most_unfinished = 0;
    for kill in 0..100 {
        let name = format!("run-{kill}");
        fs::write(home.0.path().join(format!("{name}.ron")), walk(200)).unwrap();
        let mut game = desktop.play(&home, &format!("campaign {name}.ron --record out.bgr"));
        desktop.tool("xdotool keydown d");
        wait_for("a save", || saves(&home).contains_key(&name) && !scores(&home).is_empty());
        let before = (saves(&home), scores(&home));

        // A save locks the folder, and has a file open there. Replays are written just before.
        let open_files = format!("/proc/{}/fd", game.0.id());
        let is_writing_in = |folder: &Path| {
            let links = fs::read_dir(&open_files).unwrap().flatten();
            let mut files = links.filter_map(|link| fs::read_link(link.path()).ok());
            files.any(|file| file.parent() == Some(folder) && !file.ends_with("replays"))
        };
        wait_for("a write", || match kill % 3 {
            0 => File::open(&folders[0]).unwrap().try_lock().is_err(),
            nth => is_writing_in(&folders[nth - 1]),
        });
        game.0.kill().unwrap();
        drop(game);
        desktop.tool("xdotool keyup d");

        let after = (saves(&home), scores(&home));
        assert!(before.0.iter().all(|(name, stage)| after.0[name] >= *stage), "kill {kill}");
        assert!((0..before.1.len()).all(|rank| after.1[rank] >= before.1[rank]), "kill {kill}");
        for folder in &folders {
            let mut unfinished = 0;
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                match path.extension().and_then(|ending| ending.to_str()) {
                    Some("bgr") => assert!(Replay::load(path).unwrap().whole),
                    Some("ron") | None => {}
                    _ => unfinished += 1,
                }
            }
            most_unfinished = most_unfinished.max(unfinished);
        }
    }
    println!("the most unfinished files in a folder at one time: {most_unfinished}");
    assert!(saves(&home).len() == 100 && most_unfinished <= 1);
}
