//! What a player of Ruby Warrior brings: its profiles, and scripts with a debugging habit.

use std::{fs, process::Command};

use serde_json::json;

use super::{OLD_TOWER, SAY, player, run, said, score};
use crate::{
    cli::{Home, Ran},
    replays::fixture,
};

/// Has Ruby write `p/.profile` from an object of our own with these fields, and then `change` it.
fn gem_home(fields: &str, change: &str) -> Home {
    let script = fs::read_to_string(fixture("tower/beginner.rb")).unwrap();
    let home = Home::with(&[("p/player.rb", &script)]);
    let ruby = format!(
        "module RubyWarrior; class Profile; def initialize; {fields}; end; end; end
        Pair = Struct.new(:a, :b); class Text < String; end; module Mixin; end
        bytes = Marshal.dump(RubyWarrior::Profile.new); {change}
        File.binwrite('p/.profile', [bytes].pack('m').gsub(\"\\n\", \"\\r\\n\"))"
    );
    let ran = Ran::of(Command::new("ruby").args(["-Ku", "-e", &ruby]).current_dir(home.0.path()));
    assert_eq!(ran.code, 0, "{}", ran.err);
    home
}

#[test]
fn a_gem_profile_is_resumed_and_left_untouched() {
    let fields =
        "@tower_path = '/usr/lib/gems/rubywarrior-0.1.3/towers/beginner'; @warrior_name = 'Zoë'
        @score = 400; @current_epic_grades = {}; @abilities = [:walk!, :feel]; @level_number = 8";
    let home = gem_home(fields, "");
    let before = home.read("p/.profile");
    assert!(home.run("tower play").err.contains("name the folder of one: ./p"));
    assert_eq!(home.run("tower play p --level 7 --timeout 60").code, 0);
    assert_eq!(home.list("p"), [".profile", "player.rb"]);
    let ran = home.run("tower play p --json --timeout 60");
    let so_far = 400 + score(&ran)["total"].as_u64().unwrap();
    assert!(
        ran.out.contains("Zoë passed floor 8") && ran.out.contains(&format!("so far: {so_far}\n"))
    );
    assert!(home.run("tower play p --timeout 60").out.contains("passed floor 9"));
    assert_eq!(home.read("p/.profile"), before);
}

#[test]
fn gem_profiles_of_every_age_and_stage_are_read() {
    let clutter = "@junk = [1.5, 2**80, -70000, /a/, Pair.new(1, :x), Time.at(0), Hash.new(0), 1..2, Rational(1, 3), Object.new.extend(Mixin), String, Mixin, self]
        @first = Text.new('Ada'); @warrior_name = @first";
    for (fields, says) in [
        // Ruby 1.8's strings have no encoding.
        (
            r"@tower_path = 'C:\gems\towers\intermediate'.b; @level_number = 0",
            "did not reach the stairs of floor 1",
        ),
        ("@tower_name = 'beginner'; @level_number = 1; @score = 70000", "so far: 70010"),
        (
            "@tower_path = 'beginner'; @level_number = 0; @epic = true; @epic_score = 999; @average_grade = 0.9",
            "(your best is 999)",
        ),
        (&format!("{clutter}; @tower_path = 'beginner/'; @level_number = 2"), "Ada passed floor 2"),
    ] {
        let home = gem_home(fields, "");
        if fields.contains("intermediate") {
            fs::write(home.0.path().join("p/player.rb"), player("w.direction_of_stairs")).unwrap();
        }
        let ran = home.run("tower play p --timeout 60");
        assert!(ran.out.contains(says), "{fields}: {}", ran.err);
    }
}

#[test]
fn a_gem_profile_that_cannot_be_used_names_the_cause() {
    let good = "@tower_path = 'beginner'; @level_number = 2";
    let refused = |home: Home, cause: &str| {
        let ran = home.run("tower play p");
        assert!(
            ran.code == 1 && ran.err.contains(".profile") && ran.err.contains(cause),
            "{}",
            ran.err
        );
        assert!(!home.0.path().join("p/profile.ron").exists());
    };
    for (fields, change, cause) in [
        ("@tower_path = '/towers/expert'", "", "`expert`"),
        ("@level_number = 2", "", "no tower"),
        (&format!("{good}; @score = -1"), "", "@score"),
        (&format!("{good}; @level_number = '2'"), "", "@level_number"),
        (good, "bytes.chop!", "cut off"),
        (good, "bytes = Marshal.dump(Object.new)", "not a profile"),
        (
            &format!("{good}; @deep = (1..100).inject([]) {{ |inner, _| [inner] }}"),
            "",
            "too deeply",
        ),
        // A list that claims two thousand million entries.
        (&format!("{good}; @list = []"), r#"bytes[-1] = "\x04\xff\xff\xff\x7f".b"#, "cut off"),
        (&format!("{good}; @big = 'x' * 2**20"), "", "limit"),
    ] {
        refused(gem_home(fields, change), cause);
    }
    refused(Home::with(&[("p/.profile", "export EDITOR=vi # my shell's")]), "no profile here");
}

#[test]
fn the_scripts_folder_comes_last_on_the_load_path_and_the_gem_may_be_required() {
    let script = "require 'ruby_warrior'; require 'ruby_warrior/space'; require_relative 'logger'; require 'mine'\n";
    let home = Home::with(&[
        (
            "p/player.rb",
            &(script.to_owned() + &player("LOG.info MINE; RubyWarrior::UI.puts 'ui'; w.walk!")),
        ),
        ("p/logger.rb", "require 'logger'\nLOG = Logger.new($stdout)"),
        ("p/mine.rb", "MINE = 'noted'"),
    ]);
    let ran = home.run("tower run p --timeout 60");
    assert!(ran.code == 0 && ran.out.contains("noted\nui\n"), "{}", ran.err);
    assert!(home.run("tower play p/player.rb").err.contains("tower run"));
}

#[test]
fn colour_shows_on_a_terminal_and_not_in_a_pipe_and_other_codes_never_do() {
    let home = Home::with(&[(
        "player.rb",
        &player(r#"puts "\e[1;32mfine\e[m \e[2J\e]0;x\a \e[31m!"; w.walk!"#),
    )]);
    let others = r"\u{1b}[2J\u{1b}]0;x\u{7}";
    let piped = home.run("tower run player.rb --timeout 60").out;
    assert!(piped.contains(&format!("\nfine {others} !\n")), "{piped}");
    let shown = home.run_on_terminal("tower run player.rb --timeout 60 -t 0", json!([])).out;
    assert!(
        shown.contains(&format!("\x1b[1;32mfine\x1b[m {others} \x1b[31m!\x1b[0m\r\n")),
        "{shown}"
    );
}

#[test]
fn with_no_terminal_a_breakpoint_is_skipped_with_one_hint() {
    for body in ["binding.irb", "require 'debug'; debugger", "require 'debug'; binding.break"] {
        let ran = run(&player(&format!("{body}; w.walk!")), "");
        let hints = ran.out.matches("hint: the breakpoint at player.rb:3 was skipped").count();
        assert_eq!((ran.code, hints), (0, 1), "{body}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn on_a_terminal_irb_gets_the_keyboard_and_the_time_out_waits_for_it() {
    let body = "loop { } if @seen; @seen = true; binding.irb; w.walk!";
    let home =
        Home::with(&[("player.rb", &player(body)), (".irbrc", "IRB.conf[:USE_MULTILINE] = false")]);
    let steps = json!([
        [":001:0>", 6],
        ["", "\u{3}"],
        ["^C", "w.feel.empty?.to_s.upcase\n"],
        ["TRUE", "exit\n"],
    ]);
    let ran = home.run_on_terminal("tower run player.rb --level 2 --timeout 5", steps);
    assert!(ran.code == 1 && ran.out.contains("failed on turn 2 of floor 2"), "{}", ran.out);
    assert!(ran.out.contains("TRUE") && ran.out.contains("more than 5 s"), "{}", ran.out);
}

#[test]
fn on_a_terminal_a_stepping_debugger_stops_in_the_script() {
    let body = "require 'debug'; here = 6; debugger unless @seen\n@seen = w.walk!";
    let home = Home::with(&[("player.rb", &player(body))]);
    let steps = json!([["(rdbg)", "p here * 111\n"], ["666", "continue\n"]]);
    let ran = home.run_on_terminal("tower run player.rb --timeout 60 --delay 0", steps);
    assert!(ran.code == 0 && ran.out.contains("666"), "{}", ran.out);
}

#[test]
fn run_climbs_a_whole_tower_with_no_profile() {
    let script = fs::read_to_string(fixture("tower/beginner.rb")).unwrap();
    let script = format!("{SAY}say($loads = $loads.to_i + 1)\n{script}");
    for (options, last_load, is_graded) in [("--all", "1", false), ("--all --epic", "9", true)] {
        let ran = run(&script, options);
        assert_eq!((ran.code, ran.out.matches("passed floor").count()), (0, 9), "{}", ran.err);
        assert_eq!((said(&ran)[8], ran.out.contains("Tower grade: ")), (last_load, is_graded));
        assert!(ran.out.contains(&format!("core: {}\n", score(&ran)["total"])), "{}", ran.out);
    }
    let stopped = run(&player("w.walk!"), "--all");
    assert!(stopped.code == 1 && stopped.out.contains("died on turn 10 of floor 2.\n{"));
}

#[test]
fn the_manuals_main_script_passes_the_floor_that_it_is_shown_for() {
    let page = include_str!("../../../docs/tower.md");
    let section = page.split("## Scripts that run straight through").nth(1).unwrap();
    let block = |start: &str| section.split(start).nth(1).unwrap().split("```").next().unwrap();
    let home = Home::with(&[
        ("main.rb", block("```ruby\n")),
        ("examples/towers/old-intermediate.ron", OLD_TOWER),
    ]);
    let ran = home.run(&format!("{} --timeout 60", block("```sh\nblastgrid ")));
    assert!(ran.code == 0 && ran.out.contains("passed floor 2 on turn 6"), "{}", ran.err);
}
