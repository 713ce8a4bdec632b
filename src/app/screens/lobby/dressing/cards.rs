//! How the booths look.

use bevy::prelude::*;

use super::{
    super::{lineup::Lineup, party::Member},
    Booths,
    booth::{Booth, Field},
};
use crate::app::{
    assets::{Icon, Picture, Pose, character_name, palette},
    input::Device,
    saved::Players,
    widgets::{clip, column, paragraph, picture, row, sized, small, tinted},
};

const WIDTH: f32 = 93.0;

#[derive(Component)]
pub(super) struct BoothGrid;

/// How much fits in a booth, by the rows of booths that there are.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    Ample,
    Enough,
    /// Only the chosen field is shown.
    Little,
}

/// Spawns a booth for each person.
pub(super) fn fill_booths(
    grid: Single<Entity, With<BoothGrid>>,
    (lineup, booths, players): (Res<Lineup>, Res<Booths>, Res<Players>),
    mut commands: Commands,
) {
    let (room, height) = match lineup.own_people().count() {
        ..=4 => (Room::Ample, 172.0),
        5..=8 => (Room::Enough, 96.0),
        _ => (Room::Little, 47.0),
    };
    commands.entity(*grid).despawn_children().with_children(|grid| {
        for (index, device) in lineup.own_people() {
            let booth = booths.0.get(&device).cloned().unwrap_or_default();
            let member = &lineup.members[index];
            let colour = palette::character_colour(member.character);
            let node = Node { border: UiRect::all(px(1)), ..sized(WIDTH, height) };
            let mut card =
                grid.spawn((node, BackgroundColor(palette::INK), BorderColor::all(colour)));
            card.with_children(|card| {
                let device_name = member.label.as_deref().unwrap_or_default();
                let heading = format!("P{}  {}", index + 1, clip(device_name, 12));
                let heading = (small(heading), TextColor(colour));
                let pose =
                    if booth.field == Field::Waiting { Pose::Cheer(1) } else { Pose::STANDING };
                let scale = if room == Room::Ample { 2.0 } else { 1.0 };
                let look = Picture::Bomber { character: member.character, pose };
                let look = (look, ImageNode::default(), sized(16.0 * scale, 24.0 * scale));
                let top = if room == Room::Ample { column(2.0) } else { row(3.0) };
                card.spawn((
                    Node { margin: UiRect::bottom(px(2)), ..top },
                    children![heading, look],
                ));
                let chosen = if booth.field == Field::Waiting { Field::Ready } else { booth.field };
                for field in
                    Field::ROWS.into_iter().filter(|&it| room != Room::Little || it == chosen)
                {
                    spawn_field(card, field, &booth, member, lineup.options.team(index));
                }
                if room == Room::Ample {
                    let words = advice(&booth, member, &players, &booths);
                    let words = (
                        small(words),
                        TextColor(palette::DIM),
                        paragraph(WIDTH - 6.0, Justify::Center),
                    );
                    card.spawn((sized(WIDTH - 6.0, 42.0), children![words]));
                }
            });
        }
        if lineup.own_people().next().is_none() {
            grid.spawn((sized(300.0, 60.0), children![small("Nobody has joined yet.")]));
        }
    });
}

fn spawn_field(
    card: &mut ChildSpawnerCommands,
    field: Field,
    booth: &Booth,
    member: &Member,
    team: u8,
) {
    let is_chosen = booth.field == field;
    let node = Node {
        width: percent(100),
        height: px(12),
        justify_content: JustifyContent::SpaceBetween,
        ..row(0.0)
    };
    let backing = BackgroundColor(if is_chosen { palette::FOCUS } else { Color::NONE });
    let has_arrows = is_chosen && field != Field::Ready && booth.spelling.is_none();
    let arrow =
        |icon| tinted((Picture::Icon(icon), if has_arrows { palette::GOLD } else { Color::NONE }));
    let words = |words: String| {
        (small(words), TextColor(if is_chosen { palette::TEXT } else { palette::SOFT }))
    };
    card.spawn((node, backing)).with_children(|line| {
        line.spawn(arrow(Icon::Left));
        line.spawn(row(1.0)).with_children(|value| match (field, &booth.spelling) {
            (Field::Character, _) => {
                _ = value.spawn(words(character_name(member.character).into()))
            }
            (Field::Name, Some(spelling)) => {
                let next = match (member.device, booth.letter()) {
                    (Some(Device::Keys(_)), _) => "_".into(),
                    (_, Some(letter)) if !spelling.is_full() => format!("[{letter}]"),
                    _ => "[End]".into(),
                };
                value.spawn(words(spelling.so_far().into()));
                value.spawn((small(next), TextColor(palette::GOLD)));
            }
            (Field::Name, None) => {
                value.spawn(words(
                    member.name.as_deref().map_or("No name".into(), |name| clip(name, 12)),
                ));
            }
            (Field::Team, _) => {
                value.spawn(picture(Picture::TeamBadge(team)));
                value.spawn(words(format!("Team {team}")));
            }
            (Field::Hearts, _) if member.hearts == 0 => _ = value.spawn(words("No hearts".into())),
            (Field::Hearts, _) => {
                (0..member.hearts)
                    .for_each(|_| _ = value.spawn(picture(Picture::Icon(Icon::Heart))));
            }
            _ if booth.field == Field::Waiting => {
                _ = value.spawn((small("READY!"), TextColor(palette::GOOD)))
            }
            _ => _ = value.spawn(words("Ready?".into())),
        });
        line.spawn(arrow(Icon::Right));
    });
}

/// What the chosen field is for, and what the buttons do there.
fn advice(booth: &Booth, member: &Member, players: &Players, booths: &Booths) -> String {
    let is_on_keys = matches!(member.device, Some(Device::Keys(_)));
    let known = member.name.as_ref().and_then(|name| players.0.get(name));
    match (booth.field, known) {
        _ if booth.spelling.is_some() && is_on_keys => "Type your name, and press Enter.",
        _ if booth.spelling.is_some() => "Up, down: a letter\nBomb: take it\nAction: rub out",
        _ if is_on_keys && booths.typist().is_some() => "Wait: someone is typing a name.",
        (Field::Character, _) => "Left, right: change\nBomb: next\nAction: leave",
        (Field::Name, Some(player)) => {
            return format!("Matches: {}\nWins: {}", player.matches, player.wins);
        }
        (Field::Name, None) if players.0.is_empty() => "Bomb: enter a name, to keep your totals.",
        (Field::Name, None) => "Left, right: known names. Bomb: enter a new one.",
        (Field::Team, _) => "Pick the same team as a friend to play together.",
        (Field::Hearts, _) => "A handicap: each heart survives one hit.",
        (Field::Ready, _) => "Bomb: ready.",
        (Field::Waiting, _) => "Waiting for the others.",
    }
    .into()
}
