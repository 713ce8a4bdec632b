//! Keeping a resource and its file in step.

use std::{path::Path, time::Duration};

use bevy::{ecs::component::Mutable, prelude::*, time::common_conditions::on_real_timer};

use crate::{
    app::{
        file_watch::{self, FileWatch},
        notices::Notices,
        state::AppSystems,
    },
    store::document::{Document, Merge},
};

/// How soon a write that failed is tried again, in case the disk has room by then.
const RETRY: Duration = Duration::from_secs(30);

/// The file of the resource `T`.
#[derive(Resource)]
struct Kept<T> {
    document: Document<T>,
    /// The value of the last write, if that failed.
    unsaved: Option<T>,
}

/// Inserts the resource from its file, and saves its changes at the end of each frame.
pub(super) fn keep<T>(app: &mut App, folder: Option<&Path>, name: &str)
where
    T: Resource<Mutability = Mutable> + Merge,
{
    let document = Document::<T>::open(folder, name);
    let retry_is_due = on_real_timer(RETRY).or_else(on_message::<AppExit>);
    app.insert_resource(document.value().clone())
        .insert_resource(Kept { document, unsaved: None })
        .add_systems(Last, (save_again::<T>.run_if(retry_is_due), save_changes::<T>).chain());
}

/// Makes a kept resource take in what other open games save.
pub(super) fn follow<T: Resource<Mutability = Mutable> + Merge>(app: &mut App) {
    let polling = on_real_timer(file_watch::POLL);
    app.add_systems(Update, read_again::<T>.before(AppSystems::Watch).run_if(polling));
}

fn save_changes<T: Resource + Merge>(
    value: Res<T>,
    mut kept: ResMut<Kept<T>>,
    mut notices: ResMut<Notices>,
) {
    if value.is_changed() && kept.unsaved.as_ref() != Some(&*value) {
        match kept.document.save(&value) {
            Ok(()) => kept.unsaved = None,
            // A read-only folder is worth one notice, not one for each change.
            Err(notice) if kept.unsaved.is_none() => {
                notices.warn(notice);
                kept.unsaved = Some(T::clone(&value));
            }
            Err(_) => kept.unsaved = Some(T::clone(&value)),
        }
    }
    kept.document.notices.drain(..).for_each(|notice| notices.warn(notice));
}

fn save_again<T: Resource + Merge>(value: Res<T>, mut kept: ResMut<Kept<T>>) {
    if kept.unsaved.is_some() && kept.document.save(&value).is_ok() {
        kept.unsaved = None;
    }
}

fn read_again<T: Resource<Mutability = Mutable> + Merge>(
    mut value: ResMut<T>,
    mut kept: ResMut<Kept<T>>,
    mut watch: Local<FileWatch>,
) {
    let document = &mut kept.document;
    if *value == *document.value()
        && document.path().is_some_and(|path| watch.has_changed(path))
        && document.read_again()
    {
        value.set_if_neq(document.value().clone());
    }
}
