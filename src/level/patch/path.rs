//! The way to a value in a file, such as `stages[2].monsters["ballom"]`.

use crate::level::tree::{Node, alike};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// In round brackets, where its name is bare.
    Field(String),
    /// In braces, where it is in quotes: a kind's id, or a legend's character.
    Key(String),
    Index(usize),
}

/// The default is the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FieldPath(Vec<Link>);

impl FieldPath {
    /// A field at the top of the file.
    pub fn top(name: &str) -> Self {
        Self::default().field(name)
    }

    pub fn field(&self, name: &str) -> Self {
        self.then(Link::Field(name.into()))
    }

    pub fn key(&self, key: impl Into<String>) -> Self {
        self.then(Link::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Link::Index(index))
    }

    pub fn links(&self) -> &[Link] {
        &self.0
    }

    /// The way to what holds this value, and the last link from there.
    pub fn split(&self) -> Option<(Self, &Link)> {
        self.0.split_last().map(|(last, rest)| (Self(rest.into()), last))
    }

    /// Whether its last link is the field `name`.
    pub fn ends_in(&self, name: &str) -> bool {
        matches!(self.0.last(), Some(Link::Field(last)) if alike(last, name))
    }

    pub(in crate::level) fn then(&self, link: Link) -> Self {
        Self(self.0.iter().cloned().chain([link]).collect())
    }

    pub(in crate::level) fn follow<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        let Some((holder, last)) = self.split() else { return Some(root) };
        let node = holder.follow(root)?;
        let position = holder.position_of(last, node)?;
        node.elements().get(position).or_else(|| Some(&node.entries().get(position)?.node))
    }

    /// Which child of `node`, the value at this path, `link` leads to.
    pub(super) fn position_of(&self, link: &Link, node: &Node) -> Option<usize> {
        let mut keys = node.entries().iter().map(|entry| entry.key.as_str());
        match link {
            Link::Index(index) => (*index < node.elements().len()).then_some(*index),
            // In a legend, `K` and `k` are two characters.
            Link::Key(wanted) if self.ends_in("legend") => keys.position(|key| key == wanted),
            Link::Key(wanted) | Link::Field(wanted) => keys.position(|key| alike(key, wanted)),
        }
    }
}
