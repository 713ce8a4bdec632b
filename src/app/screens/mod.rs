//! The screens, one file each, and the way between them.

mod arena_card;
mod campaign;
mod controls;
mod credits;
mod help;
mod lobby;
mod match_options;
mod options;
mod password;
mod playing;
mod questions;
mod replays;
mod results;
mod route;
mod rules;
mod scores;
mod title;
mod viewer;

use bevy::{ecs::system::ScheduleSystem, prelude::*};

pub(super) use self::{
    campaign::CampaignMenu,
    match_options::MatchOptions,
    questions::Leaving,
    route::{Focus, Route},
};
use super::{AppSystems, launch};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<route::Trail>()
        .add_systems(OnEnter(Screen::Launch), launch::begin);
    app.add_plugins((
        title::plugin,
        campaign::plugin,
        password::plugin,
        lobby::plugin,
        rules::plugin,
        playing::plugin,
        questions::plugin,
        results::plugin,
    ));
    app.add_plugins((
        scores::plugin,
        help::plugin,
        options::plugin,
        controls::plugin,
        credits::plugin,
        replays::plugin,
        viewer::plugin,
    ));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    #[default]
    Loading,
    /// An asset could not be loaded.
    Broken,
    /// The assets are in, and the command line decides what comes next.
    Launch,
    Title,
    Campaign,
    Password,
    Lobby,
    Seats,
    Rules,
    Playing,
    Paused,
    /// Asking before a run or a match is given up.
    Abandon,
    /// Asking before a run replaces a better save.
    BetterSave,
    Results,
    Scores,
    Help,
    Options,
    Controls,
    Credits,
    Replays,
    Viewer,
    /// A game of the bot arena.
    Contest,
    /// Asking before a person gives one up.
    LeaveContest,
    Tower,
    /// Choosing what to edit.
    Workshop,
    Editor,
    EditorMenu,
    Unsaved,
    /// The draft and its file have both changed.
    Conflict,
    SaveFailed,
    /// Offering unsaved work from an earlier time.
    Recover,
}

impl Screen {
    pub fn is_editor(self) -> bool {
        matches!(
            self,
            Self::Editor | Self::EditorMenu | Self::Unsaved | Self::Conflict | Self::SaveFailed
        )
    }

    pub fn is_theatre(self) -> bool {
        matches!(self, Self::Contest | Self::LeaveContest | Self::Tower)
    }

    /// Runs `systems` on every frame of this screen.
    pub fn runs<M>(self, app: &mut App, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        app.add_systems(Update, systems.in_set(AppSystems::Screen).run_if(in_state(self)));
    }
}
