//! The lines of a form's page, worked out from the draft.

use bevy::prelude::*;

use super::sheet::Sheet;
use crate::{
    app::{
        assets::{MonsterPose, Picture, item_look, monster_look},
        widgets::{capital, counted},
    },
    level::{
        outline::{Field, Names, Shape},
        patch::{FieldPath, Fragment, Link},
        text::printable,
    },
    sim::config::{Config, Id},
};

const MOVING: &str = "Left and right move it earlier and later.";

/// The fields of a legend's entry that only some floors have.
const FLOORS_FIELDS: [(&str, &[&str]); 6] = [
    ("dir", &["belt", "arrow"]),
    ("speed", &["belt"]),
    ("link", &["warp"]),
    ("seconds", &["warp", "trampoline", "mortar"]),
    ("distance", &["trampoline"]),
    ("wait", &["mortar"]),
];

#[derive(Clone, Default)]
pub(super) struct Line {
    pub label: String,
    pub value: String,
    pub icon: Option<(Picture, Color)>,
    /// Whether the file gives the value, which is otherwise a default.
    pub is_written: bool,
    pub is_required: bool,
    /// Whether left and right change it.
    pub steps: bool,
    pub help: String,
    pub deed: Deed,
}

/// What pressing a line does. Those with no path are done to the page's own value.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Deed {
    Edit(FieldPath),
    /// Sets it to this RON.
    Choose(String),
    Type,
    #[default]
    Add,
    /// By -1 or 1 place in its list.
    Move(i32),
    Duplicate,
    Remove(FieldPath),
}

impl Line {
    fn doing(deed: Deed, label: &str, help: &str) -> Self {
        Self { label: label.into(), help: help.into(), deed, ..default() }
    }
}

impl Sheet<'_> {
    pub fn lines(&self, page: &FieldPath) -> Vec<Line> {
        let Some(field) = self.field(page) else { return Vec::new() };
        let keys = self.written(page).into_iter().flat_map(Fragment::fields).map(|(key, _)| key);
        let add = |label| Line::doing(Deed::Add, label, &field.meaning);
        let mut lines: Vec<Line> = match &field.shape {
            Shape::Group(fields) => {
                let is_known = |key: &&str| {
                    let is_it = |name| Id::from(name) == Id::from(*key);
                    is_it("version") || fields.iter().any(|field| is_it(field.name))
                };
                let strays = keys.filter(|key| !is_known(key)).map(|key| {
                    let help = "There is no such field here. Press it to remove it.";
                    Line::doing(
                        Deed::Remove(page.field(key)),
                        &format!("{}?", printable(key)),
                        help,
                    )
                });
                let fields = fields.iter().filter(|field| self.applies(page, field));
                strays.chain(fields.map(|it| self.line(page.field(it.name), it))).collect()
            }
            Shape::List(each) => {
                let length = self.value(page).map_or(0, |list| list.elements().len());
                let elements = (0..length).map(|index| match self.line(page.index(index), each) {
                    line if !matches!(each.shape, Shape::Group(_)) => line,
                    line => Line { steps: true, help: format!("{MOVING} {}", line.help), ..line },
                });
                elements.chain([add("Add one")]).collect()
            }
            Shape::Legend(each) => {
                keys.map(|key| self.line(page.key(key), each)).chain([add("Add a tile")]).collect()
            }
            Shape::Counts(names, each) => {
                let mut ids = names.all(self.draft.config());
                ids.extend(Vec::from_iter(keys.map(Id::from).filter(|id| !ids.contains(id))));
                let count = |id: &Id| Line {
                    icon: icon(*names, id, self.draft.config()),
                    ..self.line(page.key(id.as_str()), each)
                };
                ids.iter().map(count).collect()
            }
            _ => return self.options(page, field),
        };
        lines.extend(deeds_to_an_entry(page));
        lines
    }

    /// Whether a field can mean anything on this page: a floor's own fields need that floor.
    fn applies(&self, page: &FieldPath, field: &Field) -> bool {
        let is_tile = page.split().is_some_and(|(holder, _)| holder.ends_in("legend"));
        let floor = self.written(&page.field("floor")).and_then(Fragment::name).map(Id::from);
        let owners = FLOORS_FIELDS.iter().find(|(name, _)| is_tile && *name == field.name);
        let is_its =
            |(_, floors): &(_, &[&str])| floor.is_some_and(|it| floors.contains(&it.as_str()));
        owners.is_none_or(is_its) || self.written(&page.field(field.name)).is_some()
    }

    /// The name of a page or a line.
    pub fn label(&self, path: &FieldPath) -> String {
        let id = self.written(path).and_then(|kind| kind.field("id")?.name());
        let name = self.field(path).map_or("", |field| field.name);
        let label = match path.links().last() {
            None => self.draft.name(),
            Some(Link::Field(name)) => capital(&name.replace('_', " ")),
            Some(Link::Key(key)) if name == "legend" => format!("Tile {key}"),
            Some(Link::Key(key)) => key.clone(),
            Some(Link::Index(_)) if let Some(id) = id => id.into(),
            Some(Link::Index(at)) if ["teams", "hearts"].contains(&name) => {
                format!("Seat {}", at + 1)
            }
            Some(Link::Index(at)) => format!("{} {}", capital(name.trim_end_matches('s')), at + 1),
        };
        printable(&label)
    }

    fn line(&self, path: FieldPath, field: &Field) -> Line {
        let is_written = self.written(&path).is_some();
        let default = Some(&field.default).filter(|it| !it.is_empty() && !it.starts_with("see "));
        let default = default.map(|words| format!(" Default: {words}."));
        let named = self.value(&path).and_then(Fragment::name);
        Line {
            label: self.label(&path),
            value: printable(&self.summary(&path, field)),
            icon: match (&field.shape, named) {
                (Shape::Name(names), Some(name)) => icon(*names, &name.into(), self.draft.config()),
                _ => None,
            },
            is_written,
            is_required: field.default == "required",
            steps: matches!(field.shape, Shape::Whole | Shape::Number)
                || !self.choices(field).is_empty(),
            help: field.meaning.clone() + &default.unwrap_or_default(),
            deed: Deed::Edit(path),
        }
    }

    /// A value in a few words.
    fn summary(&self, path: &FieldPath, field: &Field) -> String {
        let value = self.value(path);
        let parts = value.map_or(0, |value| value.elements().len() + value.fields().len());
        let is_written = self.written(path).is_some();
        let chosen = self.chosen(path, field).map(|at| self.choices(field).swap_remove(at));
        match (&field.shape, value) {
            (Shape::Group(_), _)
                if chosen.as_deref() == Some("()") && !(is_written && parts > 0) =>
            {
                "on".into()
            }
            (_, Some(value)) if let Some(name) = value.name() => name.into(),
            (_, Some(value)) if let Some(number) = value.number() => {
                ((number * 1000.0).round() / 1000.0).to_string()
            }
            (Shape::Map, Some(rows)) if let Some(first) = rows.elements().next() => {
                format!("{}x{parts}", first.name().map_or(0, |row| row.chars().count()))
            }
            (Shape::Group(_), _) if !is_written => chosen.unwrap_or("...".into()),
            (Shape::Group(_), Some(stage)) if let Some(label) = stage.field("label") => {
                label.name().unwrap_or_default().into()
            }
            (Shape::Legend(_), _) if parts > 0 => counted(parts, "tile"),
            (Shape::List(each), _) if parts > 0 && matches!(each.shape, Shape::Group(_)) => {
                parts.to_string()
            }
            (_, Some(value)) if parts > 0 => {
                value.brief().replace(['(', ')', '[', ']', '"', ':'], "")
            }
            (Shape::Whole, None) if field.default.is_empty() => "0".into(),
            _ if is_written => "none".into(),
            _ => field.default.clone(),
        }
    }

    /// The values that a field can have, each as a line.
    fn options(&self, page: &FieldPath, field: &Field) -> Vec<Line> {
        let names = if let Shape::Name(names) = field.shape { Some(names) } else { None };
        let chosen = self.chosen(page, field);
        let option = |(index, value): (usize, String)| {
            let name = value.trim_matches('"');
            Line {
                value: if chosen == Some(index) { "now" } else { "" }.into(),
                is_written: chosen == Some(index),
                icon: names.and_then(|names| icon(names, &name.into(), self.draft.config())),
                ..Line::doing(Deed::Choose(value.clone()), &printable(name), &field.meaning)
            }
        };
        let mut lines = Vec::from_iter(self.choices(field).into_iter().enumerate().map(option));
        lines.extend(names.map(|_| Line::doing(Deed::Type, "Type another", &field.meaning)));
        lines.push(Line::doing(Deed::Remove(page.clone()), "Leave it out", &field.meaning));
        lines
    }
}

/// What can be done to a page that is one entry of a list or a legend.
fn deeds_to_an_entry(page: &FieldPath) -> Vec<Line> {
    let remove = Line::doing(Deed::Remove(page.clone()), "Remove this", "Undo brings it back.");
    match page.links().last() {
        Some(Link::Index(_)) => vec![
            Line::doing(
                Deed::Move(-1),
                "Move it earlier",
                "It changes places with the one before.",
            ),
            Line::doing(Deed::Move(1), "Move it later", "It changes places with the next."),
            Line::doing(Deed::Duplicate, "Make a copy", "The copy comes next in the list."),
            remove,
        ],
        Some(Link::Key(_)) => vec![remove],
        _ => Vec::new(),
    }
}

fn icon(names: Names, id: &Id, config: &Config) -> Option<(Picture, Color)> {
    match names {
        Names::Items | Names::Exits | Names::ItemSprites => Some(item_look(config, id, false)),
        Names::Monsters | Names::MonsterSprites => {
            Some(monster_look(config, id, MonsterPose::Standing))
        }
        Names::Themes | Names::Tiles | Names::Tracks => None,
    }
}
