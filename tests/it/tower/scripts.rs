//! What the adapter gives a script, and the line protocol behind it.

use std::fs;

use serde_json::json;

use super::{SAY, player, run, said, score};
use crate::cli::{Home, Ran};

/// What the first turn says, given `body`.
fn asked(body: &str, options: &str) -> Vec<String> {
    let ran = run(&format!("{SAY}{}", player(&format!("{body}; exit"))), options);
    assert!(ran.err.contains("called exit"), "{}", ran.err);
    said(&ran).into_iter().map(Into::into).collect()
}

#[test]
fn spaces_and_units_answer_as_in_the_original() {
    let body = "%i[backward forward].each { |way| s = w.feel(way)
          say s.to_s, s.character, s.location, s.empty?, s.wall?, s.stairs?, s.enemy?, s.captive?, s.ticking?, s.player?, s.golem?, s.unit }
        w.look.drop(1).each { |s| u = s.unit
          say s.to_s, s.character, s.enemy?, s.captive?, s.ticking?, s.warrior?, u.class, u.health, u.max_health, u.attack_power, u.alive?
          say u.position.x, u.position.direction, u.abilities.keys, u.respond_to?(:shoot_power) && u.shoot_power }
        say w.class, w.feel.class, w.action, w.walk!(:left), w.action, Set.new([1]).size";
    let expected = [
        r#""wall" " " [-1, 0] false true false nil nil nil false false nil"#,
        r#""nothing" " " [1, 0] true false false nil nil nil false false nil"#,
        r#""Captive" "C" false true false false RubyWarrior::Units::Captive 1 1 0 true"#,
        "2 :west [] false",
        r#""Wizard" "w" true false false false RubyWarrior::Units::Wizard 3 3 0 true"#,
        "3 :west [:shoot!, :look] 11",
        "RubyWarrior::Turn RubyWarrior::Space nil [:walk!, :left] [:walk!, :left] 1",
    ];
    assert_eq!(asked(body, "--level 8"), expected);
}

#[test]
fn listening_gives_the_others_in_order_with_their_directions_and_distances() {
    // From (0,1), facing east. A tie between the gaps goes to north or south.
    let body = "say w.listen.map { |s| [w.direction_of(s), w.distance_of(s), s.ticking?] }";
    let expected =
        "[[:left, 2, false], [:forward, 3, false], [:left, 1, false], [:forward, 4, true]]";
    assert_eq!(asked(body, "--tower intermediate --level 6 --epic"), [expected]);
}

#[test]
fn only_earned_abilities_respond_and_a_script_may_rescue_its_mistakes() {
    let body = "say w.respond_to?(:feel), w.respond_to?(:health)
        [-> { w.health }, -> { w.feel :up }, -> { w.walk!; w.attack! }].each { |f| f.call rescue say $!.class }";
    assert_eq!(
        asked(body, "--level 2"),
        ["true false", "NoMethodError", "RuntimeError", "RuntimeError"]
    );
}

#[test]
fn a_kept_space_or_unit_shows_the_present_and_classes_can_be_reopened() {
    let script = "module RubyWarrior
          class Turn; def strike; attack! if feel.slimy?; end; end
          class Space; def slimy?; unit.is_a?(Units::Sludge); end; end
          class Units::Base; def share; health * 100 / max_health; end; end
        end
        class Player
          def play_turn(w)
            @space ||= w.feel; @unit ||= @space.unit
            say @space.empty?, @unit.share, @unit.alive?, @unit.equal?(@space.unit), w.equal?(@last)
            @last = w
            w.strike or exit
          end
        end
        say RubyWarrior::Units::ThickSludge.ancestors.take(3), RubyWarrior::Units::ThickSludge.new.max_health";
    let ran = run(&format!("{SAY}{script}"), "--tower intermediate --level 2");
    let classes = "[RubyWarrior::Units::ThickSludge, RubyWarrior::Units::Sludge, RubyWarrior::Units::Base] 24";
    assert_eq!(
        said(&ran),
        [
            classes,
            "false 100 true true false",
            "false 58 true true false",
            "false 16 true true false",
            "true -25 false false false"
        ]
    );
}

#[test]
fn a_script_may_print_read_stdin_and_require_files_beside_it() {
    let body = "print \"walk! \\e[2J\\xFF\"; STDOUT.puts 'é'; system 'echo child'; say gets, STDIN.read; w.walk! WAY + TOO rescue w.walk!";
    let script =
        format!("\u{feff}require 'way'\r\nrequire_relative 'lib/too'\r\n{SAY}{}", player(body));
    let home = Home::with(&[
        ("my dir/-p.rb", &script),
        ("my dir/way.rb", "WAY = 1"),
        ("my dir/lib/too.rb", "TOO = 2"),
    ]);
    let ran = Ran::of(home.command("tower run --json").arg("my dir/-p.rb").env("LC_ALL", "C"));
    assert_eq!(
        (ran.code, &score(&ran)["total"], said(&ran)[0]),
        (0, &json!(10), "nil \"\""),
        "{}",
        ran.err
    );
    assert!(ran.out.contains("walk! \\u{1b}[2J\u{fffd}é\nchild\n"), "{}", ran.out);
}

#[test]
fn without_ruby_it_says_what_to_install() {
    let home = Home::with(&[("player.rb", &player("w.walk!"))]);
    let ran = Ran::of(home.command("tower run player.rb").env("PATH", home.0.path()));
    assert!(ran.code == 1 && ran.err.contains("apt install ruby"), "{}", ran.err);
}

#[test]
fn any_program_can_speak_the_protocol_and_is_held_to_the_rules() {
    let home = Home::with(&[("scout.py", include_str!("../../../examples/warriors/scout.py"))]);
    let ran = home.run("tower run scout.py --level 2 --json --timeout 60");
    assert!(ran.code == 0 && ran.out.contains("a Sludge, with 12 health"), "{}", ran.err);
    // 3 steps, 3 blows and 4 steps: 12 + 10, and a fifth more.
    assert_eq!([&score(&ran)["turns"], &score(&ran)["total"]], [10, 26]);
    for (line, cause) in [
        ("attack!", "not earned `attack!`"),
        ("walk! up", "\"walk! up\""),
        ("hello", "stderr"),
        ("error oh no", "oh no"),
    ] {
        fs::write(
            home.0.path().join("bad.py"),
            format!("input(); print('{line}', flush=True); input()"),
        )
        .unwrap();
        let ran = home.run("tower run bad.py --timeout 60");
        assert!(ran.code == 1 && ran.err.contains(cause), "{}", ran.err);
    }
}
