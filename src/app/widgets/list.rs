//! A list of any length, shown a page at a time so that only that page's files are read.

use bevy::{
    input_focus::{AutoFocus, InputFocus},
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{Step, back_row, clip, cycle, entry, menu, stepper, text};
use crate::app::state::AppSystems;

const PAGE_LENGTH: usize = 11;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rebuild_rows.after(AppSystems::Screen).before(AppSystems::Menus));
}

/// A menu of entries. Its screen describes them with [`PagedList::fill`], and observes [`Chosen`].
#[derive(Component, Default, PartialEq)]
pub(in crate::app) struct PagedList {
    /// How many letters fit on a row.
    columns: usize,
    page: usize,
    pages: usize,
    /// The label and the value of each entry on this page.
    entries: Vec<(String, String)>,
}

/// An entry of the list `entity` was pressed.
#[derive(EntityEvent)]
pub(in crate::app) struct Chosen {
    pub entity: Entity,
    pub index: usize,
}

/// On a row: which of all the entries it is.
#[derive(Component)]
pub(in crate::app) struct Entry(pub usize);

/// The row that turns the pages.
#[derive(Component)]
struct PageTurner;

pub(in crate::app) fn paged_list(width: f32) -> impl Bundle {
    (menu(width), PagedList { columns: (width as usize - 8) / 8, ..default() })
}

impl PagedList {
    /// Asks `describe` for the label and value of those of `length` entries that are on show.
    pub fn fill(list: &mut Mut<Self>, length: usize, describe: impl Fn(usize) -> (String, String)) {
        let pages = length.div_ceil(PAGE_LENGTH).max(1);
        let page = list.page.min(pages - 1);
        let entries = (page * PAGE_LENGTH..length).take(PAGE_LENGTH).map(describe).collect();
        list.set_if_neq(Self { columns: list.columns, page, pages, entries });
    }
}

/// Spawns the rows of a list whose page or entries have changed.
fn rebuild_rows(
    list: Single<(Entity, &PagedList), Changed<PagedList>>,
    turners: Query<Entity, With<PageTurner>>,
    focus: Res<InputFocus>,
    mut commands: Commands,
) {
    let (entity, list) = *list;
    let was_turning = focus.get().is_some_and(|row| turners.contains(row));
    commands.entity(entity).despawn_children().with_children(|rows| {
        for ((label, value), index) in list.entries.iter().zip(list.page * PAGE_LENGTH..) {
            let value = clip(value, list.columns / 2);
            let label = clip(label, list.columns - value.chars().count() - 1);
            rows.spawn((entry(text(label), text(value)), Entry(index))).observe(
                move |_: On<Activate>, mut commands: Commands| {
                    commands.trigger(Chosen { entity, index });
                },
            );
        }
        if list.pages > 1 {
            let value = text(format!("{} of {}", list.page + 1, list.pages));
            let mut turner =
                rows.spawn((stepper(text("Page"), value), PageTurner, observe(turn_page)));
            // The last page may be short, which moves this row up.
            if was_turning {
                turner.insert(AutoFocus);
            }
        }
        rows.spawn(back_row());
    });
}

fn turn_page(step: On<Step>, mut list: Single<&mut PagedList>) {
    list.page = cycle(list.page, step.by, list.pages);
}
