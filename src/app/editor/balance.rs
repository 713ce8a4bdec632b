//! The balance report, played in the background and laid over the map. It starts again whenever the
//! draft changes.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    Editor,
    bars::{FOOT_HEIGHT, SIDEBAR_WIDTH},
    orders::Order,
};
use crate::{
    app::{
        assets::{Decal, Picture, palette},
        input::Hotkey,
        notices::Notices,
        state::{AppSystems, EditorPage, Route, Screen},
        view::{Counterparts, Depth, Spot, pinned, point, sprite},
        widgets::{Layer, column, label, paragraph, show_values, shows, small},
    },
    game::balance::{
        Balance, Killer, RoundRecord, USUAL_ROUNDS, Verdict, play_round, survey_config,
    },
    grid::Cell,
    level::{self, catalog::Kind},
    sim::config::{Config, ConfigError},
};

/// While the verdict wants more than the usual rounds, they are played, up to this many.
const MOST_ROUNDS: u32 = 4000;

/// In art pixels.
pub(super) const REPORT_HEIGHT: f32 = 41.0;
const REPORT_WIDTH: f32 = 336.0;

pub(super) fn plugin(app: &mut App) {
    let playing = play_rounds.in_set(AppSystems::Watch).run_if(resource_exists::<Survey>);
    let overlay = (copy_heat, tint_heat, copy_shares, fill_progress).chain();
    let showing = (copy_panel, overlay.run_if(resource_exists::<Survey>)).chain();
    app.add_plugins(show_values::<Survey>)
        .add_observer(toggle)
        .add_systems(OnEnter(Screen::Workshop), |mut commands: Commands| {
            commands.remove_resource::<Survey>()
        })
        .add_systems(
            Update,
            (playing, showing.in_set(AppSystems::Describe)).run_if(in_state(Screen::Editor)),
        );
}

/// Exists while the report is on show.
#[derive(Resource, Default)]
pub(in crate::app) struct Survey {
    pub balance: Balance,
    /// How many rounds are to be played.
    goal: u32,
    /// The draft's text that it is of.
    text: Arc<str>,
    /// `None` while the draft has errors.
    config: Option<Arc<Config>>,
    playing: Vec<Task<Result<RoundRecord, ConfigError>>>,
}

/// The box under the map.
#[derive(Component)]
struct Report;

#[derive(Component)]
struct Progress;

/// On all that goes when the report does.
#[derive(Component)]
struct OfTheReport;

/// A tile where bombers died, from 0 to 1 for the deadliest.
#[derive(Component, PartialEq)]
struct Heat {
    cell: Cell,
    share: f32,
}

/// A start's share of the wins.
#[derive(Component, PartialEq)]
struct Wins {
    cell: Cell,
    percent: u32,
    colour: Color,
}

fn toggle(
    order: On<Order>,
    (editor, survey): (Option<Res<Editor>>, Option<Res<Survey>>),
    mut notices: ResMut<Notices>,
    mut route: Route,
    mut commands: Commands,
) {
    let Some(editor) = editor.filter(|_| order.0 == Hotkey::Balance) else { return };
    match editor.draft.kind() {
        Kind::Campaign => notices.tell("Only an arena has a balance report"),
        Kind::Arena if survey.is_some() => commands.remove_resource::<Survey>(),
        Kind::Arena => commands.init_resource::<Survey>(),
    }
    if route.is_at(EditorPage::Menu) {
        route.back();
    }
}

/// Takes in the rounds that are over, and keeps each of the pool's threads busy with another.
fn play_rounds(editor: Res<Editor>, mut survey: ResMut<Survey>) {
    let text = editor.draft.text().text();
    if survey.text != *text {
        let arena = editor.draft.level().as_ref().ok().map(|level| &level.config);
        let config = arena.zip(level::profile("normal")).map(|(it, bot)| survey_config(it, bot));
        *survey = Survey {
            goal: USUAL_ROUNDS,
            text: text.clone(),
            config: config.map(Arc::new),
            ..default()
        };
    }
    let Survey { balance, goal, config, playing, .. } = &mut *survey;
    playing.retain_mut(|task| match check_ready(task) {
        Some(Ok(record)) => {
            balance.add(record);
            false
        }
        Some(Err(_)) => {
            *config = None;
            false
        }
        None => true,
    });
    if balance.rounds() == *goal {
        *goal = balance.verdict().rounds_wanted().unwrap_or(0).clamp(*goal, MOST_ROUNDS);
    }
    let pool = AsyncComputeTaskPool::get();
    // A frame may be longer than several rounds, so each thread has a few waiting.
    while let Some(config) = config.clone()
        && playing.len() < 4 * pool.thread_num().max(1)
        && let seed = balance.rounds() + playing.len() as u32
        && seed < *goal
    {
        playing.push(pool.spawn(async move { play_round(&config, seed.into()) }));
    }
}

impl Survey {
    fn verdict(&self) -> String {
        let is_playing = self.balance.rounds() < self.goal;
        match (&self.config, self.balance.verdict()) {
            (None, _) => "Bots cannot play it until its errors are mended.".into(),
            (_, Verdict::Undecided { .. }) if is_playing => {
                "Bots are playing it. It is too early to tell whether it is fair.".into()
            }
            (_, verdict) => verdict.to_string(),
        }
    }

    fn figures(&self) -> String {
        let (balance, rounds) = (&self.balance, self.balance.rounds());
        let Some(lengths) = balance.lengths() else { return String::new() };
        let drawn = 100 * (balance.draws() + balance.unfinished()) / rounds;
        let mut words = format!(
            "{rounds} of {} rounds. {drawn}% drawn. Half are over in {:.0} s.",
            self.goal, lengths.median
        );
        let teams = balance.teams();
        words.extend(
            teams.map(|(team, it)| format!(" Team {team}: {:.0}%.", it.fraction() * 100.0)),
        );
        words
    }

    fn causes(&self) -> String {
        let causes = self.balance.causes();
        let deaths: u32 = causes.iter().map(|(_, count)| count).sum();
        let cause = |&(killer, count): &(Killer, u32)| {
            format!("{}% {}", 100 * count / deaths, killer.phrase())
        };
        match Vec::from_iter(causes.iter().take(3).map(cause)).join(", ") {
            none if none.is_empty() => none,
            causes => format!("Red shows deaths: {causes}."),
        }
    }
}

/// Spawns the box when the report is asked for, and clears everything away when it is not.
fn copy_panel(
    survey: Option<Res<Survey>>,
    panels: Query<(), With<Report>>,
    parts: Query<Entity, With<OfTheReport>>,
    mut commands: Commands,
) {
    if survey.is_none() {
        return parts.iter().for_each(|part| commands.entity(part).despawn());
    } else if !panels.is_empty() {
        return;
    }
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(SIDEBAR_WIDTH),
        right: px(0),
        bottom: px(FOOT_HEIGHT),
        height: px(REPORT_HEIGHT),
        align_items: AlignItems::Start,
        justify_content: JustifyContent::Start,
        padding: UiRect::horizontal(px(3)),
        overflow: Overflow::clip(),
        ..column(0.0)
    };
    let line = |words: fn(&Survey) -> String, colour| {
        (small(""), shows(words), TextColor(colour), paragraph(REPORT_WIDTH, Justify::Left))
    };
    let bar = Node { height: px(2), margin: UiRect::bottom(px(2)), flex_shrink: 0.0, ..default() };
    commands.spawn((
        (Name::new("Balance report"), Report, OfTheReport, DespawnOnExit(Screen::Editor)),
        (Layer::Hud, node, BackgroundColor(palette::INK)),
        children![
            (Progress, bar, BackgroundColor(palette::GOOD)),
            line(Survey::verdict, palette::TEXT),
            line(Survey::figures, palette::SOFT),
            line(Survey::causes, palette::SOFT),
        ],
    ));
}

fn fill_progress(survey: Res<Survey>, bar: Single<&mut Node, With<Progress>>) {
    let width = percent(100.0 * survey.balance.rounds() as f32 / survey.goal.max(1) as f32);
    bar.into_inner().map_unchanged(|node| &mut node.width).set_if_neq(width);
}

fn copy_heat(survey: Res<Survey>, mut tiles: Counterparts<Heat>) {
    let deaths = survey.balance.deaths();
    let most = deaths.values().copied().max().unwrap_or(1) as f32;
    let heat = |(&cell, &count)| Heat { cell, share: count as f32 / most };
    tiles.update((0..).zip(deaths.iter().map(heat)), |_| {
        let look = (sprite(Picture::Decal(Decal::Square)), Spot::default());
        (Name::new("Heat"), OfTheReport, DespawnOnExit(Screen::Editor), look)
    });
}

fn tint_heat(mut tiles: Query<(&Heat, &mut Sprite, &mut Spot), Changed<Heat>>) {
    for (heat, mut sprite, mut spot) in &mut tiles {
        sprite.color = palette::rgb(0xc00040).with_alpha(0.9 * heat.share);
        *spot = Spot::on(heat.cell, Depth::Air);
    }
}

/// Pins its share to each start: in red or green once chance no longer explains it.
fn copy_shares(survey: Res<Survey>, mut labels: Counterparts<Wins>) {
    let balance = &survey.balance;
    let shares = balance.starts().map(|start| {
        let (least, most) = start.share.interval();
        let colour = match balance.fair_share() {
            fair if least > fair => palette::GOOD,
            fair if most < fair => palette::BAD,
            _ => palette::TEXT,
        };
        let percent = (start.share.fraction() * 100.0).round() as u32;
        // A label that changes is another one.
        let id = (u32::from(start.number) * 101 + percent) * 2 + u32::from(colour == palette::TEXT);
        (id, Wins { cell: start.cell, percent, colour })
    });
    labels.update(shares, |wins| {
        (
            (Name::new("Share"), OfTheReport, DespawnOnExit(Screen::Editor)),
            pinned(point(wins.cell) + vec2(0.0, 0.6), Layer::Popups),
            children![label(format!("{}%", wins.percent), wins.colour)],
        )
    });
}
