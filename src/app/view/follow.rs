//! Aiming the camera in a game: at the whole map, or at the people who are playing.

use bevy::prelude::*;

use super::{Framing, Layout, effects::Shake, layout::share_window, point};
use crate::{
    app::{
        saved::Settings,
        session::Session,
        state::{AppSystems, ShowsGame},
    },
    sim::{BomberView, FPS, Phase},
};

/// The fewest tiles in view, in a campaign and in a battle.
const CAMPAIGN_SPAN: Vec2 = vec2(15.0, 13.0);
const BATTLE_SPAN: Vec2 = vec2(21.0, 17.0);
/// The same round a kill that is shown again.
const KILL_SPAN: Vec2 = vec2(9.0, 9.0);
/// Tiles to keep in view beyond each person.
const MARGIN: f32 = 4.5;
/// Tiles a second. Nobody walks faster, so only a jump leaves the camera behind.
const PACE: f32 = 16.0;
/// How quickly it catches up: the share of the distance in a second.
const EAGERNESS: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    let aim = aim.after(share_window).run_if(in_state(ShowsGame));
    app.add_systems(Update, aim.in_set(AppSystems::Aim));
}

#[derive(Clone, Copy, Default)]
struct Shot {
    /// In tiles.
    focus: Vec2,
    /// A tile's side, in the window's pixels.
    tile: f32,
}

/// Glides toward the shot that the game calls for, and cuts to it at a start.
fn aim(
    session: Res<Session>,
    (layout, settings): (Res<Layout>, Res<Settings>),
    shake: Res<Shake>,
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    (mut shot, mut was_highlight): (Local<Shot>, Local<bool>),
    mut framing: ResMut<Framing>,
) {
    let wanted = wanted_shot(&session, &layout, &settings, &fixed);
    let is_highlight = session.highlight().is_some();
    let cuts = std::mem::replace(&mut *was_highlight, is_highlight) != is_highlight;
    if cuts || layout.is_changed() || session.game().phase() == Phase::Intro {
        *shot = wanted;
    }
    let stride = |distance: f32| (PACE + EAGERNESS * distance) * time.delta_secs();
    shot.focus = shot.focus.move_towards(wanted.focus, stride(shot.focus.distance(wanted.focus)));
    let gap = wanted.tile - shot.tile;
    shot.tile += gap.clamp(-stride(gap.abs()), stride(gap.abs()));
    let mut aimed =
        Framing::looking_at(shot.focus, session.map_size(), shot.tile.floor(), layout.room);
    aimed.corner += (shake.offset(&time) * aimed.zoom()).round();
    framing.set_if_neq(aimed);
}

fn wanted_shot(
    session: &Session,
    layout: &Layout,
    settings: &Settings,
    fixed: &Time<Fixed>,
) -> Shot {
    let (cells, room) = (session.map_size(), layout.room);
    let whole = Shot { focus: (cells - 1.0) / 2.0, tile: Framing::tile_to_fit(cells, room) };
    if session.is_demo() {
        // It covers the window, behind the menus.
        return Shot { tile: (room.size() / cells).max_element().ceil(), ..whole };
    }
    if let Some(kill) = session.highlight().filter(|_| settings.shake) {
        let tile = Framing::tile_to_fit(KILL_SPAN.min(cells), room).max(whole.tile);
        return Shot { focus: point(kill.cell), tile };
    }
    let span = match session.game().stage() {
        Some(_) => CAMPAIGN_SPAN,
        None if layout.is_too_large => BATTLE_SPAN,
        None => return whole,
    };
    let places = followed(session)
        .into_iter()
        .map(|it| session.place(it.id, session.whereabouts(&it), fixed));
    let bounds = places.map(|at| Rect::from_corners(at, at)).reduce(|all, one| all.union(one));
    let Some(bounds) = bounds else { return whole };
    let closest = Framing::tile_to_fit(span.min(cells), room);
    let to_hold_all = (room.size() / (bounds.size() + 2.0 * MARGIN).min(cells)).min_element();
    Shot { focus: bounds.center(), tile: to_hold_all.min(closest).max(whole.tile) }
}

/// The people at this machine who live or ride a cart. A campaign with none follows its first bomber.
fn followed(session: &Session) -> Vec<BomberView> {
    let game = session.game();
    let is_in_play =
        |it: &BomberView| it.dead_for.is_none_or(|dead| dead < FPS) || game.cart(it.seat).is_some();
    let living = || game.bombers().filter(is_in_play);
    let humans: Vec<_> = living().filter(|bomber| session.is_own(bomber.seat)).collect();
    match humans.is_empty() && game.stage().is_some() {
        true => living().next().or(game.bomber(1)).into_iter().collect(),
        false => humans,
    }
}
