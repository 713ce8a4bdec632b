//! How the window is shared between the arena and the players' panels.

use bevy::prelude::*;

use super::Framing;
use crate::app::{
    session::{Session, Show},
    state::{AppSystems, ShowsGame},
    widgets::TRANSPORT_HEIGHT,
    window::WindowSize,
};

// In art pixels.
pub(in crate::app) const SIDE_WIDTH: f32 = 72.0;
/// Of a side's height, for the clock.
const SIDE_HEADING: f32 = 16.0;
/// Of the top bar's width, for a battle's clock and for a campaign's figures.
const CLOCK_WIDTH: f32 = 44.0;
const CAMPAIGN_WIDTH: f32 = 46.0;
/// A map whose tiles would be smaller than this is followed rather than shown whole.
pub(in crate::app) const READABLE_TILE: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>().add_systems(Update, share_window.in_set(AppSystems::Aim));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::app) struct Layout {
    /// `None` while no game but the title's demo is on show.
    pub panels: Option<Panels>,
    pub cards: CardSize,
    /// What is left for the arena, in the window's physical pixels.
    pub room: Rect,
    /// Whether the whole map would be too small to read.
    pub is_too_large: bool,
    /// Another session needs other panels, even if the rest is the same.
    session: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Panels {
    Top,
    Sides,
}

/// The shapes of a player's panel, from the one that says most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::app) enum CardSize {
    #[default]
    Tall,
    /// With room for a campaign's score in large figures.
    Scoring,
    Wide,
    Narrow,
    Tiny,
}

impl CardSize {
    /// The height of a top bar of such cards.
    pub fn bar_height(self) -> f32 {
        self.size().y.max(28.0) + 2.0
    }

    /// In art pixels.
    pub fn size(self) -> Vec2 {
        match self {
            Self::Tall => vec2(68.0, 46.0),
            Self::Scoring => vec2(104.0, 27.0),
            Self::Wide => vec2(70.0, 25.0),
            Self::Narrow => vec2(39.0, 34.0),
            Self::Tiny => vec2(22.0, 28.0),
        }
    }
}

impl Layout {
    /// The layout that shows the map largest. `foot` is art pixels to leave free at the bottom.
    fn of(session: &Session, window: WindowSize, foot: f32) -> Self {
        let cells = session.map_size();
        let seats = session.seats().count() as f32;
        let is_campaign = session.game().stage().is_some();
        let page = window.page() - vec2(0.0, foot);
        let room = |left: f32, top: f32| {
            let far = window.pixels - vec2(left, foot) * window.scale;
            Rect::from_corners(vec2(left, top) * window.scale, far)
        };
        let width = (page.x - if is_campaign { CAMPAIGN_WIDTH } else { CLOCK_WIDTH }) / seats;
        let on_top =
            match [CardSize::Wide, CardSize::Narrow].into_iter().find(|it| it.size().x <= width) {
                _ if is_campaign && seats <= 2.0 => CardSize::Scoring,
                fitting => fitting.unwrap_or(CardSize::Tiny),
            };
        let height = (page.y - SIDE_HEADING) / (seats / 2.0).ceil();
        let on_side =
            if CardSize::Tall.size().y + 2.0 <= height { CardSize::Tall } else { CardSize::Wide };
        let (below, between) = (room(0.0, on_top.bar_height()), room(SIDE_WIDTH, 0.0));
        let fit = |room: Rect| (room.size() / cells).min_element();
        let (panels, room, cards) = match fit(between) >= fit(below) && !is_campaign {
            true => (Panels::Sides, between, on_side),
            false => (Panels::Top, below, on_top),
        };
        let is_too_large = Framing::tile_to_fit(cells, room) < READABLE_TILE * window.scale;
        Self { panels: Some(panels), cards, room, is_too_large, session: session.number }
    }
}

/// Lays the window out for the game on show.
pub(super) fn share_window(
    session: Res<Session>,
    window: Res<WindowSize>,
    shows_game: Option<Res<State<ShowsGame>>>,
    mut layout: ResMut<Layout>,
) {
    layout.set_if_neq(match &session.show {
        Show::Live(_) if shows_game.is_some() => Layout::of(&session, *window, 0.0),
        Show::Replay(_) if shows_game.is_some() => Layout::of(&session, *window, TRANSPORT_HEIGHT),
        _ => Layout { room: Rect::from_corners(Vec2::ZERO, window.pixels), ..default() },
    });
}
