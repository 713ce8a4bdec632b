//! The lobby's seats: a card for each, and the page that sets each one's bot and team.

use bevy::{prelude::*, ui_widgets::observe};

use super::{
    bot_advice::{Chooses, advice_line},
    lineup::{Lineup, SeatChoices},
};
use crate::{
    app::{
        assets::{
            Icon, Picture, Pose,
            palette::{self, character_colour},
        },
        input::Device,
        saved::{MatchOptions, Settings},
        session::Evening,
        state::LobbyPage,
        widgets::{
            Step, back_row, capital, choice, clip, clip_to_width, entry, page, picture, row, shows,
            sized, small, stat, stepper, text, titled, two_column_menu,
        },
    },
    level::BATTLE_BOT_LEVELS,
    sim::config::{SEAT_LIMIT, Style},
};

/// The styles that the bots can be dealt.
const STYLES: [&[Style]; 5] = [
    &[],
    &[Style::Trickster, Style::Hunter, Style::Hoarder],
    &[Style::Hunter],
    &[Style::Hoarder],
    &[Style::Trickster],
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(LobbyPage::Seats), spawn_seats);
}

#[derive(Component)]
pub(super) struct SeatCards;

/// Spawns a card for each bomber of the line-up.
pub(super) fn fill_cards(
    cards: Single<Entity, With<SeatCards>>,
    (lineup, evening): (Res<Lineup>, Res<Evening>),
    mut commands: Commands,
) {
    commands.entity(*cards).despawn_children().with_children(|cards| {
        for index in 0..lineup.players {
            cards.spawn(card(&lineup, &evening, index));
        }
    });
}

fn card(lineup: &Lineup, evening: &Evening, index: usize) -> impl Bundle + use<> {
    let seat = index as u8 + 1;
    let (options, member) = (&lineup.options, &lineup.members[index]);
    let own_colour = character_colour(member.character);
    // All the cards share 376 art pixels, and a letter takes about 4.5.
    let width = (376 / lineup.players - 1).min(58);
    let is_narrow = width < 58;
    let level = capital(options.bot(index));
    let style = options.style(index);
    let is_styled = style != Style::Plain && !member.is_person() && width >= 34;
    let (who, pose, colour, edge) = match &member.label {
        Some(label) => (label.clone(), Pose::Cheer(1), palette::TEXT, own_colour),
        None if is_narrow || is_styled => (level, Pose::STANDING, palette::DIM, palette::INK),
        None => (format!("{level} bot"), Pose::STANDING, palette::DIM, palette::INK),
    };
    let who = match member.device {
        _ if width >= 34 => clip_to_width(&who, width - 2),
        Some(Device::Keys(_)) => "Keys".into(),
        Some(Device::Pad(_)) => "Pad".into(),
        None if member.is_person() => clip_to_width(&who.replace(" ms", "ms"), width - 2),
        None => "Bot".into(),
    };
    let style =
        is_styled.then(|| (small(clip_to_width(style.name(), width - 2)), TextColor(colour)));
    let team_size = |team| (0..lineup.players).filter(|&other| options.team(other) == team).count();
    let has_teams = (0..lineup.players).any(|other| team_size(options.team(other)) > 1);
    let badge = has_teams.then(|| picture(Picture::TeamBadge(options.team(index))));
    let name = (
        small(if width < 30 {
            seat.to_string()
        } else {
            clip_to_width(&member.shown_name(index), width - if has_teams { 13 } else { 2 })
        }),
        TextColor(own_colour),
    );
    let corner = |is_left: bool| {
        let (left, right) = if is_left { (px(1), Val::Auto) } else { (Val::Auto, px(1)) };
        Node { position_type: PositionType::Absolute, top: px(1), left, right, ..default() }
    };
    let wins = evening.wins(&member.shown_name(index), member.is_person());
    let figures = [(true, Icon::Star, wins), (false, Icon::Heart, member.hearts.into())];
    let figures = figures.into_iter().filter(move |&(.., count)| count > 0 && width >= 40);
    let figures = figures.map(move |(is_left, icon, count)| {
        (corner(is_left), children![stat(icon, count.to_string())])
    });
    (
        Node {
            border: UiRect::all(px(1)),
            justify_content: JustifyContent::Start,
            ..sized(width as f32, 52.0)
        },
        BackgroundColor(palette::INK),
        BorderColor::all(edge),
        Children::spawn((
            Spawn(picture(Picture::Bomber { character: member.character, pose })),
            Spawn((row(1.0), Children::spawn((Spawn(name), SpawnIter(badge.into_iter()))))),
            Spawn((small(who), TextColor(colour))),
            SpawnIter(style.into_iter()),
            SpawnIter(figures),
        )),
    )
}

fn spawn_seats(mut seats: SeatChoices, mut commands: Commands) {
    seats.overrule();
    let lineup = &seats.lineup;
    let players = lineup.players;
    let devices: Vec<String> =
        lineup.members.iter().filter_map(|it| Some(clip(it.label.as_ref()?, 12))).collect();
    let name = |index: usize| clip(&lineup.members[index].shown_name(index), 8);
    let names: Vec<String> = (0..players).map(name).collect();
    let rows = Children::spawn(SpawnWith(move |rows: &mut ChildSpawner| {
        let teams = (text(""), shows(|it: &Lineup| teams_name(it).into()));
        rows.spawn((stepper(text("Teams"), teams), observe(step_teams)));
        for (index, name) in names.iter().enumerate() {
            match devices.get(index) {
                Some(device) => rows.spawn(entry(text(name), text(device))),
                None => rows.spawn((
                    Chooses::Level(index),
                    choice(
                        format!("{name} bot"),
                        move |settings: &mut Settings| settings.battle.bot_mut(index),
                        BATTLE_BOT_LEVELS.map(String::from),
                        |level| capital(level),
                    ),
                )),
            };
        }
        rows.spawn(back_row());
        rows.spawn((
            Chooses::Styles,
            choice(
                "Bot style",
                |settings: &mut Settings| &mut settings.battle.styles,
                STYLES.map(Vec::from),
                |styles| styles_name(styles),
            ),
        ));
        for (index, name) in names.iter().enumerate() {
            rows.spawn(choice(
                format!("{name}'s team"),
                move |settings: &mut Settings| settings.battle.team_mut(index),
                1..=players as u8,
                u8::to_string,
            ));
        }
    }));
    // Who plays fills the left column, under Teams. Each seat's team is beside it, under the style.
    let menu = (two_column_menu(players + 2), rows);
    // With the most bombers, the rows fill the page.
    let advice = (players < SEAT_LIMIT - 1)
        .then(|| advice_line(|_| "Down past Back leads to the column on the right."));
    let body = Children::spawn((Spawn(menu), SpawnIter(advice.into_iter())));
    commands.spawn((
        page("Seats"),
        DespawnOnExit(LobbyPage::Seats),
        children![titled("Teams and seats", body)],
    ));
}

fn styles_name(styles: &[Style]) -> String {
    match styles {
        [] => "Plain".into(),
        [style] => capital(style.name()),
        _ => "Mixed".into(),
    }
}

fn odd_or_even(index: usize) -> u8 {
    index as u8 % 2 + 1
}

fn teams_name(lineup: &Lineup) -> &'static str {
    let pairs = MatchOptions { teams: (0..SEAT_LIMIT).map(odd_or_even).collect(), ..default() };
    let are = |other: &MatchOptions, seats: usize| {
        (0..seats).all(|index| lineup.options.team(index) == other.team(index))
    };
    // With two bombers the two look alike, so a third seat decides.
    match lineup.players.max(3) {
        seats if are(&default(), seats) => "Free for all",
        seats if are(&pairs, seats) => "Odd v even",
        _ => "Custom",
    }
}

fn step_teams(_: On<Step>, mut seats: SeatChoices) {
    let count = if teams_name(&seats.lineup) == "Free for all" { SEAT_LIMIT } else { 0 };
    seats.overrule().teams = (0..count).map(odd_or_even).collect();
}
