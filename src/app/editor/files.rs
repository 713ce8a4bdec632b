//! The editor's dealings with the disk: saving, following the file, and keeping a recovery copy.

use std::{path::Path, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{
    Editor,
    draft::{Outside, SaveError},
    prompt::{Answer, Purpose},
    recovery::{self, LeftBehind},
};
use crate::{
    app::{
        file_watch,
        notices::Notices,
        saved::Folders,
        state::{AppSystems, EditorPage, Route, Screen},
    },
    level::text::shown,
};

/// As much work as a kill or a power cut can cost.
const COPY_EVERY: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let editing = (
        follow_file.run_if(on_real_timer(file_watch::POLL)),
        keep_copy.run_if(on_real_timer(COPY_EVERY)),
        tell_refusal,
    );
    app.init_resource::<Offers>().add_observer(save_as).add_systems(
        Update,
        (editing.run_if(resource_exists::<Editor>), offer_what_was_left).in_set(AppSystems::Watch),
    );
}

/// Unsaved work from earlier, which the player has yet to be asked about. The last comes first.
#[derive(Resource, Default)]
pub(super) struct Offers {
    pub waiting: Vec<LeftBehind>,
    has_looked: bool,
}

impl Editor {
    /// Saves the draft. If it cannot, it says why or asks what to do.
    pub(super) fn save(
        &mut self,
        folders: &Folders,
        notices: &mut Notices,
        route: &mut Route,
    ) -> bool {
        let has_file = self.draft.path().is_some();
        match self.draft.save(folders.data.as_deref()) {
            Ok(path) => {
                notices.tell(format!("Saved {}", shown(path)));
                return true;
            }
            Err(SaveError::Conflict) => {
                self.wants_to_save = true;
                route.jump(EditorPage::Conflict);
            }
            Err(SaveError::Failed(cause)) if has_file => {
                self.save_failure = cause;
                route.jump(EditorPage::SaveFailed);
            }
            Err(SaveError::Failed(cause)) => notices.warn(format!("Not saved: {cause}")),
        }
        false
    }
}

/// Saves under the name that was typed, beside the present file: so a pack's level stays in its pack.
fn save_as(
    answer: On<Answer>,
    folders: Res<Folders>,
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
    mut route: Route,
) {
    if answer.purpose != Purpose::SaveAs {
        return;
    }
    let name = answer.text.trim();
    if name.is_empty() {
        return notices.warn("Type a name for it.");
    }
    let folder = editor.draft.path().and_then(Path::parent).map(Path::to_owned);
    if tell_of_copy(
        editor.draft.save_as(name, folder.as_deref(), folders.data.as_deref()),
        &mut notices,
    ) {
        route.jump(EditorPage::Painting);
    }
}

/// Says how a save under a new name went, and returns whether it worked.
pub(super) fn tell_of_copy(saved: Result<&Path, SaveError>, notices: &mut Notices) -> bool {
    match &saved {
        Ok(path) => notices.tell(format!("Saved {}", shown(path))),
        Err(SaveError::Failed(cause)) => notices.warn(format!("Not saved: {cause}")),
        Err(SaveError::Conflict) => notices.warn("Not saved: the file has changed"),
    }
    saved.is_ok()
}

fn tell_refusal(mut editor: ResMut<Editor>, mut notices: ResMut<Notices>) {
    if let Some(report) = editor.draft.refusal.take() {
        notices.warn(Notices::summary("That cannot be done:", &report));
    }
}

/// The editor is being left, or the window is ending.
impl Drop for Editor {
    fn drop(&mut self) {
        if let Err(error) = self.recovery.keep(&self.draft) {
            error!("no copy of the unsaved level could be kept: {error}");
        }
    }
}

fn follow_file(editor: ResMut<Editor>, mut notices: ResMut<Notices>, mut route: Route) {
    let editor = editor.into_inner();
    // A playtest, or another question, is left in peace. The change is seen after it.
    let pages = [EditorPage::Painting, EditorPage::Menu, EditorPage::Size, EditorPage::Conflict];
    let is_free = pages.into_iter().any(|page| route.is_at(page));
    let Some(path) = editor.draft.path().filter(|path| is_free && editor.watch.has_changed(path))
    else {
        return;
    };
    let name = shown(path.file_name().unwrap_or_default().as_ref());
    let broken = format!("{name} no longer loads");
    notices.withdraw(&broken);
    match editor.draft.follow() {
        Outside::Unchanged => {}
        Outside::Followed => notices.tell(format!("Reloaded {name}")),
        Outside::Unreadable(cause) => notices.warn(format!("{broken}: {cause}")),
        Outside::Conflict => route.jump(EditorPage::Conflict),
    }
    // The file may have been put back as it was.
    if route.is_at(EditorPage::Conflict) && editor.draft.conflicting_marks().is_none() {
        route.jump(EditorPage::Painting);
    }
}

fn keep_copy(editor: ResMut<Editor>, mut notices: ResMut<Notices>, mut has_warned: Local<bool>) {
    let editor = editor.into_inner();
    if let Err(error) = editor.recovery.keep(&editor.draft)
        && !std::mem::replace(&mut *has_warned, true)
    {
        notices.warn(format!("No copy of unsaved work can be kept: {}", error.kind()));
    }
}

/// It is offered on the title, or at once if the window opens on the editor; never in a game.
fn offer_what_was_left(
    mut offers: ResMut<Offers>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut route: Route,
) {
    let opens_on_editor = route.is_at(Screen::Editor) && !offers.has_looked;
    if !route.is_at(Screen::Title) && !opens_on_editor {
        return;
    }
    if !std::mem::replace(&mut offers.has_looked, true)
        && let Some(data) = &folders.data
    {
        let (found, unreadable) = recovery::left_behind(data);
        unreadable.into_iter().for_each(|notice| notices.warn(notice));
        offers.waiting = found;
    }
    if !offers.waiting.is_empty() {
        route.open(Screen::Recover);
    }
}
