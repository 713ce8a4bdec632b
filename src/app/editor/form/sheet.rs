//! Reading a draft's fields: what each is, and what it comes to.

use std::sync::Arc;

use crate::{
    app::editor::Draft,
    level::{
        outline::{Field, InEffect, Shape},
        pack::Pack,
        patch::{FieldPath, Fragment, quoted},
    },
};

pub(super) struct Sheet<'a> {
    pub draft: &'a Draft,
    in_effect: InEffect,
    pack: Option<Arc<Pack>>,
}

impl<'a> Sheet<'a> {
    pub fn of(draft: &'a Draft) -> Self {
        Self { draft, pack: draft.pack(), in_effect: InEffect::of(draft.text(), draft.config()) }
    }

    pub fn field(&self, path: &FieldPath) -> Option<&'static Field> {
        Field::at(self.draft.kind(), path)
    }

    pub fn written(&self, path: &FieldPath) -> Option<Fragment<'a>> {
        self.draft.text().get(path)
    }

    /// What the file gives, or else the default.
    pub fn value(&self, path: &FieldPath) -> Option<Fragment<'_>> {
        self.written(path).or_else(|| self.in_effect.get(path))
    }

    /// The values, as RON, that left and right step through, unless the field is a number.
    pub fn choices(&self, field: &Field) -> Vec<String> {
        let owned = |words: &[&str]| Vec::from_iter(words.iter().map(|&word| word.to_owned()));
        match &field.shape {
            Shape::Flag => owned(&["false", "true"]),
            Shape::Choice(choices) => owned(choices),
            Shape::Name(names) => {
                let ids = names.all_with(self.pack.as_deref(), self.draft.config()).into_iter();
                // Files write a theme bare.
                ids.map(
                    |id| if field.name == "theme" { id.to_string() } else { quoted(id.as_str()) },
                )
                .collect()
            }
            Shape::Whole | Shape::Number => Vec::new(),
            _ => owned(field.words),
        }
    }

    /// Which of its choices a field has now.
    pub fn chosen(&self, path: &FieldPath, field: &Field) -> Option<usize> {
        let now = match self.value(path) {
            Some(value) if value.name().is_none() && field.words.contains(&"()") => "()".into(),
            Some(value) => value.brief(),
            None if field.words.contains(&"none") => "none".into(),
            None => field.default.clone(),
        };
        let letters = |word: &str| word.to_lowercase().replace(['"', '-', '_'], "");
        let now = match (letters(&now), &field.shape) {
            (word, Shape::Flag) if ["yes", "on"].contains(&word.as_str()) => "true".into(),
            (word, Shape::Group(_)) if word == "off" => "none".into(),
            (word, _) => word,
        };
        self.choices(field).iter().position(|choice| letters(choice) == now)
    }
}
