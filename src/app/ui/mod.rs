//! The interface. Systems describe what each layer should show, on every frame; a layer's entities
//! are rebuilt when its description changes, and go when nothing describes it.

mod element;
mod menu;
mod notices;
mod spawn;
mod transport;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};

pub(super) use self::{
    element::{El, Hit, big, column, picture, preview, row, small, text},
    menu::{Menu, cycle},
    notices::Notices,
    transport::Transport,
    widgets::{age, clip, clock, hint, panel, stat, titled},
};
pub(super) use super::assets::palette;
use super::{
    AppSystems,
    audio::Cue,
    input::Nav,
    screens::{Route, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().init_resource::<Notices>().add_systems(
        Update,
        (
            notices::show.in_set(AppSystems::Describe),
            spawn::rebuild_layers.in_set(AppSystems::Present),
        ),
    );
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
    Notices,
    FrameTimes,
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
    /// Starts this frame's menu, `width` art pixels wide.
    pub fn menu(&mut self, width: f32) -> Menu {
        Menu::new(&self.nav, *self.route.focus(), width)
    }

    /// Ends the menu, and returns it with at most `rows` rows in sight.
    pub fn finish(&mut self, menu: Menu, rows: usize) -> El {
        let (element, focus, cue) = menu.finish(rows);
        *self.route.focus() = focus;
        self.cues.write_batch(cue);
        element
    }

    /// Adds a Back row, which Escape and a pad's B also press.
    pub fn back_row(&mut self, menu: &mut Menu) {
        if menu.button("Back") || self.nav.back {
            self.sound("back");
            self.route.back();
        }
    }

    /// Shows a page over a dimmed field.
    pub fn page(&mut self, page: El) {
        self.canvas.show(Layer::Page, column([page]).full().fill(palette::VEIL));
    }

    /// Shows a titled panel with `above` and then `menu` in it.
    pub fn menu_page(
        &mut self,
        title: &str,
        above: impl IntoIterator<Item = El>,
        menu: Menu,
        rows: usize,
    ) {
        let menu = self.finish(menu, rows);
        self.page(titled(title, column(above.into_iter().chain([menu])).gap(6.0)));
    }

    /// Shows a question, and returns the answer that is chosen. The first must be the safe one,
    /// as it starts with the focus.
    pub fn ask(&mut self, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
        self.ask_showing(title, None, text, answers)
    }

    /// A question with a picture above its text.
    pub fn ask_showing(
        &mut self,
        title: &str,
        picture: Option<El>,
        text: &str,
        answers: &[&str],
    ) -> Option<usize> {
        const WIDTH: f32 = 232.0;
        let mut menu = self.menu(WIDTH);
        let mut chosen = None;
        for (index, answer) in answers.iter().enumerate() {
            chosen = menu.button(answer).then_some(index).or(chosen);
        }
        let above = picture.into_iter().chain([small(text).width(WIDTH)]);
        self.menu_page(title, above, menu, answers.len());
        chosen
    }

    pub fn quit(&mut self) {
        self.exit.write(AppExit::Success);
    }

    /// Adds a row that opens `screen`.
    pub fn link(&mut self, menu: &mut Menu, label: &str, screen: Screen) {
        if menu.button(label) {
            self.route.open(screen);
        }
    }

    pub fn sound(&mut self, name: &'static str) {
        self.cues.write(Cue(name));
    }
}
