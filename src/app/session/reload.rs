//! Live reload: when the file being played is saved, the game restarts on it.

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{Live, Sessions, Setup};
use crate::{
    app::{
        file_watch::{self, FileWatch},
        notices::Notices,
        state::{AppSystems, Leaving, Place, Play, Route, Screen},
    },
    level::{
        Document, Level,
        catalog::{Kind, Source},
        text::printable,
    },
};

pub(super) fn plugin(app: &mut App) {
    let watching = on_real_timer(file_watch::POLL);
    app.add_systems(Update, reload.in_set(AppSystems::Watch).run_if(watching));
}

/// Restarts the game on its file if that has changed, after a question if it would lose rounds.
fn reload(mut sessions: Sessions, mut route: Route, mut watch: Local<FileWatch>) {
    let Some(live) = sessions.current.live_mut().filter(|live| live.remote.is_none()) else {
        return;
    };
    let Source::File(path) = &live.setup.source else { return };
    // A level in a zip changes when the zip does.
    if !watch.has_changed(path.ancestors().find(|file| file.is_file()).unwrap_or(path)) {
        return;
    }
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
    if Document::read(path)
        .is_ok_and(|file| file.text.trim_end() == live.setup.level.source().trim_end())
    {
        sessions.notices.standing = None;
        return;
    }
    let level = match live.setup.source.load(Kind::of(&live.setup.level)) {
        Ok(level) => level,
        Err(report) => {
            sessions.notices.standing = Some(Notices::summary(&name, &report));
            return;
        }
    };
    // A restart would wipe out the rounds that are won. If it is put off, the rematch has the file.
    if live.is_under_way() && live.game.rounds().iter().any(Option::is_some) {
        live.setup.level = level;
        sessions.notices.standing = None;
        return route.jump(Play::Abandon(Leaving::Reload));
    }
    let setup = on_level(live, level);
    match sessions.try_play(setup) {
        Ok(()) => {
            sessions.notices.tell(format!("Reloaded {name}"));
            if matches!(
                route.place(),
                Place::Screen(Screen::Results) | Place::Play(Play::Abandon(_))
            ) {
                route.jump(Screen::Playing);
            }
        }
        Err(cause) => sessions.notices.standing = Some(format!("{name}: {cause}")),
    }
}

/// A run keeps its stage, score and items. One that is still on its first stage starts afresh, so
/// that an author sees a change to the lives or the items that the file starts with.
fn on_level(live: &Live, level: Level) -> Setup {
    let stage = live.checkpoint.as_ref().map(|checkpoint| checkpoint.progress.stage);
    let has_moved_on = stage != live.start.as_ref().map(|start| start.progress.stage);
    let resumed = live.resumed(live.checkpoint.clone().filter(|_| has_moved_on));
    Setup { level, ..resumed }.amended(|config| {
        if let Some(campaign) = config.campaign_mut() {
            campaign.progress.stage = campaign.progress.stage.min(campaign.stages.len() as u32);
        }
    })
}
