//! A description of a piece of interface. All sizes are in art pixels.

use bevy::prelude::*;

use super::palette;
use crate::app::art::Frame;

/// Something the mouse can press: a menu's row or, with a `step`, one of its arrows.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(in crate::app) struct Hit {
    pub row: usize,
    pub step: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct El {
    pub(super) node: Node,
    pub(super) content: Content,
    pub(super) colour: Color,
    pub(super) fill: Color,
    pub(super) edge: Color,
    pub(super) hit: Option<Hit>,
    pub(super) children: Vec<El>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Nothing,
    Text { text: String, size: Size, justify: Justify },
    Picture(Frame),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Size {
    Small,
    Normal,
    Big,
}

fn leaf(content: Content, colour: Color) -> El {
    let node = Node { flex_shrink: 0.0, ..default() };
    El {
        node,
        content,
        colour,
        fill: Color::NONE,
        edge: Color::NONE,
        hit: None,
        children: Vec::new(),
    }
}

fn words(text: impl Into<String>, size: Size, colour: Color) -> El {
    leaf(Content::Text { text: text.into(), size, justify: Justify::Center }, colour)
}

pub(in crate::app) fn text(text: impl Into<String>) -> El {
    words(text, Size::Normal, palette::TEXT)
}

pub(in crate::app) fn small(text: impl Into<String>) -> El {
    words(text, Size::Small, palette::SOFT)
}

pub(in crate::app) fn big(text: impl Into<String>) -> El {
    words(text, Size::Big, palette::GOLD)
}

pub(in crate::app) fn picture(frame: Frame) -> El {
    leaf(Content::Picture(frame), Color::WHITE).size(frame.size())
}

pub(in crate::app) fn row(children: impl IntoIterator<Item = El>) -> El {
    El { children: children.into_iter().collect(), ..leaf(Content::Nothing, Color::NONE) }.with(
        |node| {
            (node.align_items, node.justify_content) = (AlignItems::Center, JustifyContent::Center)
        },
    )
}

pub(in crate::app) fn column(children: impl IntoIterator<Item = El>) -> El {
    row(children).with(|node| node.flex_direction = FlexDirection::Column)
}

impl El {
    pub fn with(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    /// The colour of text, or the tint of a picture.
    pub fn colour(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    pub fn fill(self, fill: Color) -> Self {
        Self { fill, ..self }
    }

    pub fn edge(self, edge: Color) -> Self {
        Self { edge, ..self }.with(|node| node.border = UiRect::all(px(1)))
    }

    pub fn hit(self, row: usize, step: i32) -> Self {
        Self { hit: Some(Hit { row, step }), ..self }
    }

    pub fn gap(self, gap: f32) -> Self {
        self.with(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    pub fn pad(self, x: f32, y: f32) -> Self {
        self.with(|node| node.padding = UiRect::axes(px(x), px(y)))
    }

    pub fn width(self, width: f32) -> Self {
        self.with(|node| node.width = px(width))
    }

    pub fn height(self, height: f32) -> Self {
        self.with(|node| node.height = px(height))
    }

    pub fn size(self, size: Vec2) -> Self {
        self.width(size.x).height(size.y)
    }

    /// As large as its parent.
    pub fn full(self) -> Self {
        self.with(|node| (node.width, node.height) = (percent(100), percent(100)))
    }

    /// Text or children from the left, not centred.
    pub fn left(mut self) -> Self {
        match (&mut self.content, self.node.flex_direction) {
            (Content::Text { justify, .. }, _) => *justify = Justify::Left,
            (_, FlexDirection::Column) => self.node.align_items = AlignItems::Start,
            _ => self.node.justify_content = JustifyContent::Start,
        }
        self
    }

    /// Children from the top, not centred.
    pub fn top(self) -> Self {
        self.with(|node| match node.flex_direction {
            FlexDirection::Column => node.justify_content = JustifyContent::Start,
            _ => node.align_items = AlignItems::Start,
        })
    }

    /// Children pushed apart to the ends.
    pub fn spread(self) -> Self {
        self.with(|node| node.justify_content = JustifyContent::SpaceBetween)
    }

    pub fn wrap(self) -> Self {
        self.with(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    /// Across the window's top or, with `bottom`, its foot.
    pub fn bar(self, bottom: bool) -> Self {
        self.with(|node| {
            (node.position_type, node.width) = (PositionType::Absolute, percent(100));
            *if bottom { &mut node.bottom } else { &mut node.top } = px(0);
        })
    }

    /// Centred on a point of the window.
    pub fn centred_on(self, point: Vec2) -> Self {
        const ROOM: Vec2 = vec2(160.0, 60.0);
        let corner = point - ROOM / 2.0;
        column([self]).size(ROOM).with(|node| {
            (node.position_type, node.left, node.top) =
                (PositionType::Absolute, px(corner.x), px(corner.y))
        })
    }
}
