//! Entering a password: by typing, or on a grid of its 16 letters.

use bevy::prelude::*;

use super::{CampaignMenu, Screen, campaign::Start};
use crate::{
    app::{
        catalog::Catalog,
        saved::Settings,
        session::Sessions,
        ui::{El, Ui, column, cycle, hint, palette, row, small, text, titled},
    },
    sim::Password,
};

const LENGTH: usize = 20;
const COLUMNS: usize = 6;
const KEYS: [&str; 18] =
    ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Del", "Back"];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Password), |mut commands: Commands| {
        commands.insert_resource(Entry::default())
    });
    Screen::Password.runs(app, password);
}

#[derive(Resource, Default)]
struct Entry {
    code: String,
    key: usize,
}

/// A code in four groups of five, as game over shows it.
pub(super) fn grouped(code: &str) -> String {
    let letters: Vec<char> = code.chars().chain(std::iter::repeat('_')).take(LENGTH).collect();
    letters.chunks(5).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

fn password(
    mut ui: Ui,
    mut entry: ResMut<Entry>,
    (menu, catalog, settings): (Res<CampaignMenu>, Res<Catalog>, Res<Settings>),
    mut sessions: Sessions,
) {
    let nav = ui.nav.clone();
    // A and D steer in other menus, and are letters here.
    if let Some((across, down)) = nav.dir.filter(|_| nav.typed.is_empty()).map(|dir| dir.delta()) {
        entry.key = cycle(entry.key, across + down * COLUMNS as i32, KEYS.len());
    }
    entry.key = nav.click.or(nav.hover).map_or(entry.key, |hit| hit.row.min(KEYS.len() - 1));
    let parsed = (entry.code.len() == LENGTH).then(|| entry.code.parse::<Password>());
    let confirmed = nav.confirm && !nav.typed.contains(' ');
    let pressed = (confirmed || nav.click.is_some()).then(|| KEYS[entry.key]);
    let mut typed = nav.typed.to_uppercase();
    match (pressed, &parsed) {
        _ if nav.back || pressed == Some("Back") => ui.route.back(),
        (Some("Del"), _) => typed.push('\u{8}'),
        (Some(_), Some(Ok(password))) => {
            let campaign = &catalog.campaigns[catalog.campaigns.position(&menu.campaign)];
            menu.start(campaign, Start::at(password.progress(), &settings), &mut sessions, &mut ui);
        }
        (Some(letter), _) => typed.push_str(letter),
        _ => {}
    }
    for letter in typed.chars() {
        match letter {
            '\u{8}' => _ = entry.code.pop(),
            'A'..='P' if entry.code.len() < LENGTH => entry.code.push(letter),
            _ => continue,
        }
        ui.sound("move");
    }
    let verdict = match parsed {
        None => hint(&nav, "Type the 20 letters, or pick them below.", "Pick the 20 letters."),
        Some(Ok(password)) => {
            small(format!("Stage {}, {} points. Confirm to play.", password.stage, password.score))
                .colour(palette::GOOD)
        }
        Some(Err(error)) => small(format!("No good: {error}.")).colour(palette::BAD),
    };
    let key = |(index, name): (usize, &&str)| -> El {
        row([text(*name)])
            .size(vec2(38.0, 16.0))
            .fill(if index == entry.key { palette::FOCUS } else { palette::INK })
            .hit(index, 0)
    };
    let keys = row(KEYS.iter().enumerate().map(key)).wrap().gap(2.0).width(40.0 * COLUMNS as f32);
    ui.page(titled(
        "Password",
        column([text(grouped(&entry.code)).height(10.0), verdict, keys]).gap(7.0),
    ));
}
