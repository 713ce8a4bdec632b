use blastgrid::{
    level,
    sim::{Password, PasswordError, config::Loadout},
};
use proptest::prelude::*;

use crate::{determinism::seeded, scene::Scene};

const FRESH: &str = "BAHIMNJDJNMNMNMNMNMF";
const RICH: &str = "NMIHPPBPCAFHABDPCPCH";

#[test]
fn the_1985_games_codes_are_read_and_written() {
    let rich: Password = RICH.parse().unwrap();
    assert_eq!(
        (rich.stage, rich.score, rich.bombs, rich.range, rich.speed, rich.remote),
        (1, 3_591_500, 10, 5, true, false)
    );
    assert_eq!(rich.to_string(), RICH);
    assert_eq!(Scene::new(level::campaign()).password().unwrap().to_string(), FRESH);
}

#[test]
fn bad_codes_say_what_is_wrong() {
    let error = |code: &str| code.parse::<Password>().unwrap_err();
    assert_eq!(error("BOFEDJJDDJGKEFOLFMIH"), PasswordError::Stage(74));
    assert_eq!(error("BAHIMNJDJNMNMNMNMNMA"), PasswordError::Check);
    assert_eq!(error("BAHIM"), PasswordError::Length(5));
    assert_eq!(error("BAHIZ"), PasswordError::Letter('Z'));
}

#[test]
fn a_passwords_powers_are_items_that_a_death_keeps_or_takes() {
    let mut loadout = Loadout::default();
    (loadout.bombs, loadout.range, loadout.remote) = (4, 3, true);
    let mut config = level::campaign();
    config.campaign_mut().unwrap().progress =
        Password::new(17, 12_345, &loadout).unwrap().progress();
    let mut s = Scene::new(config);
    assert_eq!(
        (s.stage().unwrap().number, s.p(1).tally.score, s.p(1).loadout),
        (17, 12_300, loadout)
    );
    let after = s.bomb(1, 1, 1, 0).run(1).password().unwrap();
    assert_eq!((after.stage, after.bombs, after.range, after.remote), (17, 4, 3, false));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_password_reads_back(stage in 1..=50u32, score in 0..2_000_000_000u64, bombs in 1..=10u8, range in 1..=5u8, flags: [bool; 4]) {
        let mut loadout = Loadout::default();
        (loadout.bombs, loadout.range, loadout.speed) = (bombs, range, flags[0].into());
        (loadout.wallpass, loadout.remote, loadout.flamepass) = (flags[1], flags[2], flags[3]);
        let password = Password::new(stage, score, &loadout).unwrap();
        prop_assert_eq!(password.to_string().parse(), Ok(password));
    }
}
