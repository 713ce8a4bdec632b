//! The form that sets any field of a file. Each set of fields or list is a page of it.
//!
//! `level/outline` says which fields there are. `lines` turns a page into lines, `page` shows
//! those, and `changes` gives the text that a press leads to.

mod changes;
mod lines;
mod page;
mod sheet;

use bevy::{ecs::system::SystemParam, prelude::*};

use self::{
    changes::{Change, first_cause},
    lines::{Deed, Line},
    sheet::Sheet,
};
use super::{
    Editor,
    draft::Board,
    prompt::{Answer, Prompt, Purpose},
};
use crate::{
    app::{
        notices::Notices,
        state::{EditorPage, Route},
    },
    level::{
        outline::Shape,
        patch::{FieldPath, Link, Patch},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Form::at(default())).add_plugins(page::plugin).add_observer(take_answer);
}

#[derive(Resource)]
pub(super) struct Form {
    page: Page,
    /// The pages that Back returns to.
    behind: Vec<Page>,
    lines: Vec<Line>,
    title: String,
    /// The draft's revision and the page that the lines are of.
    described: Option<(u64, FieldPath)>,
    /// Why the last press changed nothing.
    remark: String,
    /// The field that was stepped last, and the revision that came of it. Its steps are undone as one.
    stepped: Option<(FieldPath, u64)>,
}

#[derive(Clone)]
struct Page {
    path: FieldPath,
    /// The line that has the focus.
    focus: usize,
}

impl Form {
    pub fn at(path: FieldPath) -> Self {
        Self {
            page: Page { path, focus: 0 },
            behind: Vec::new(),
            lines: Vec::new(),
            title: String::new(),
            described: None,
            remark: String::new(),
            stepped: None,
        }
    }

    pub fn open(self, route: &mut Route, commands: &mut Commands) {
        commands.insert_resource(self);
        route.open(EditorPage::Fields);
    }

    fn turn_to(&mut self, path: FieldPath, focus: usize) {
        self.behind.push(std::mem::replace(&mut self.page, Page { path, focus }));
    }
}

/// All that a press on the form may change.
#[derive(SystemParam)]
struct Desk<'w, 's> {
    form: ResMut<'w, Form>,
    editor: ResMut<'w, Editor>,
    route: Route<'w>,
    commands: Commands<'w, 's>,
}

impl Desk<'_, '_> {
    fn back(&mut self) {
        match self.form.behind.pop() {
            Some(page) => self.form.page = page,
            None => self.route.back(),
        }
    }

    /// Makes a change, or says why it cannot be made. Returns whether it could.
    fn make(&mut self, change: Change, same_stroke: bool) -> bool {
        self.form.remark = change.as_ref().err().cloned().unwrap_or_default();
        change.map(|text| self.editor.draft.change(Ok(text), same_stroke)).is_ok()
    }

    fn step(&mut self, path: FieldPath, by: i32) {
        let sheet = Sheet::of(&self.editor.draft);
        let Some(field) = sheet.field(&path) else { return };
        if let (Shape::Group(_), Some((list, &Link::Index(at)))) = (&field.shape, path.split()) {
            if let Some(to) = self.move_element(&list, at, by) {
                // The rows on show are stale, and must not take the focus back.
                (self.form.page.focus, self.form.described) = (to, None);
            }
            return;
        }
        let is_same = self.form.stepped == Some((path.clone(), self.editor.draft.revision()));
        let (change, before) = (sheet.step(&path, field, by), self.editor.draft.revision());
        self.make(change, is_same);
        if self.editor.draft.revision() != before {
            self.form.stepped = Some((path, self.editor.draft.revision()));
        }
    }

    fn remove(&mut self, path: &FieldPath) {
        let change = Sheet::of(&self.editor.draft).remove(path);
        if self.make(change, false) && *path == self.form.page.path {
            self.back();
        }
    }

    fn press(&mut self, deed: Deed) {
        let (page, text) = (self.form.page.path.clone(), self.editor.draft.text().clone());
        match (deed, page.split()) {
            (Deed::Edit(path), _) => self.edit(path),
            (Deed::Remove(path), _) => self.remove(&path),
            (Deed::Type, _) => self.ask_for_value(page),
            (Deed::Add, _) => self.add(&page),
            (Deed::Choose(value), _) => {
                self.make(Sheet::of(&self.editor.draft).set(&page, &value), false);
                self.back();
            }
            (Deed::Move(by), Some((list, &Link::Index(at)))) => {
                if let Some(to) = self.move_element(&list, at, by) {
                    self.become_element(&list, to);
                }
            }
            (Deed::Duplicate, Some((list, &Link::Index(at)))) => {
                let copied = text.inserting(&list, at + 1, text.source(&page).unwrap_or("()"));
                if self.make(copied.map_err(first_cause), false) {
                    self.become_element(&list, at + 1);
                }
            }
            (Deed::Move(_) | Deed::Duplicate, _) => {}
        }
    }

    /// Has an element change places with its neighbour, if it has one. Returns its new index.
    fn move_element(&mut self, list: &FieldPath, from: usize, by: i32) -> Option<usize> {
        let (text, shown) = (self.editor.draft.text().clone(), self.editor.draft.board().owner());
        let to = from.checked_add_signed(by as isize)?;
        text.get(&list.index(to))?;
        self.make(text.swapping(list, from.min(to)).map_err(first_cause), false).then_some(())?;
        // The stage on show stays on show.
        for (before, after) in [(from, to), (to, from)] {
            if shown == list.index(before) {
                self.editor.draft.show(Board::Stage(after));
            }
        }
        Some(to)
    }

    /// Makes this page that of another element of its list.
    fn become_element(&mut self, list: &FieldPath, index: usize) {
        self.form.page.path = list.index(index);
        if let Some(above) = self.form.behind.last_mut().filter(|it| it.path == *list) {
            above.focus = index;
        }
    }

    /// Opens whatever suits the field's shape.
    fn edit(&mut self, path: FieldPath) {
        let sheet = Sheet::of(&self.editor.draft);
        let Some(field) = sheet.field(&path) else { return };
        match field.shape {
            Shape::Flag => self.step(path, 1),
            Shape::Whole | Shape::Number | Shape::Text => self.ask_for_value(path),
            Shape::Map => {
                self.editor.draft.show(Board::of(&path));
                self.route.jump(EditorPage::Painting);
            }
            Shape::Choice(_) | Shape::Name(_) => {
                let chosen = sheet.chosen(&path, field).unwrap_or(0);
                self.form.turn_to(path, chosen);
            }
            _ => self.form.turn_to(path, 0),
        }
    }

    fn ask_for_value(&mut self, path: FieldPath) {
        let sheet = Sheet::of(&self.editor.draft);
        let now = sheet.value(&path).map(|it| it.name().map_or_else(|| it.brief(), String::from));
        let now = now.unwrap_or_default().replace('\n', "\\n");
        let help = sheet.field(&path).map_or("", |field| &field.meaning);
        let prompt = Prompt::new(&sheet.label(&path), Purpose::Value(path), &now).with_help(help);
        prompt.open(&mut self.route, &mut self.commands);
    }

    fn add(&mut self, page: &FieldPath) {
        let (sheet, purpose) = (Sheet::of(&self.editor.draft), Purpose::NewEntry(page.clone()));
        let prompt = match sheet.field(page).map(|field| (field.name, &field.shape)) {
            Some((_, Shape::Legend(_))) => {
                Prompt::new("A new tile", purpose, &sheet.draft.spare_character().to_string())
                    .with_help("The character that stands for it on the map, and picks its brush.")
            }
            Some(("item_kinds" | "monster_kinds", _)) => Prompt::new("A new kind", purpose, "")
                .with_help(
                    "Its id, in letters, digits and dashes. A shipped id changes that kind.",
                ),
            Some((_, Shape::List(each))) => {
                match sheet.append(page, each) {
                    Ok((text, path)) => self.take_entry(text, path),
                    Err(cause) => self.form.remark = cause,
                }
                return;
            }
            _ => return,
        };
        prompt.open(&mut self.route, &mut self.commands);
    }

    /// Takes a text that has a new entry at `path`, and opens that if it has fields.
    fn take_entry(&mut self, text: Patch, path: FieldPath) {
        self.make(Ok(text), false);
        let field = Sheet::of(&self.editor.draft).field(&path);
        if let Some(Link::Key(key)) = path.links().last() {
            key.chars().for_each(|character| self.editor.take_brush(character));
        }
        if field.is_some_and(|field| matches!(field.shape, Shape::Group(_))) {
            self.form.turn_to(path, 0);
        }
    }
}

fn take_answer(answer: On<Answer>, mut desk: Desk, mut notices: ResMut<Notices>) {
    let sheet = Sheet::of(&desk.editor.draft);
    let outcome = match &answer.purpose {
        Purpose::Value(path) if let Some(field) = sheet.field(path) => {
            sheet.typed(path, field, &answer.text).map(|text| {
                desk.make(Ok(text), false);
                // It was asked from the page of the field's choices.
                if desk.form.page.path == *path {
                    desk.back();
                }
            })
        }
        Purpose::NewEntry(holder) => {
            sheet.add_named(holder, &answer.text).map(|(text, path)| desk.take_entry(text, path))
        }
        _ => return,
    };
    Answer::settle(outcome, &mut notices, &mut desk.route);
}
