//! The bot level that changes between rounds, to keep a match close.

use super::{BOT_LEVELS, profile};
use crate::{
    game::Game,
    sim::{
        BomberView,
        config::{Driver, Profile, Seat},
    },
};

/// Where `normal` is among the levels.
const MIDDLE: i64 = 2;

/// Gives each bot whose profile `adapts` the level that the score calls for. Call it after a round.
///
/// That is `normal`, and a level higher for each round by which the best person leads the best such
/// bot, or lower for each by which they trail. With no person to play, any side that does not adapt
/// counts as one. The bots keep their styles.
pub fn adapt_bots(game: &mut Game) {
    let seats: Vec<(BomberView, Seat)> = game.bombers().zip(game.config().seats.clone()).collect();
    for (bot, style) in seats.iter().filter_map(|(bot, seat)| Some((bot, adapting(seat)?.style))) {
        let most_wins = |counts: &dyn Fn(&BomberView, &Seat) -> bool| {
            let counted = seats.iter().filter(|(bomber, seat)| counts(bomber, seat));
            counted.map(|(bomber, _)| i64::from(bomber.tally.wins)).max()
        };
        let theirs = most_wins(&|other, seat| other.team != bot.team && seat.is_human())
            .or(most_wins(&|other, seat| other.team != bot.team && adapting(seat).is_none()));
        let ours = most_wins(&|other, seat| other.team == bot.team || adapting(seat).is_some());
        let lead = theirs.zip(ours).map_or(0, |(theirs, ours)| theirs - ours);
        let level = BOT_LEVELS[(MIDDLE + lead).clamp(0, BOT_LEVELS.len() as i64 - 1) as usize];
        let profile = profile(level).map(|profile| Profile { style, adapts: true, ..profile });
        // Its seat may have been taken from it.
        if let Some(Ok(skill)) = profile.map(|profile| profile.validate())
            && game.bot(bot.seat).is_some()
        {
            game.give_to_bot(bot.seat, skill);
        }
    }
}

fn adapting(seat: &Seat) -> Option<&Profile> {
    match &seat.driver {
        Driver::Bot(profile) if profile.adapts => Some(profile),
        _ => None,
    }
}
