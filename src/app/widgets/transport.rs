//! Pause, speed and seek, and their bar, for whatever is being played back.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{Layer, bottom_bar, cell, full_window, row, show_values, shows, small, small_button};
use crate::{
    app::{assets::palette, input::MenuInput, state::AppSystems},
    grid::Dir,
};

/// The bar's height without a warning, in art pixels.
pub(in crate::app) const TRANSPORT_HEIGHT: f32 = 16.0;
const WIDTH: f32 = 384.0;

pub(super) fn plugin(app: &mut App) {
    let systems =
        (steer.in_set(AppSystems::Menus), (show_progress, show_marks).in_set(AppSystems::Present));
    app.init_resource::<Transport>()
        .add_plugins(show_values::<Transport>)
        .add_systems(Update, systems.run_if(any_with_component::<TransportBar>));
}

/// The playback on show. Its screen inserts a new one, and keeps `at`, `length` and the words true.
#[derive(Resource, Clone, PartialEq)]
pub(in crate::app) struct Transport {
    pub paused: bool,
    pub speed: f32,
    /// The step on show, and the last.
    pub at: u64,
    pub length: u64,
    /// How many steps a press seeks while it plays.
    pub leap: u64,
    pub label: String,
    /// Shown above the bar, unless it is empty.
    pub warning: String,
    /// Steps to mark on the bar, each in its colour.
    pub marks: Vec<(u64, Color)>,
    /// Whether the hints are for a pad.
    on_pad: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self::leaping(1)
    }
}

impl Transport {
    pub fn leaping(leap: u64) -> Self {
        let (label, warning, marks) = default();
        Self {
            paused: false,
            speed: 1.0,
            at: 0,
            length: 0,
            leap,
            label,
            warning,
            marks,
            on_pad: false,
        }
    }

    fn scale_speed(&mut self, factor: f32) {
        self.speed = (self.speed * factor).clamp(0.25, 16.0);
    }

    fn hint(&self) -> String {
        match (self.paused, self.on_pad) {
            (true, true) => "Left, right: step   A: play",
            (true, false) => "Left, right: step   Space: play",
            (false, _) => "Left, right: seek   Up, down: speed",
        }
        .into()
    }
}

/// The player asks the bar `entity` for a step, which may be past the end.
#[derive(EntityEvent)]
pub(in crate::app) struct Seek {
    pub entity: Entity,
    pub step: u64,
}

/// The player asks the bar `entity` to leave the playback.
#[derive(EntityEvent)]
pub(in crate::app) struct Leave(pub Entity);

#[derive(Component)]
struct TransportBar;

/// The part of the line that has been played.
#[derive(Component)]
struct Played;

#[derive(Component)]
struct Warning;

/// The parent of the marks, with how many it was last given.
#[derive(Component)]
struct Marks(usize);

/// The bar at the window's foot. Observe [`Seek`] and [`Leave`] on it.
pub(in crate::app) fn transport_bar() -> impl Bundle {
    let words = |words: fn(&Transport) -> String| (small(""), shows(words));
    let speed_button = |label: &'static str, factor| {
        let press = move |_: On<Activate>, mut it: ResMut<Transport>| it.scale_speed(factor);
        (small_button(small(label)), observe(press))
    };
    let controls = children![
        (
            small_button(words(|it| if it.paused { "Play" } else { "Pause" }.into())),
            observe(|_: On<Activate>, mut it: ResMut<Transport>| it.paused ^= true),
        ),
        speed_button("-", 0.5),
        cell(22.0, Justify::Center, words(|it| format!("{}x", it.speed))),
        speed_button("+", 2.0),
        words(|it| it.label.clone()),
    ];
    let help = children![
        (words(Transport::hint), TextColor(palette::DIM)),
        (small_button(small("Back")), observe(leave_on_click)),
    ];
    (
        Name::new("Transport bar"),
        TransportBar,
        Layer::Page,
        Node { padding: UiRect::vertical(px(1)), ..bottom_bar() },
        BackgroundColor(palette::PANEL),
        children![
            (words(|it| it.warning.clone()), TextColor(palette::BAD), Warning),
            progress_line(),
            (
                Node {
                    width: px(WIDTH),
                    justify_content: JustifyContent::SpaceBetween,
                    ..row(0.0)
                },
                children![(row(3.0), controls), (row(6.0), help)],
            ),
        ],
    )
}

fn progress_line() -> impl Bundle {
    let line = |colour| {
        let node = Node { width: percent(100), height: px(2), ..default() };
        (node, BackgroundColor(colour), Pickable::IGNORE)
    };
    (
        Node { width: px(WIDTH), height: px(5), ..row(0.0) },
        children![
            (line(palette::EDGE), children![(line(palette::GOLD), Played)]),
            (Marks(0), full_window(), Pickable::IGNORE)
        ],
        observe(seek_on_click),
    )
}

fn seek_on_click(
    press: On<Pointer<Press>>,
    bar: Single<Entity, With<TransportBar>>,
    transport: Res<Transport>,
    mut commands: Commands,
) {
    // A hit on a node goes from -0.5 at its left edge to 0.5 at its right.
    if let Some(hit) = press.hit.position {
        let step = (f64::from(hit.x + 0.5) * transport.length as f64) as u64;
        commands.trigger(Seek { entity: *bar, step });
    }
}

fn leave_on_click(
    _: On<Activate>,
    bar: Single<Entity, With<TransportBar>>,
    mut commands: Commands,
) {
    commands.trigger(Leave(*bar));
}

/// Up and down change the speed, left and right seek, Confirm pauses and Back leaves.
fn steer(
    input: Res<MenuInput>,
    bar: Single<Entity, With<TransportBar>>,
    mut transport: ResMut<Transport>,
    mut commands: Commands,
) {
    transport.reborrow().map_unchanged(|it| &mut it.on_pad).set_if_neq(input.on_pad);
    let stride = if transport.paused { 1 } else { transport.leap };
    let mut seek = |step| commands.trigger(Seek { entity: *bar, step });
    match input.dir {
        Some(Dir::Up) => transport.scale_speed(2.0),
        Some(Dir::Down) => transport.scale_speed(0.5),
        Some(Dir::Left) => seek(transport.at.saturating_sub(stride)),
        Some(Dir::Right) => seek(transport.at + stride),
        None => {}
    }
    if input.confirm {
        transport.paused ^= true;
    }
    if input.back {
        commands.trigger(Leave(*bar));
    }
}

/// Lengthens the played part of the line, and makes room for a warning if there is one.
fn show_progress(
    transport: Res<Transport>,
    played: Single<&mut Node, With<Played>>,
    warning: Single<&mut Node, (With<Warning>, Without<Played>)>,
) {
    let share = (transport.at as f32 / transport.length.max(1) as f32).min(1.0);
    let width = px((share * WIDTH).round());
    played.into_inner().map_unchanged(|node| &mut node.width).set_if_neq(width);
    let display = if transport.warning.is_empty() { Display::None } else { Display::Flex };
    warning.into_inner().map_unchanged(|node| &mut node.display).set_if_neq(display);
}

/// Spawns the marks when they come. Each pixel of the line has one at most.
fn show_marks(
    transport: Res<Transport>,
    marks: Single<(Entity, &mut Marks)>,
    mut commands: Commands,
) {
    let (parent, mut shown) = marks.into_inner();
    if std::mem::replace(&mut shown.0, transport.marks.len()) == transport.marks.len() {
        return;
    }
    let along = |step: u64| (step as f32 / transport.length.max(1) as f32 * (WIDTH - 2.0)).round();
    let mut places: Vec<_> =
        transport.marks.iter().map(|&(step, colour)| (along(step), colour)).collect();
    places.dedup_by_key(|place| place.0);
    commands.entity(parent).despawn_children().with_children(|marks| {
        for (left, colour) in places {
            let node = Node { left: px(left), width: px(2), ..full_window() };
            marks.spawn((Name::new("Mark"), node, BackgroundColor(colour), Pickable::IGNORE));
        }
    });
}
