//! What is asked before a game is abandoned, or a better save replaced.

use bevy::prelude::*;

use super::{CampaignMenu, Screen};
use crate::{
    app::{
        catalog,
        saved::Saves,
        session::{Claim, Live, Session, Sessions},
        ui::{Ui, clip},
    },
    sim::config::Progress,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Leaving::ToTitle);
    Screen::Abandon.runs(app, abandon);
    Screen::BetterSave.runs(app, better_save);
}

/// What [`Screen::Abandon`] asks about.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Leaving {
    Restart,
    /// A restart, because the arena's file has changed.
    Reload,
    ToTitle,
    Quit,
}

impl Leaving {
    /// Does it, with no question.
    pub(super) fn go(self, sessions: &mut Sessions, ui: &mut Ui) {
        match self {
            Self::Restart | Self::Reload => {
                let setup = sessions.current.live().map(|live| live.setup.clone());
                if setup.is_some_and(|setup| sessions.play(setup)) {
                    ui.route.jump(Screen::Playing);
                }
            }
            Self::ToTitle => ui.route.jump(Screen::Title),
            Self::Quit => ui.quit(),
        }
    }
}

fn abandon(mut ui: Ui, leaving: Res<Leaving>, mut sessions: Sessions) {
    let Some(live) = sessions.current.live() else { return };
    let first_stage = live.start.as_ref().map(|start| start.progress.stage);
    let (title, answer) = match (*leaving, first_stage) {
        (Leaving::Restart, Some(stage)) => ("Start over?", format!("Restart on stage {stage}")),
        (Leaving::Restart, None) => ("Start over?", "Restart the match".into()),
        (Leaving::Reload, _) => ("The arena has changed", "Restart on the new file".into()),
        (Leaving::ToTitle, _) => ("Leave this game?", "Quit to title".into()),
        (Leaving::Quit, _) => ("Leave this game?", "Quit Blastgrid".into()),
    };
    let cost = cost(live, sessions.saves(), *leaving);
    match ui.ask(title, &cost, &["Keep playing", &answer]) {
        Some(0) => ui.route.jump(Screen::Playing),
        Some(_) => leaving.go(&mut sessions, &mut ui),
        None if ui.nav.back => ui.route.jump(Screen::Paused),
        None => {}
    }
}

/// What leaving would lose, and what it would not.
fn cost(live: &Live, saves: &Saves, leaving: Leaving) -> String {
    match live.checkpoint.as_ref().map(|_| saves.0.get(&catalog::key(&live.setup.source))) {
        Some(Some(save)) => {
            format!("This run will end.\nYour save stays: {}.", describe(&save.progress))
        }
        Some(None) => "This run is not saved, and will be lost.".into(),
        None if leaving == Leaving::Reload => {
            "A restart loses the rounds that are won.\nIf you play on, the rematch has the new file."
                .into()
        }
        None => "The match is not over, and will be lost.".into(),
    }
}

fn describe(progress: &Progress) -> String {
    format!("stage {}, {} points", progress.stage, progress.score)
}

fn better_save(
    mut ui: Ui,
    mut session: ResMut<Session>,
    mut saves: ResMut<Saves>,
    mut menu: ResMut<CampaignMenu>,
) {
    let Some(live) = session.live_mut() else { return };
    let (Claim::Asks(save), Some(checkpoint)) = (&live.claim, &live.checkpoint) else {
        return ui.route.jump(Screen::Playing);
    };
    let has_begun = live.game.steps() > 0;
    let text = format!(
        "{}\nSaved: {}\nThis game: {}\n{}",
        clip(&live.setup.level.name, 30),
        describe(save),
        describe(&checkpoint.progress),
        "If you keep the save, this game is not saved until it catches up.",
    );
    let answers = ["Play, and keep the save", "Play, and replace it", "Back"];
    match ui.ask("You have a better save", &text, &answers[..if has_begun { 2 } else { 3 }]) {
        Some(0) => live.answer(false, &mut saves),
        Some(1) => live.answer(true, &mut saves),
        None if !ui.nav.back => {}
        _ if has_begun => live.answer(false, &mut saves),
        _ => {
            menu.campaign = catalog::key(&live.setup.source);
            ui.route.jump(Screen::Campaign);
        }
    }
}
