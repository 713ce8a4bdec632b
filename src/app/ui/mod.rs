//! The interface. Systems describe what each layer should show, on every frame; a layer's entities
//! are rebuilt when its description changes, and go when nothing describes it.

mod element;
mod spawn;
mod transport;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};

pub(super) use self::{
    element::{El, Hit, big, column, picture, row, small, text},
    transport::Transport,
    widgets::{hint, panel, stat},
};
pub(super) use super::assets::palette;
pub(super) use super::widgets::{clip, clock, cycle};
use super::{
    AppSystems,
    input::Nav,
    state::{Cue, Route},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .add_systems(Update, (spawn::rebuild_layers.in_set(AppSystems::Present),));
}

/// From back to front.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Popups,
    Tags,
    Hud,
    Banner,
    Reasons,
    Page,
    FrameTimes = 7,
}

/// What each layer is to show in this frame.
#[derive(Resource, Default)]
pub(super) struct Canvas(Vec<(Layer, El)>);

impl Canvas {
    /// `element` is centred in the window, unless it places itself.
    pub fn show(&mut self, layer: Layer, element: El) {
        self.0.push((layer, element));
    }
}

/// What a screen's system needs: input, a menu, a page, and the way to other screens.
#[derive(SystemParam)]
pub(super) struct Ui<'w> {
    pub nav: ResMut<'w, Nav>,
    pub route: Route<'w>,
    pub canvas: ResMut<'w, Canvas>,
    cues: MessageWriter<'w, Cue>,
    exit: MessageWriter<'w, AppExit>,
}

impl Ui<'_> {
    pub fn quit(&mut self) {
        self.exit.write(AppExit::Success);
    }

    pub fn sound(&mut self, name: &'static str) {
        self.cues.write(Cue(name));
    }
}
