//! Joining two sets of changes to one file.

use super::{FieldPath, Link, Patch, Report};
use crate::level::tree::{Node, Value};

/// How near two sets of changes come to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Overlap {
    /// They are to different fields.
    Apart,
    /// They are to different places of one map or list, and may not have been meant together.
    Close,
    /// They give one value, or one tile, in different ways.
    Clash,
}

impl Patch {
    /// `theirs`, with the changes that lead from `base` to this text. In a clash this text wins.
    pub fn joined(&self, base: &Self, theirs: &Self) -> Result<(Self, Overlap), Report> {
        let mut join =
            Join { base, mine: self, theirs, result: theirs.clone(), overlap: Overlap::Apart };
        join.inside(&FieldPath::default())?;
        Ok((join.result, join.overlap))
    }
}

struct Join<'a> {
    base: &'a Patch,
    mine: &'a Patch,
    theirs: &'a Patch,
    result: Patch,
    overlap: Overlap,
}

impl Join<'_> {
    /// Joins each field that the base or my text has in a set of them.
    fn inside(&mut self, holder: &FieldPath) -> Result<(), Report> {
        let entries = |side: &'_ Patch| {
            let entries = side.node(holder).map_or(&[][..], Node::entries).iter();
            Vec::from_iter(entries.map(|entry| entry.key.clone()))
        };
        let link = if holder.ends_in("legend") { Link::Key } else { Link::Field };
        let paths = |side| entries(side).into_iter().map(|key| holder.then(link(key)));
        let mine = self.mine;
        let removed = paths(self.base).filter(|path| mine.node(path).is_none());
        paths(mine).chain(removed).try_for_each(|path| self.value(&path))
    }

    fn value(&mut self, path: &FieldPath) -> Result<(), Report> {
        let sides = [self.base, self.mine, self.theirs];
        let [base, mine, theirs] = sides.map(|side| side.source(path));
        if mine == base || mine == theirs {
            return Ok(());
        }
        if theirs != base {
            if path.ends_in("map") || path.ends_in("bonus_map") {
                return self.map(path);
            }
            match sides.map(|side| side.node(path).map(|node| &node.value)) {
                [None | Some(Value::Fields(_)), Some(Value::Fields(_)), Some(Value::Fields(_))] => {
                    return self.inside(path);
                }
                [Some(Value::List(base)), Some(Value::List(mine)), Some(Value::List(theirs))]
                    if base.len() == mine.len() && base.len() == theirs.len() =>
                {
                    self.overlap = self.overlap.max(Overlap::Close);
                    return (0..base.len()).try_for_each(|index| self.value(&path.index(index)));
                }
                _ => self.overlap = Overlap::Clash,
            }
        }
        self.take_mine(path)
    }

    fn take_mine(&mut self, path: &FieldPath) -> Result<(), Report> {
        self.result = match self.mine.source(path) {
            Some(value) => self.result.with(path, value)?,
            None => self.result.without(path)?,
        };
        Ok(())
    }

    /// Joins a map tile by tile. With one clash, all of it is mine.
    fn map(&mut self, path: &FieldPath) -> Result<(), Report> {
        let [base, mine, theirs] = [self.base, self.mine, self.theirs].map(|side| side.rows(path));
        let owned = |rows: &[&str]| Vec::from_iter(rows.iter().map(|&row| row.to_owned()));
        let (rows, overlap) = match either(&base, &mine, &theirs) {
            // One side has only changed its comments or its spacing.
            Some(rows) => (owned(rows), Overlap::Apart),
            None => match tile_by_tile(&base, &mine, &theirs) {
                Some(rows) => (rows, Overlap::Close),
                None => (owned(&mine), Overlap::Clash),
            },
        };
        self.overlap = self.overlap.max(overlap);
        if rows.len() != theirs.len() {
            return self.take_mine(path);
        }
        self.result = self.result.with_rows(path, &rows)?;
        Ok(())
    }
}

fn tile_by_tile(base: &[&str], mine: &[&str], theirs: &[&str]) -> Option<Vec<String>> {
    let widths = |rows: &[&str]| Vec::from_iter(rows.iter().map(|row| row.chars().count()));
    let row = |((base, mine), theirs): ((&&str, &&str), &&str)| {
        let tiles = base.chars().zip(mine.chars()).zip(theirs.chars());
        tiles.map(|((base, mine), theirs)| either(base, mine, theirs)).collect()
    };
    let are_one_size = widths(base) == widths(mine) && widths(base) == widths(theirs);
    are_one_size.then(|| base.iter().zip(mine).zip(theirs).map(row).collect())?
}

/// Whichever side changed `base`; `None` if both did, in different ways.
fn either<T: PartialEq>(base: T, one: T, other: T) -> Option<T> {
    if one == base || one == other { Some(other) } else { (other == base).then_some(one) }
}
