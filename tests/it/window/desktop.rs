//! What a packaged game meets: no Vulkan, a double click, and a crash.

use super::*;

fn start(desktop: &Desktop, command: &mut Command) -> Process {
    Process(command.env("DISPLAY", &desktop.display).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn with_no_vulkan_a_battle_is_drawn_with_opengl_and_nothing_is_printed() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let without_vulkan = |line| {
        let mut command = home.command(line);
        command.env("VK_ICD_FILENAMES", "none.json").env_remove("RUST_LOG");
        command
    };
    assert!(Ran::of(&mut without_vulkan("doctor")).out.contains("Graphics  OpenGL on "));

    let mut game = start(&desktop, &mut without_vulkan("battle --humans 2"));
    desktop.sees("the arena", |picture| picture.has_panels() && picture.is_grass(2, 1));
    game.0.kill().unwrap();
    assert_eq!(std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap(), "");
}

#[test]
fn a_pack_that_is_opened_is_installed() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pack");
    assert_eq!(Ran::of(home.command("pack -o marsh.BGPACK").arg(example)).code, 0);
    let _game = start(&desktop, &mut home.command("open marsh.BGPACK"));
    desktop.sees("the lobby", |picture| picture.highlight().is_some_and(|(left, _)| left < 200));
    assert!(home.0.path().join("packs/firefly-marsh/pack.ron").is_file());
}

#[test]
fn a_crash_leaves_a_report_and_a_replay_and_says_where() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let mut command = home.command("battle");
    let ran = Ran::of(command.env("DISPLAY", &desktop.display).env("BLASTGRID_CRASH_DRILL", "1"));
    assert_eq!(ran.code, 101);

    let folder = std::path::Path::new(ran.err.split("report is in ").last().unwrap().trim());
    let report = fs::read_to_string(folder.join("report.txt")).unwrap();
    for part in [env!("CARGO_PKG_VERSION"), "\"battle\"", "Graphics: ", "src/app/ending.rs"] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
    let replay = Replay::load(folder.join("replay.bgr")).unwrap();
    let mut playback = Playback::new(replay.recording).unwrap();
    playback.verify().unwrap();
    // The drill comes after a second, and the window may play 8 frames at once.
    assert!((60..68).contains(&playback.game().frame()));
}
