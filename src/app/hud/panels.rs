//! The clock and the players' cards, across the top of the window or down its sides.

use bevy::prelude::*;

use super::card::spawn_card;
use crate::{
    app::{
        assets::{Icon, Picture, palette},
        session::Session,
        state::AppSystems,
        view::{CardSize, Framing, Layout, Panels, SIDE_WIDTH},
        widgets::{Layer, clock, column, full_window, picture, row, shows, small, text, top_bar},
        window::WindowSize,
    },
    game::Game,
    sim::Phase,
};

/// In art pixels: the most that the top bar's contents are spread over.
const WIDEST_BAR: f32 = 520.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            respawn_panels.run_if(resource_changed::<Layout>.or_eager(names_have_changed)),
            hug_the_arena,
            redden_clock,
        )
            .chain()
            .in_set(AppSystems::Describe),
    );
}

#[derive(Component)]
struct PanelsRoot;

/// The root of panels that stand on both sides.
#[derive(Component)]
struct Sides;

#[derive(Component)]
struct Clock;

/// Online, a latecomer takes a seat in mid-match.
fn names_have_changed(session: Res<Session>, mut shown: Local<Vec<String>>) -> bool {
    let seats = session.seats().filter(|_| session.remote().is_some());
    let names = Vec::from_iter(seats.map(|seat| session.seat_name(seat)));
    std::mem::replace(&mut *shown, names) != *shown
}

/// Builds the panels again for another game, or another shape of window.
fn respawn_panels(
    layout: Res<Layout>,
    session: Res<Session>,
    old: Query<Entity, With<PanelsRoot>>,
    mut commands: Commands,
) {
    old.iter().for_each(|root| commands.entity(root).despawn());
    let Some(panels) = layout.panels else { return };
    let mut root = commands.spawn((Name::new("Panels"), PanelsRoot, Layer::Hud));
    match panels {
        Panels::Top => spawn_top_bar(&mut root, &session, layout.cards),
        Panels::Sides => spawn_sides(&mut root, &session, &layout),
    }
}

fn spawn_top_bar(root: &mut EntityCommands, session: &Session, cards: CardSize) {
    let seats = session.seats().count() as u8;
    let is_campaign = session.game().stage().is_some();
    let contents = Node {
        width: percent(100),
        max_width: px(WIDEST_BAR),
        padding: UiRect::horizontal(px(2)),
        justify_content: JustifyContent::SpaceBetween,
        ..row(0.0)
    };
    root.insert((
        Node { height: px(cards.bar_height()), border: UiRect::bottom(px(1)), ..top_bar() },
        BackgroundColor(palette::PANEL),
        BorderColor::all(palette::EDGE),
    ));
    root.with_children(|bar| {
        bar.spawn(contents).with_children(|bar| {
            for seat in 1..=seats {
                spawn_card(bar, session, seat, cards);
                if !is_campaign && seat == seats.div_ceil(2) {
                    bar.spawn((column(2.0), children![time_left(), round_name()]));
                }
            }
            match (is_campaign, seats) {
                (true, ..=3) => _ = bar.spawn(campaign_figures()),
                (true, _) => _ = bar.spawn(small_campaign_figures()),
                (false, _) => {}
            }
        });
    });
}

/// Each card is on the side where its bomber starts, in the order of their starts.
fn spawn_sides(root: &mut EntityCommands, session: &Session, layout: &Layout) {
    let (game, cards) = (session.game(), layout.cards);
    // An arena that is followed passes behind the panels.
    let backing = BackgroundColor(if layout.is_too_large { palette::INK } else { Color::NONE });
    let start = |seat: u8| {
        let number = game.config().seats[usize::from(seat) - 1].start.unwrap_or(seat);
        game.starts().get(usize::from(number) - 1).map(|cell| (cell.x, cell.y))
    };
    let mut seats: Vec<u8> = game.bombers().map(|bomber| bomber.seat).collect();
    seats.sort_by_key(|&seat| start(seat));
    let half = seats.len().div_ceil(2);
    let (left, right) = seats.split_at_mut(half);
    let gap = if cards == CardSize::Tall { 2.0 } else { 1.0 };
    let side =
        Node { width: px(SIDE_WIDTH), justify_content: JustifyContent::Start, ..column(gap) };
    let heading = Node { height: px(14), ..column(0.0) };
    let both = Node {
        flex_direction: FlexDirection::Row,
        align_items: AlignItems::Stretch,
        ..full_window()
    };
    root.insert((Sides, both, Pickable::IGNORE)).with_children(|root| {
        for (seats, is_left) in [(left, true), (right, false)] {
            seats.sort_by_key(|&seat| start(seat).map(|(x, y)| (y, x)));
            root.spawn((side.clone(), backing)).with_children(|side| {
                match is_left {
                    true => side.spawn((heading.clone(), children![time_left()])),
                    false => side.spawn((heading.clone(), children![round_name()])),
                };
                seats.iter().for_each(|&seat| spawn_card(side, session, seat, cards));
            });
        }
    });
}

/// Keeps the two sides next to the arena, however wide the window is.
fn hug_the_arena(
    framing: Res<Framing>,
    layout: Res<Layout>,
    session: Res<Session>,
    window: Res<WindowSize>,
    sides: Single<&mut Node, With<Sides>>,
) {
    let width = (session.map_size().x * framing.tile).min(layout.room.width());
    // A followed arena changes its size, and the panels must not move with it.
    let width = if layout.is_too_large { layout.room.width() } else { width };
    let gap = px((width / window.scale / 2.0).floor() * 2.0);
    sides.into_inner().map_unchanged(|node| &mut node.column_gap).set_if_neq(gap);
}

/// Turns the clock red when time is short.
fn redden_clock(session: Res<Session>, mut clock: Single<&mut TextColor, With<Clock>>) {
    clock.set_if_neq(TextColor(if session.is_short_of_time() {
        palette::BAD
    } else {
        palette::TEXT
    }));
}

/// The round that is being played, or has just been.
pub(super) fn round(game: &Game) -> usize {
    game.rounds().len() + usize::from(!matches!(game.phase(), Phase::RoundOver | Phase::MatchOver))
}

fn of_game(words: fn(&Game) -> String) -> impl Bundle {
    shows(move |session: &Session| words(session.game()))
}

fn time_left() -> impl Bundle {
    let words = |game: &Game| match (game.overtime_left(), game.time_left()) {
        (Some(left), _) => format!("+{}", clock(left.into())),
        (None, left) => left.map_or("-:--".into(), |left| clock(left.into())),
    };
    (Clock, text(""), of_game(words))
}

fn round_name() -> impl Bundle {
    (
        small(""),
        of_game(|game| match game.waves() {
            Some(wave @ 1..) => format!("Wave {wave}"),
            _ => format!("Round {}", round(game)),
        }),
    )
}

fn stage_name(game: &Game) -> String {
    let stage = game.stage().filter(|stage| !stage.bonus);
    stage.map_or("Bonus".into(), |stage| format!("Stage {}", stage.number))
}

fn lives(game: &Game) -> String {
    game.stage().map_or(0, |stage| stage.lives).to_string()
}

fn enemies_left(game: &Game) -> String {
    let monsters = game.monsters().filter(|monster| monster.dead_for.is_none()).count();
    (monsters + usize::from(game.rival().is_some_and(|rival| rival.alive()))).to_string()
}

fn figure(icon: Icon, gap: f32, value: impl Bundle) -> impl Bundle {
    (row(gap), children![picture(Picture::Icon(icon)), value])
}

fn campaign_figures() -> impl Bundle {
    let exit = |game: &Game| {
        let is_open = game.stage().is_some_and(|stage| stage.door_open);
        if is_open { "The exit is open!" } else { "" }.into()
    };
    let heading = children![
        (small(""), TextColor(palette::GOOD), of_game(exit)),
        (text(""), TextColor(palette::GOLD), of_game(|game| stage_name(game).to_uppercase())),
    ];
    let figures = children![
        figure(Icon::Monster, 3.0, (text(""), of_game(enemies_left))),
        figure(Icon::Heart, 3.0, (text(""), of_game(lives))),
        figure(Icon::Clock, 3.0, time_left()),
    ];
    (
        Node { align_items: AlignItems::End, ..column(4.0) },
        children![(Node { height: px(9), ..row(8.0) }, heading), (row(10.0), figures)],
    )
}

fn small_campaign_figures() -> impl Bundle {
    let figures = children![
        figure(Icon::Heart, 1.0, (small(""), of_game(lives))),
        figure(Icon::Monster, 1.0, (small(""), of_game(enemies_left))),
    ];
    (column(0.0), children![(small(""), of_game(stage_name)), time_left(), (row(3.0), figures)])
}
