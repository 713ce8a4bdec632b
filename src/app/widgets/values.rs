//! Texts and pictures that follow a resource.

use bevy::prelude::*;

use super::text::one_line;
use crate::app::{assets::Picture, state::AppSystems};

/// The plugin that keeps everything that [`shows`] or [`depicts`] `R` up to date.
pub(in crate::app) fn show_values<R: Resource>(app: &mut App) {
    app.add_systems(Update, (update_texts::<R>, update_pictures::<R>).in_set(AppSystems::Present));
}

#[derive(Component)]
pub(in crate::app) struct Shows<R: Resource>(Box<Reader<R, String>>);

#[derive(Component)]
pub(in crate::app) struct Depicts<R: Resource>(Box<Reader<R, Option<Picture>>>);

type Reader<R, T> = dyn Fn(&R) -> T + Send + Sync;

/// Makes a text show something about the resource `R`.
pub(in crate::app) fn shows<R: Resource>(
    words: impl Fn(&R) -> String + Send + Sync + 'static,
) -> Shows<R> {
    Shows(Box::new(words))
}

/// Makes a picture show something about the resource `R`. For `None` it is left out.
pub(in crate::app) fn depicts<R: Resource>(
    picture: impl Fn(&R) -> Option<Picture> + Send + Sync + 'static,
) -> Depicts<R> {
    Depicts(Box::new(picture))
}

/// Rewrites the texts that are new, and all of them if `R` has changed.
fn update_texts<R: Resource>(value: If<Res<R>>, mut texts: Query<(Ref<Shows<R>>, &mut Text)>) {
    for (shows, mut text) in &mut texts {
        if value.is_changed() || shows.is_added() {
            text.set_if_neq(one_line((shows.0)(&value)));
        }
    }
}

/// Does the same for pictures.
fn update_pictures<R: Resource>(
    value: If<Res<R>>,
    mut pictures: Query<(Ref<Depicts<R>>, &mut Picture, &mut Node)>,
) {
    for (depicts, mut picture, node) in &mut pictures {
        if value.is_changed() || depicts.is_added() {
            let wanted = (depicts.0)(&value);
            let display = wanted.map_or(Display::None, |_| Display::Flex);
            node.map_unchanged(|node| &mut node.display).set_if_neq(display);
            if let Some(wanted) = wanted {
                picture.set_if_neq(wanted);
            }
        }
    }
}
