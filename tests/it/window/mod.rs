//! The real binary in a real window, under Xvfb, with real key presses.

mod desktop;
#[cfg(feature = "online")]
mod online;
mod saving;

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use blastgrid::{game::Playback, sim::EventKind, store::Replay};

use crate::cli::{Home, Ran};

const FOCUS_BLUE: [u8; 3] = [0x2b, 0x4a, 0x9c];
const PANEL: [u8; 3] = [0x26, 0x20, 0x38];
const GOOD: [u8; 3] = [0xb0, 0xe5, 0x63];
const GRASS: [[u8; 3]; 2] = [[0x45, 0x9c, 0x48], [0x3e, 0x90, 0x46]];

/// Killed when dropped, so that a failed test leaves nothing running.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    _server: Process,
}

impl Desktop {
    fn new() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let started = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(started.expect("Xvfb is needed; scripts/test installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    fn tool(&self, line: &str) -> Vec<u8> {
        let mut words = line.split_whitespace();
        let output = Command::new(words.next().unwrap())
            .args(words)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Waits for the picture to pass `test`, however slow the machine.
    fn sees(&self, what: &str, test: impl Fn(&Picture) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !test(&Picture(self.tool("import -window root -depth 8 rgb:-"))) {
            assert!(Instant::now() < deadline, "never saw {what}");
            sleep(Duration::from_millis(40));
        }
    }

    /// Presses a key, and waits for the menu's highlight to move or go.
    fn press(&self, key: &str) {
        let before = Picture(self.tool("import -window root -depth 8 rgb:-")).highlight();
        self.tool(&format!("xdotool key {key}"));
        self.sees(&format!("an answer to {key}"), |picture| picture.highlight() != before);
    }
}

struct Picture(Vec<u8>);

impl Picture {
    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.0[3 * (y * 1280 + x)..][..3].try_into().unwrap()
    }

    /// The top left of the highlighted menu row: the first long run of its colour.
    fn highlight(&self) -> Option<(usize, usize)> {
        let is_row =
            |&(x, y): &(usize, usize)| (x..x + 300).all(|x| self.pixel(x, y) == FOCUS_BLUE);
        (0..720).flat_map(|y| (0..980).map(move |x| (x, y))).find(is_row)
    }

    /// The middle of a tile of the 15x13 arena: tiles are 55 pixels, between the panels.
    fn tile(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixel(228 + 55 * x + 28, 3 + 55 * y + 28)
    }

    /// Whether a game's panels are up: a bar across the top, or a card on the left.
    fn has_panels(&self) -> bool {
        [(5, 5), (205, 175)].into_iter().any(|(x, y)| self.pixel(x, y) == PANEL)
    }

    fn is_grass(&self, x: usize, y: usize) -> bool {
        GRASS.contains(&self.tile(x, y))
    }
}

#[test]
fn a_player_goes_through_the_menu_walks_and_breaks_a_block() {
    // Walls end each walk, so that the outcome does not depend on how long a key is held.
    let mut rows = vec!["###############"; 13];
    (rows[1], rows[2], rows[3], rows[11]) =
        ("#1..%##########", "#.#############", "#.#############", "#############2#");
    let home =
        Home::with(&[("arenas/yard.ron", &format!("(map: {rows:?}, time: 0, bombs: (fuse: 12))"))]);
    let desktop = Desktop::new();
    let mut game = Process(
        home.command("").env("DISPLAY", &desktop.display).stderr(Stdio::null()).spawn().unwrap(),
    );
    desktop.sees("the title menu", |picture| picture.highlight().is_some());
    desktop.tool("xdotool mousemove 0 0 search --name ^Blastgrid$ windowfocus --sync");

    desktop.press("space");
    ["s"; 3].iter().for_each(|key| desktop.press(key));
    // Back past "Random" to the last arena, which is the user's.
    desktop.tool("xdotool key a sleep 0.7 key a sleep 0.7");
    ["w"; 3].iter().for_each(|key| desktop.press(key));
    desktop.press("space");
    desktop.sees("the arena", |p| {
        p.has_panels() && p.is_grass(1, 3) && !p.is_grass(1, 1) && !p.is_grass(4, 1)
    });

    desktop.tool("xdotool keydown d");
    desktop.sees("the bomber at the block", |p| {
        p.is_grass(1, 1) && p.is_grass(2, 1) && !p.is_grass(3, 1)
    });
    desktop.tool("xdotool keyup d key space keydown a");
    desktop.sees("the bomber back home, and its bomb", |p| {
        !p.is_grass(1, 1) && p.is_grass(2, 1) && !p.is_grass(3, 1)
    });
    desktop.tool("xdotool keyup a keydown s");
    desktop.sees("the bomber in cover", |p| p.is_grass(1, 1) && !p.is_grass(1, 3));
    desktop.tool("xdotool keyup s");
    let block = Picture(desktop.tool("import -window root -depth 8 rgb:-")).tile(4, 1);
    desktop.sees("the block gone", |p| p.is_grass(3, 1) && p.tile(4, 1) != block);

    // Pause, quit to the title, say yes to that, and quit.
    for key in ["Escape", "Up", "Return", "Down", "Return", "Up"] {
        desktop.press(key);
    }
    desktop.tool("xdotool key Return");
    desktop.sees("the window closed", |picture| picture.highlight().is_none());
    assert!(game.0.wait().unwrap().success());

    let path = fs::read_dir(home.0.path().join("replays")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(Ran::of(home.command("replay --verify").arg(&path)).code, 0);
    let mut playback = Playback::new(Replay::load(path).unwrap().recording).unwrap();
    let events: Vec<_> = std::iter::from_fn(|| playback.step()).flatten().collect();
    let places = |test: fn(&EventKind) -> bool| {
        events
            .iter()
            .filter(|e| test(&e.kind))
            .map(|e| e.cell.map(|at| (at.x, at.y)))
            .collect::<Vec<_>>()
    };
    assert_eq!(places(|kind| matches!(kind, EventKind::Placed { .. })), [Some((3, 1))]);
    assert_eq!(places(|kind| matches!(kind, EventKind::SoftHit { .. })), [Some((4, 1))]);
    assert!(playback.game().bomber(1).unwrap().alive());
}

#[test]
fn with_no_graphics_driver_it_says_so_and_exits_1() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let mut command = home.command("");
    command
        .env("DISPLAY", &desktop.display)
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", home.0.path().join("none.json"));
    let ran = Ran::of(&mut command);
    assert!(
        ran.code == 1 && ran.err.contains("graphics driver") && ran.err.contains("`blastgrid sim`"),
        "{}",
        ran.err
    );
    assert!(ran.err.lines().count() <= 2, "{}", ran.err);
}

#[test]
fn a_person_takes_a_seat_against_a_program_and_the_result_is_printed() {
    // The bot blows itself up on the fourth turn, and each key is a turn.
    let home = Home::with(&[("bot.py", "while input(): print('bomb', flush=True)")]);
    let desktop = Desktop::new();
    let mut command = home.command("arena human bot.py --watch --json --density 0 --timeout 60");
    command.env("DISPLAY", &desktop.display).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut game = Process(command.spawn().unwrap());
    desktop.sees("the board", |p| p.pixel(5, 5) == PANEL && GRASS.contains(&p.pixel(796, 337)));
    desktop.tool("xdotool mousemove 0 0 search --name ^Blastgrid$ windowfocus --sync");
    desktop.tool("xdotool key d sleep 0.5 key d sleep 0.5 key Down sleep 0.5 key e");
    desktop.sees("the win", |p| (0..720).any(|y| (0..300).any(|x| p.pixel(x, y) == GOOD)));
    desktop.tool("xdotool key Escape");
    let result: serde_json::Value = serde_json::from_reader(game.0.stdout.take().unwrap()).unwrap();
    let human = &result["players"]["player1"];
    assert_eq!([&result["turns"], &human["points"], &human["x"], &human["y"]], [4, 3, 3, 2]);
}
