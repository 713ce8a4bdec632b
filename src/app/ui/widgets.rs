//! Pieces that many screens share.

use super::{El, column, palette, picture, row, small};
use crate::app::{
    art::{Frame, Icon},
    input::Nav,
};

pub(in crate::app) fn panel(content: El) -> El {
    let inner = column([content]).pad(7.0, 5.0).fill(palette::PANEL).edge(palette::EDGE);
    column([inner]).edge(palette::INK)
}

/// An icon and a figure.
pub(in crate::app) fn stat(icon: Icon, value: impl ToString) -> El {
    row([picture(Frame::Icon(icon)), small(value.to_string()).colour(palette::TEXT)])
        .gap(1.0)
        .height(8.0)
}

/// A line of help, for the kind of device that was last used.
pub(in crate::app) fn hint(nav: &Nav, keys: &str, pad: &str) -> El {
    small(if nav.on_pad { pad } else { keys }).colour(palette::DIM)
}
