//! Moving between screens, and the way back.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Screen;

/// Where a menu stands.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::app) struct Focus {
    pub row: usize,
    /// The first row in sight.
    pub first: usize,
    /// How many rows it had in the last frame.
    pub rows: usize,
}

#[derive(Resource, Default)]
pub(in crate::app) struct Trail {
    behind: Vec<(Screen, Focus)>,
    focus: Focus,
    /// The focus to arrive with. The screen being left still has this frame to draw.
    next_focus: Option<Focus>,
}

#[derive(SystemParam)]
pub(in crate::app) struct Route<'w> {
    screen: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    trail: ResMut<'w, Trail>,
}

impl Route<'_> {
    pub fn screen(&self) -> Screen {
        *self.screen.get()
    }

    /// Goes to `screen`, from which [`Route::back`] returns here.
    pub fn open(&mut self, screen: Screen) {
        let here = (self.screen(), *self.focus());
        self.trail.behind.push(here);
        self.go(screen, Focus::default());
    }

    /// Goes to `screen`, from which the way back is to the title.
    pub fn jump(&mut self, screen: Screen) {
        self.trail.behind.clear();
        self.go(screen, Focus::default());
    }

    pub fn back(&mut self) {
        let (screen, focus) = self.trail.behind.pop().unwrap_or((Screen::Title, Focus::default()));
        self.go(screen, focus);
    }

    pub fn focus(&mut self) -> &mut Focus {
        if matches!(*self.next, NextState::Unchanged)
            && let Some(focus) = self.trail.next_focus.take()
        {
            self.trail.focus = focus;
        }
        &mut self.trail.focus
    }

    fn go(&mut self, screen: Screen, focus: Focus) {
        self.trail.next_focus = Some(focus);
        NextState::set(&mut self.next, screen);
    }
}
