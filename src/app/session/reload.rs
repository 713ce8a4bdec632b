//! Live reload: when the file being played is saved, the game restarts on it.

use std::{path::PathBuf, time::SystemTime};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{Sessions, Setup};
use crate::{
    app::{
        AppSystems,
        editor::Editor,
        screens::{Route, Screen},
        ui::Notices,
    },
    level::{
        catalog::{Kind, Source},
        text::{self, printable},
    },
};

/// Polling by path sees every way of saving, a rename over the file included.
const POLL: std::time::Duration = std::time::Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    let watching = on_real_timer(POLL).and_then(not(resource_exists::<Editor>));
    app.add_systems(Update, reload.in_set(AppSystems::Watch).run_if(watching));
}

type Stamp = (PathBuf, Option<(SystemTime, u64)>);

#[derive(Default)]
struct Watch {
    seen: Option<Stamp>,
    handled: Option<Stamp>,
}

fn reload(mut sessions: Sessions, mut route: Route, mut watch: Local<Watch>) {
    let Some(live) = sessions.current.live() else { return };
    let Source::File(path) = &live.setup.source else { return };
    let metadata = path.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())));
    let stamp = Some((path.clone(), metadata));
    // A file must stand still for one poll, as an editor may write it in several goes.
    if std::mem::replace(&mut watch.seen, stamp.clone()) != stamp
        || std::mem::replace(&mut watch.handled, stamp.clone()) == stamp
    {
        return;
    }
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
    if text::read(path, text::MAX_BYTES)
        .is_ok_and(|text| text.trim_end() == live.setup.level.source().trim_end())
    {
        sessions.notices.standing = None;
        return;
    }
    let stage = live.game.stage().map(|stage| stage.number);
    let setup = live
        .setup
        .source
        .load(Kind::of(&live.setup.level))
        .map(|level| Setup { level, ..live.setup.clone() });
    let on_same_stage = move |config: &mut crate::sim::config::Config| {
        if let Some((campaign, stage)) = config.campaign_mut().zip(stage) {
            campaign.progress.stage = stage.min(campaign.stages.len() as u32);
        }
    };
    let restarted = setup.map_err(|report| Notices::summary(&name, &report)).and_then(|setup| {
        sessions.try_play(setup.amended(on_same_stage)).map_err(|cause| format!("{name}: {cause}"))
    });
    match restarted {
        Ok(()) => {
            sessions.notices.tell(format!("Reloaded {name}"));
            if route.screen() == Screen::Results {
                route.jump(Screen::Playing);
            }
        }
        Err(cause) => sessions.notices.standing = Some(cause),
    }
}
