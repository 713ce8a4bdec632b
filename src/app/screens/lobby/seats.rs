//! The lobby's seats: a card for each, and the page that sets each one's bot and team.

use bevy::prelude::*;

use super::lineup::{Lineup, SeatChoices};
use crate::{
    app::{
        assets::{
            Picture, Pose,
            palette::{self, character_colour},
        },
        input::Device,
        saved::Settings,
        state::LobbyPage,
        widgets::{
            back_row, capital, choice, clip, entry, page, picture, row, sized, small, text, titled,
            two_column_menu,
        },
    },
    level::BOT_LEVELS,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(LobbyPage::Seats), spawn_seats);
}

#[derive(Component)]
pub(super) struct SeatCards;

/// Spawns a card for each bomber of the line-up.
pub(super) fn fill_cards(
    cards: Single<Entity, With<SeatCards>>,
    lineup: Res<Lineup>,
    mut commands: Commands,
) {
    commands.entity(*cards).despawn_children().with_children(|cards| {
        for index in 0..lineup.players {
            cards.spawn(card(&lineup, index));
        }
    });
}

fn card(lineup: &Lineup, index: usize) -> impl Bundle + use<> {
    let seat = index as u8 + 1;
    let options = &lineup.options;
    // All the cards share 376 art pixels, and a letter takes about 4.5.
    let width = (376 / lineup.players - 1).min(58);
    let is_narrow = width < 58;
    let level = capital(options.bot(index));
    let (who, pose, colour, edge) = match lineup.joined.get(index) {
        Some((_, device)) => {
            (device.clone(), Pose::Cheer(1), palette::TEXT, character_colour(seat))
        }
        None if is_narrow => (level, Pose::STANDING, palette::DIM, palette::INK),
        None => (format!("{level} bot"), Pose::STANDING, palette::DIM, palette::INK),
    };
    let who = match lineup.joined.get(index) {
        _ if width >= 34 => clip(&who, width * 2 / 9),
        Some((Device::Keys(_), _)) => "Keys".into(),
        Some(_) => "Pad".into(),
        None => "Bot".into(),
    };
    let team_size = |team| (0..lineup.players).filter(|&other| options.team(other) == team).count();
    let has_teams = (0..lineup.players).any(|other| team_size(options.team(other)) > 1);
    let badge = has_teams.then(|| picture(Picture::TeamBadge(options.team(index))));
    let name = (
        small(if width < 30 { seat.to_string() } else { format!("P{seat}") }),
        TextColor(character_colour(seat)),
    );
    (
        Node { border: UiRect::all(px(1)), ..sized(width as f32, 48.0) },
        BackgroundColor(palette::INK),
        BorderColor::all(edge),
        children![
            picture(Picture::Bomber { character: seat, pose }),
            (row(1.0), Children::spawn((Spawn(name), SpawnIter(badge.into_iter())))),
            (small(who), TextColor(colour)),
        ],
    )
}

fn spawn_seats(mut seats: SeatChoices, mut commands: Commands) {
    seats.overrule();
    let lineup = &seats.lineup;
    let players = lineup.players;
    let devices: Vec<String> = lineup.joined.iter().map(|(_, name)| clip(name, 14)).collect();
    let rows = Children::spawn(SpawnWith(move |rows: &mut ChildSpawner| {
        for index in 0..players {
            match devices.get(index) {
                Some(device) => rows.spawn(entry(text(format!("P{}", index + 1)), text(device))),
                None => rows.spawn(choice(
                    format!("P{} bot", index + 1),
                    move |settings: &mut Settings| settings.battle.bot_mut(index),
                    BOT_LEVELS.map(String::from),
                    |level| capital(level),
                )),
            };
        }
        rows.spawn(back_row());
        for index in 0..players {
            rows.spawn(choice(
                format!("P{} team", index + 1),
                move |settings: &mut Settings| settings.battle.team_mut(index),
                1..=players as u8,
                u8::to_string,
            ));
        }
    }));
    // Who plays, and Back, fill the left column. Each seat's team is beside it.
    let menu = (two_column_menu(players + 1), rows);
    commands.spawn((
        page("Seats"),
        DespawnOnExit(LobbyPage::Seats),
        children![titled("Seats", children![menu])],
    ));
}
