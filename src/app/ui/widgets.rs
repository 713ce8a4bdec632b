//! Pieces that many screens share.

use std::time::SystemTime;

use super::{El, column, palette, picture, row, small, text};
use crate::{
    app::{
        art::{Frame, Icon},
        input::Nav,
    },
    sim::FPS,
};

pub(in crate::app) fn panel(content: El) -> El {
    let inner = column([content]).pad(7.0, 5.0).fill(palette::PANEL).edge(palette::EDGE);
    column([inner]).edge(palette::INK)
}

pub(in crate::app) fn titled(title: &str, content: El) -> El {
    panel(column([text(title.to_uppercase()).colour(palette::GOLD).height(10.0), content]).gap(4.0))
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

/// `text` cut to `length` characters.
pub(in crate::app) fn clip(text: &str, length: usize) -> String {
    match text.chars().count() > length {
        true => text.chars().take(length.saturating_sub(1)).chain(['…']).collect(),
        false => text.into(),
    }
}

/// How long ago `time` was.
pub(in crate::app) fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// Frames as `m:ss`, rounded up.
pub(in crate::app) fn clock(frames: u64) -> String {
    let seconds = frames.div_ceil(FPS.into());
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
