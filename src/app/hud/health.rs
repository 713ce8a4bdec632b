//! The health bars of bosses and of the rival, at the window's foot.

use bevy::prelude::*;

use crate::{
    app::{
        assets::palette,
        session::Session,
        state::AppSystems,
        view::Layout,
        widgets::{Layer, bottom_bar, clip, monster_name, row, sized, small, weakness_hint},
        window::WindowSize,
    },
    sim::{
        Phase,
        config::{Attack, Weakness},
    },
};

const MOST_BARS: usize = 4;

/// In art pixels: what all the bars share.
const LENGTH: f32 = 120.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, respawn_bars.in_set(AppSystems::Describe));
}

#[derive(PartialEq)]
pub(in crate::app) struct Health {
    pub name: String,
    pub left: u8,
    pub full: u8,
    hint: Option<&'static str>,
}

/// The root, with what it was spawned for.
#[derive(Component)]
pub(in crate::app) struct HealthBars(pub Vec<Health>);

fn healths(session: &Session) -> Vec<Health> {
    let game = session.game();
    let bosses = game.monsters().filter(|monster| monster.species.is_boss()).map(|boss| Health {
        name: monster_name(game.config(), boss.species.id()),
        left: if boss.dead_for.is_some() { 0 } else { boss.hit_points },
        full: boss.species.hit_points(),
        hint: match boss.species.weakness() {
            Weakness::Alone if !boss.is_guarded => Some("It is alone. Blast it now"),
            _ if boss.deed.is_some_and(|deed| deed.attack == Attack::Split) => {
                Some("It is about to split")
            }
            weakness => weakness_hint(weakness),
        },
    });
    let showdown = session.written_stage().and_then(|stage| stage.rival.as_ref());
    let rival =
        game.rival().filter(|rival| rival.alive()).zip(showdown).map(|(rival, showdown)| {
            let left = rival.spare_lives.saturating_add(1);
            let full = left.max(showdown.hearts + 1);
            Health { name: session.seat_name(rival.seat), left, full, hint: None }
        });
    rival.into_iter().chain(bosses).take(MOST_BARS).collect()
}

/// Builds the bars again whenever one has changed.
fn respawn_bars(
    (session, layout, window): (Res<Session>, Res<Layout>, Res<WindowSize>),
    bars: Option<Single<(Entity, &HealthBars)>>,
    mut commands: Commands,
) {
    let is_fighting =
        matches!(session.game().phase(), Phase::Intro | Phase::Playing | Phase::Dying);
    let all = if is_fighting && layout.panels.is_some() { healths(&session) } else { Vec::new() };
    match bars.as_deref() {
        Some((_, bars)) if bars.0 == all && !layout.is_changed() => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    if all.is_empty() {
        return;
    }
    // Above a replay's controls.
    let bottom = px(((window.pixels.y - layout.room.max.y) / window.scale).round());
    let root = (Name::new("Health bars"), Layer::Hud, Node { bottom, ..bottom_bar() });
    let root = commands.spawn((root, Pickable::IGNORE)).id();
    let plate = Node { padding: UiRect::axes(px(4), px(1)), ..row(5.0) };
    commands.spawn((plate, BackgroundColor(palette::VEIL), ChildOf(root))).with_children(|plate| {
        for health in &all {
            let name = clip(&health.name, [24, 16, 11, 9][all.len() - 1]);
            plate.spawn((small(name), TextColor(palette::TEXT)));
            plate.spawn(bar(health, LENGTH / all.len() as f32));
        }
        if let [Health { hint: Some(hint), .. }] = all[..] {
            plate.spawn((small(hint), TextColor(palette::GOLD)));
        }
    });
    commands.entity(root).insert(HealthBars(all));
}

/// A notch for each hit point, with gaps between them if there is room.
fn bar(&Health { left, full, .. }: &Health, length: f32) -> impl Bundle + use<> {
    let pitch = (length / f32::from(full)).min(24.0);
    let gap = if pitch >= 3.0 { 1.0 } else { 0.0 };
    let width = if pitch >= 3.0 { pitch.floor() - gap } else { pitch };
    let notch = move |nth| {
        (sized(width, 5.0), BackgroundColor(if nth < left { palette::BAD } else { palette::EDGE }))
    };
    (row(gap), Children::spawn(SpawnIter((0..full).map(notch))))
}
