//! A line that says how the bots will play, while a row that chooses that has the focus.

use bevy::{input_focus::InputFocus, prelude::*};

use super::lineup::Lineup;
use crate::{
    app::{
        assets::palette,
        state::{AppSystems, Screen},
        widgets::small,
    },
    sim::config::Style,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        advise
            .in_set(AppSystems::Describe)
            .after(super::lineup::update_lineup)
            .run_if(in_state(Screen::Lobby)),
    );
}

/// What a row chooses.
#[derive(Component, Clone, Copy)]
pub(super) enum Chooses {
    EveryLevel,
    /// That of a seat, counted from 0.
    Level(usize),
    Styles,
}

/// It holds what the line says on any other row.
#[derive(Component)]
struct AdviceLine(fn(&Lineup) -> &str);

pub(super) fn advice_line(otherwise: fn(&Lineup) -> &str) -> impl Bundle {
    (small(""), TextColor(palette::GOLD), AdviceLine(otherwise))
}

fn advise(
    (focus, lineup): (Res<InputFocus>, Res<Lineup>),
    rows: Query<&Chooses>,
    mut lines: Query<(&mut Text, &AdviceLine)>,
) {
    let advice = focus.get().and_then(|row| rows.get(row).ok()).map(|chooses| match *chooses {
        Chooses::EveryLevel => about_level(lineup.shared_level().unwrap_or_default()),
        Chooses::Level(index) => about_level(lineup.options.bot(index)),
        Chooses::Styles => about_styles(&lineup.options.styles),
    });
    for (mut text, AdviceLine(otherwise)) in &mut lines {
        text.set_if_neq(Text::new(advice.unwrap_or_else(|| otherwise(&lineup))));
    }
}

fn about_level(level: &str) -> &'static str {
    match level {
        "gentle" => "For a child's first game: it leaves you alone for a minute, and blunders.",
        "easy" => "Slow to react, shy of a fight, and often wrong about a bomb.",
        "normal" => "It attacks, and now and then it gets caught.",
        "arcade" => "Quick and careful. It sets traps, and sees yours.",
        "master" => "The hardest. It plans chains, kicks and pincers several moves ahead.",
        "adaptive" => "It eases off when it leads the match, and tries harder when you do.",
        _ => "Each seat has its own level, under Teams and seats.",
    }
}

fn about_styles(styles: &[Style]) -> &'static str {
    match styles {
        [] | [Style::Plain] => "Each bot plays in its level's usual way.",
        [Style::Hunter] => "A hunter digs straight for you, and passes items by.",
        [Style::Hoarder] => "A hoarder digs and collects first, and fights later.",
        [Style::Trickster] => {
            "A trickster kicks, punches and throws, and burns the items that you want."
        }
        _ => "Hunters, hoarders and tricksters in turn. The lobby's cards say who is which.",
    }
}
