//! The ways in which the window ends.
//!
//! macOS's Cmd+Q runs no further frame: Bevy drops the world, and the process ends. So settings and
//! saves are written in the frame that changes them, and a game or a draft saves itself when it is
//! dropped. Every other way comes to that same drop.

use bevy::{
    prelude::*,
    window::{OnMonitor, WindowCloseRequested},
};

use super::{
    editor::Editor,
    session::Session,
    state::{AppSystems, ContestPage, EditorPage, Leaving, Play, Route},
    theatre::ContestShow,
};
use crate::{process::signals, sim::FPS};

/// With this variable set, a game crashes after a second, to try out the report.
const CRASH_DRILL: &str = "BLASTGRID_CRASH_DRILL";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, close.before(AppSystems::Watch)).add_observer(outlive_the_monitor);
    if std::env::var_os(CRASH_DRILL).is_some() {
        app.add_systems(Update, crash_on_purpose);
    }
}

fn crash_on_purpose(session: Res<Session>) {
    let frame = session.live().map_or(0, |live| live.game.frame());
    assert!(frame < u64::from(FPS), "{CRASH_DRILL} is set");
}

/// Closing the window asks first if that would lose something. Closing it again ends a game.
fn close(
    mut requests: MessageReader<WindowCloseRequested>,
    editor: Option<ResMut<Editor>>,
    (session, contest): (Res<Session>, Option<Res<ContestShow>>),
    mut route: Route,
    mut exit: MessageWriter<AppExit>,
) {
    if requests.read().last().is_none() {
        return;
    }
    let has_asked = route.is_at(Play::Abandon(Leaving::Quit));
    let abandons = editor.is_none() && session.live().is_some_and(|live| live.is_under_way());
    if let Some(mut editor) = editor.filter(|editor| editor.draft.is_unsaved()) {
        editor.quitting = true;
        route.jump(EditorPage::Unsaved);
    } else if abandons && !has_asked {
        route.jump(Play::Abandon(Leaving::Quit));
    } else if route.is_at(ContestPage::Watching)
        && contest.is_some_and(|it| it.broadcast.human_plays())
    {
        route.open(ContestPage::Leaving);
    } else {
        exit.write(AppExit::Success);
    }
}

/// Bevy despawns the windows that are tied to a monitor when that is unplugged, and then exits.
fn outlive_the_monitor(tied: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(tied.entity).try_remove::<OnMonitor>();
}

/// Makes Ctrl-C, `kill` and the closing of the terminal quit the game, with no questions.
pub(super) fn quit_on_signals(app: &mut App) -> std::io::Result<()> {
    // If the window is stuck, the program's own watch ends it outright after a while. A second
    // signal does not, as a closing terminal sends two.
    signals::leave_to_window();
    app.add_systems(Update, |mut exit: MessageWriter<AppExit>| {
        if signals::has_come() {
            exit.write(AppExit::Success);
        }
    });
    signals::watch()
}
