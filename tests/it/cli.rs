//! The real binary, with no window.

mod balance;
mod campaigns;
mod goals;
mod outputs;
mod running;

use std::{fs, io::Read, process::Stdio};

use assert_cmd::cargo::cargo_bin;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::replays::fixture;

/// A folder that is both the working one and `BLASTGRID_HOME`.
pub struct Home(pub TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(cargo_bin!("blastgrid"));
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env("BLASTGRID_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }
}

impl Ran {
    pub fn of(command: &mut std::process::Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn json(&self) -> Vec<Value> {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run(line: &str) -> Ran {
    Home::with(&[]).run(line)
}

#[test]
fn inputs_drive_a_human_seat_and_events_count_from_frame_0() {
    let home =
        Home::with(&[("in.txt", "\u{feff}# lay and run\r\n0 1 right bomb\r\n8 1 NONE # stop\r\n")]);
    let lines = home.run("sim campaign --inputs in.txt --frames 161 --events --json").json();
    let event = |name: &str| lines.iter().find(|line| line["event"] == name).unwrap();
    assert_eq!(
        [&event("placed")["frame"], &event("exploded")["frame"], &event("exploded")["x"]],
        [0, 160, 1]
    );
    let outcome = lines.last().unwrap();
    assert_eq!(
        [&outcome["seed"], &outcome["frames"], &outcome["stage"], &outcome["lives"]],
        [1985, 161, 1, 3]
    );
    assert_eq!(
        (&outcome["bombers"][0]["x"], &outcome["bombers"][0]["suicides"], &outcome["status"]),
        (&json!(1.375), &json!(1), &json!("dying"))
    );
    assert_eq!(
        home.run("sim campaign --inputs in.txt --frames 160 --json").json()[0]["status"],
        "playing"
    );
}

#[test]
fn hold_keeps_the_bomb_button_down_until_the_seats_next_line_and_a_replay_keeps_it() {
    let home = Home::with(&[
        ("glove.ron", r#"(map: ["1.......", ".######2"], rules: (start: (throw: true)))"#),
        ("in.txt", "0 1 none bomb\n10 1 right bomb hold\n20 2 none\n30 1 none"),
    ]);
    let options = "--humans 2 --inputs in.txt --frames 130 --events --record it.bgr";
    let lines = home.run(&format!("sim battle --arena glove.ron {options}")).json();
    let frame = |name: &str| &lines.iter().find(|line| line["event"] == name).unwrap()["frame"];
    assert_eq!([frame("lifted"), frame("thrown"), frame("landed")], [10, 30, 54]);
    assert_eq!(home.run("replay it.bgr --verify").code, 0);
}

#[test]
fn fifty_matches_all_end_with_the_same_hashes_on_any_number_of_threads() {
    let home = Home::with(&[]);
    let play = |threads| {
        Ran::of(home.command("sim battle --games 50 --json").env("RAYON_NUM_THREADS", threads))
            .json()
    };
    let games = play("4");
    assert!(
        games
            .iter()
            .zip(1993..)
            .all(|(game, seed)| game["status"] == "match-over" && game["seed"] == seed)
    );
    assert_eq!((games.len(), &games), (50, &play("3")));
}

#[test]
fn the_command_line_overrides_the_file_which_overrides_the_preset() {
    let home = Home::with(&[(
        "arenas/sub/Mine.RON",
        r#"(map: ["1.#.2", ".#.#.", "e#3.."], time: 1, sudden_death: off, rules: (start: (range: 5)))"#,
    )]);
    let first_round = |options: &str| {
        let lines = home
            .run(&format!(
                "sim battle --arena mine --humans 3 --frames 200 --events --json {options}"
            ))
            .json();
        (
            lines.iter().find(|line| line["event"] == "round-over").unwrap()["frame"].clone(),
            lines.last().unwrap().clone(),
        )
    };
    let (frame, outcome) = first_round("");
    assert_eq!(
        (frame, &outcome["bombers"][2]["range"], &outcome["rounds"]),
        (json!(59), &json!(5), &json!([null]))
    );
    let (frame, outcome) = first_round(
        "--time 0.5 --monster Ballom=1 --item fire=0 --teams pairs --start-kick --start-remote --chain-delay 0",
    );
    assert_eq!((frame, &outcome["monsters"][0]["kind"]), (json!(29), &json!("ballom")));
}

#[test]
fn campaign_options_reach_the_game() {
    let outcome = run("sim campaign --password nmih-ppbp-cafh-abdp-cpch --lives 7 --coop 2 --difficulty easy --density nes --no-bonus --frames 0 --json").json();
    let (game, lead) = (&outcome[0], &outcome[0]["bombers"][0]);
    assert_eq!([&lead["score"], &lead["bombs"], &game["lives"]], [3_591_500, 10, 7]);
    assert_eq!(["bombers", "monsters"].map(|list| game[list].as_array().unwrap().len()), [3, 4]);
    assert_eq!(run("password nmih ppbp cafh abdp cpch --json").json()[0]["score"], 3_591_500);
}

#[test]
fn a_profile_can_come_from_a_file() {
    let home = Home::with(&[("idle.ron", "(dig: 0, aggression: 0, hunt: false)")]);
    let placed =
        home.run("sim battle --players 2 --bots idle.ron,easy --frames 600 --events").json();
    let owners: Vec<_> =
        placed.iter().filter(|line| line["event"] == "placed").map(|line| &line["owner"]).collect();
    assert!(!owners.is_empty() && owners.iter().all(|&owner| owner == 2));
}

#[test]
fn a_game_that_cannot_end_stops_at_a_stated_limit() {
    let ran = run("sim battle --humans 4 --time 0 --json");
    assert!(ran.json()[0]["limit_reached"] == true && ran.err.contains("10 minutes"));
    assert!(
        run("sim battle --humans 4 --time 1 --sudden-death off").err.contains("20 drawn rounds")
    );
}

#[test]
fn bad_files_exit_1_and_bad_usage_exits_2_each_with_its_cause() {
    let home = Home::with(&[
        ("bad.ron", "(\n  map: [\"1.2\"],\n  tiem: 5)"),
        ("two.ron", r#"(map: ["1.2"])"#),
        ("in.txt", "0 1 up\n5 1 rihgt"),
    ]);
    for (line, code, cause) in [
        ("battle --arena bad.ron", 1, "bad.ron:3:3"),
        ("sim battle --arena missing.ron", 1, "missing.ron: cannot read"),
        ("sim battle --arena clasic", 1, "did you mean `classic`"),
        ("sim battle --arena two.ron --players 3", 1, "too few starts"),
        ("sim campaign two.ron", 1, "this is an arena"),
        ("sim battle --inputs in.txt", 1, "line 2"),
        ("password BOFEDJJDDJGKEFOLFMIH", 1, "stage 74"),
        ("replay two.ron --verify", 1, "not a Blastgrid replay"),
        ("sim battle --bots hard", 2, "no level `hard`"),
        ("sim battle --density 2", 2, "--density: must be from 0 to 1"),
        ("sim battle --players 5", 2, "--players: too few starts"),
        ("sim battle --item nuke=1", 2, "no item `nuke`"),
        ("sim campaign --stage 51", 2, "--stage: must be from 1 to 50"),
        ("sim battle --nonsense", 2, "--nonsense"),
        ("", 1, "`blastgrid sim`"),
    ] {
        let ran = home.run(line);
        assert!(
            ran.code == code
                && ran.err.contains(cause)
                && !ran.err.contains("panicked")
                && ran.out.is_empty(),
            "{line}: {} {}",
            ran.code,
            ran.err
        );
    }
}

#[test]
fn check_reports_every_file_and_draws_maps() {
    let home = Home::with(&[
        ("a.ron", "(map: 5)"),
        ("b.ron", r#"(map: ["1.%.2", ".###."])"#),
        ("c.ron", "(think: -1)"),
    ]);
    let ran = home.run("check a.ron b.ron c.ron --show");
    assert!(
        ran.code == 1 && ran.err.contains("a.ron:1:7") && ran.err.contains("c.ron:1:9"),
        "{}",
        ran.err
    );
    assert_eq!(ran.out, "b.ron: ok: arena \"b\", 5x2, 2 starts\n\n1 . %%. 2\n. ######.\n");
}

#[test]
fn a_recorded_match_is_small_and_verifies_and_a_cut_one_does_not() {
    let home = Home::with(&[]);
    let hash = home.run("sim battle --bots arcade --record m.bgr --json").json()[0]["hash"].clone();
    assert!(home.run("replay m.bgr --verify").out.contains(hash.as_str().unwrap()));
    let bytes = fs::read(home.0.path().join("m.bgr")).unwrap();
    assert!(bytes.len() < 100_000, "{}", bytes.len());
    fs::write(home.0.path().join("cut.bgr"), &bytes[..bytes.len() / 2]).unwrap();
    let ran = home.run("replay cut.bgr --verify");
    assert!(ran.code == 1 && ran.err.contains("cut off"), "{}", ran.err);
}

#[test]
fn a_replay_from_other_rules_opens_and_warns_where_it_differs() {
    use std::io::Write;
    let bytes = fs::read(fixture("battle-v1.bgr")).unwrap();
    let (head, packed) = bytes.split_at(b"BLASTGRID REPLAY\n\x01".len());
    let mut body = Vec::new();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut body).unwrap();
    let (header, blocks) = body.split_at(body.iter().position(|&byte| byte == b'\n').unwrap());
    let mut header: Value = serde_json::from_slice(header).unwrap();
    (header["rules"], header["config"]["bombs"]["fuse"]) = (json!(0), json!(2.0));
    let mut packer = flate2::write::GzEncoder::new(head.to_vec(), flate2::Compression::fast());
    packer.write_all(&[header.to_string().as_bytes(), blocks].concat()).unwrap();
    let home = Home::with(&[]);
    fs::write(home.0.path().join("old.bgr"), packer.finish().unwrap()).unwrap();
    let ran = home.run("replay old.bgr --verify");
    assert!(
        ran.code == 1 && ran.err.contains("under rules 0") && ran.err.contains("differs"),
        "{}",
        ran.err
    );
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = Home::with(&[]);
    let mut child = home
        .command("sim campaign --bots arcade --lives 999 --events")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_slice_of_the_soak_finds_nothing() {
    assert!(run("soak --rounds 40 --seed 7").out.ends_with(" 0 faults\n"));
}

#[test]
fn a_bomber_with_nothing_safe_to_do_idles_but_does_not_dawdle() {
    let home = Home::with(&[("cells.ron", r#"(map: ["1..#2"])"#)]);
    let game =
        home.run("sim battle --arena cells.ron --humans 2 --frames 600 --json").json().remove(0);
    let spells = |seat: usize| {
        ["longest_idle", "longest_dawdle"]
            .map(|field| game["bombers"][seat][field].as_u64().unwrap())
    };
    // The first 120 frames always count.
    assert_eq!([spells(0), spells(1)], [[600, 600], [600, 119]]);
}

#[test]
fn a_users_campaign_keeps_its_name_when_a_later_one_is_shipped_under_it() {
    let own = r#"(lives: 77, stages: [(monsters: {"ballom": 1})])"#;
    let home = Home::with(&[("campaigns/nes-1985.ron", own), ("campaigns/nes.ron", own)]);
    let is_own = |name| {
        home.run(&format!("sim campaign {name} --frames 1 --json")).out.contains(r#""lives":77"#)
    };
    assert!(is_own("nes-1985") && !is_own("nes"));
}

#[test]
fn nes_1985_takes_a_password_and_its_replay_verifies() {
    let (home, code) = (Home::with(&[]), "NMIHPPBPCAFHABDPCPCH");
    let sim = format!("sim campaign nes-1985 --password {code}");
    assert!(home.run(&format!("{sim} --frames 1")).out.contains(code));
    assert_eq!(home.run(&format!("{sim} --bots arcade --frames 3000 --record out.bgr")).code, 0);
    assert_eq!(home.run("replay out.bgr --verify").code, 0);
}

#[test]
fn a_users_arena_keeps_its_name_when_a_later_one_is_shipped_under_it() {
    let three = r#"(map: ["1#2#3"])"#;
    let home = Home::with(&[("arenas/vault.ron", three), ("arenas/duel.ron", three)]);
    let seats = |name| home.run(&format!("sim battle --arena {name} --players 4 --frames 1")).err;
    assert!(seats("vault").contains("map has 3") && seats("duel").contains("map has 2"));
}
