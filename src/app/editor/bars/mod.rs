//! The bars round the map: brushes above it, tools on its left, and what the checker says below.

mod foot;
mod sidebar;
mod toolbar;

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::{ActivateOnPress, Button},
};

use super::Editor;
use crate::app::{
    assets::palette,
    state::{AppSystems, Screen},
    widgets::row,
};

// In art pixels.
pub(super) const TOOLBAR_HEIGHT: f32 = 22.0;
pub(super) const SIDEBAR_WIDTH: f32 = 58.0;
pub(super) const FOOT_HEIGHT: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    let light = light_buttons.in_set(AppSystems::Describe).run_if(in_state(Screen::Editor));
    app.add_plugins((toolbar::plugin, sidebar::plugin, foot::plugin)).add_systems(Update, light);
}

/// What the foot says while the mouse is on a button.
#[derive(Component)]
#[require(Button, ActivateOnPress, Hovered)]
struct Tip(String);

/// Tells whether what a button stands for is the one in hand.
#[derive(Component)]
struct IsChosen(Box<dyn Fn(&Editor) -> bool + Send + Sync>);

fn is_chosen(test: impl Fn(&Editor) -> bool + Send + Sync + 'static) -> IsChosen {
    IsChosen(Box::new(test))
}

/// A button for the mouse. `label` is a small text.
fn bar_button<L: Bundle>(width: f32, label: L, tip: &str) -> impl Bundle + use<L> {
    (Tip(tip.into()), Node { width: px(width), height: px(10), ..row(0.0) }, children![label])
}

type Lights<'a> = (&'a Hovered, Option<&'a IsChosen>, &'a mut BackgroundColor);

fn light_buttons(editor: Res<Editor>, mut buttons: Query<Lights, With<Tip>>) {
    for (hovered, is_chosen, mut background) in &mut buttons {
        let colour = match is_chosen {
            Some(is_chosen) if is_chosen.0(&editor) => palette::FOCUS,
            _ if hovered.get() => palette::EDGE,
            _ => palette::INK,
        };
        background.set_if_neq(BackgroundColor(colour));
    }
}
