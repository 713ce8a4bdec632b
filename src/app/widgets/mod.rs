//! The pieces that screens are built of. Each is a function that returns a bundle, and all sizes
//! are in art pixels: `UiScale` turns those into the window's.

mod focus;
mod layout;
mod list;
mod map_preview;
mod menu;
mod naming;
mod notice_board;
mod text;
mod transport;
mod values;
mod words;

use bevy::prelude::*;

pub(super) use self::{
    focus::{Escapes, Menu, Row},
    layout::{
        Layer, bottom_bar, cell, column, fitted, full_window, page, panel, picture, row, sized,
        stat, tinted, titled, top_bar, turned,
    },
    list::{Chosen, Entry, PagedList, paged_list},
    map_preview::{floor_colour, map_image, map_preview},
    menu::{
        Lit, OpensOnPress, ROW_HEIGHT, Step, Stepper, arrows, back_row, button, choice, entry,
        labelled_button, link, menu, question, small_button, stepper, toggle, two_column_menu,
    },
    naming::{LETTERS, Named, Spelling, key, naming_page},
    text::{big, hint, label, paragraph, prose, small, text},
    transport::{Leave, Seek, TRANSPORT_HEIGHT, Transport, transport_bar},
    values::{depicts, show_values, shows},
    words::{
        age, capital, clip, clip_to_width, clock, cycle, disease_name, goal_in_brief, item_name,
        monster_name, points_unit, secret_hint, stopwatch, weakness_hint,
    },
};
pub(super) use crate::level::text::counted;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        layout::plugin,
        text::plugin,
        focus::plugin,
        menu::plugin,
        list::plugin,
        naming::plugin,
        notice_board::plugin,
        transport::plugin,
    ));
}
