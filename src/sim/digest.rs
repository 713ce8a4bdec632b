//! The bytes behind the state hash: those of format 1, then a tagged section for each newer thing.
//!
//! A section leaves out every field that is zero, false, `None` or empty. So a game that uses
//! nothing new has no sections, and a field that is added to a section's type changes no old hash.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde::Serialize;
use serde_json::Value;

/// FNV-1a, which unlike the standard hasher is the same in every build.
pub(crate) fn fnv(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

#[derive(Default)]
pub(crate) struct Digest {
    format_1: Vec<u8>,
    sections: Vec<u8>,
}

impl Digest {
    /// Adds a value to format 1's part, in postcard's wire format, whose bytes are specified.
    pub fn plain(&mut self, value: &(impl Serialize + ?Sized)) {
        let bytes = std::mem::take(&mut self.format_1);
        self.format_1 = postcard::to_extend(value, bytes).expect("plain data serialises");
    }

    /// Adds a section. `place` tells apart the several things that may have one `tag`.
    pub fn section(&mut self, tag: &str, place: usize, value: &impl Serialize) {
        let mut value = to_json(value);
        drop_blank_fields(&mut value);
        value.sort_all_objects();
        serde_json::to_writer(&mut self.sections, &(tag, place, value))
            .expect("it is JSON already");
    }

    /// Adds a section for a long run of plain numbers, which would be slow as JSON.
    pub fn bulk(&mut self, tag: &str, values: &impl Serialize) {
        self.section(tag, 0, &fnv(&postcard::to_allocvec(values).expect("plain data serialises")));
    }

    /// Adds a section for each of `fields` that is not blank in `value`, which format 1 has just had.
    pub fn newer_fields(&mut self, value: &impl Serialize, fields: &[String]) {
        if fields.is_empty() {
            return;
        }
        let mut value = to_json(value);
        drop_blank_fields(&mut value);
        for (name, field) in fields.iter().filter_map(|name| Some((name, value.get(name)?))) {
            self.section(name, self.format_1.len(), field);
        }
    }

    pub fn finish(mut self) -> u64 {
        self.format_1.append(&mut self.sections);
        fnv(&self.format_1)
    }
}

/// The names of the fields of `value`, a struct, that are not `known`, in alphabetical order.
pub(crate) fn fields_besides(value: &impl Serialize, known: &[&str]) -> Vec<String> {
    let Value::Object(mut fields) = to_json(value) else { return Vec::new() };
    fields.sort_keys();
    fields.into_iter().map(|(name, _)| name).filter(|name| !known.contains(&&**name)).collect()
}

fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("plain data serialises")
}

fn drop_blank_fields(value: &mut Value) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(drop_blank_fields),
        Value::Object(fields) => fields.retain(|_, field| {
            drop_blank_fields(field);
            !is_blank(field)
        }),
        _ => {}
    }
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(on) => !on,
        Value::Number(number) => number.as_u64() == Some(0),
        Value::String(text) => text.is_empty(),
        Value::Array(values) => values.is_empty(),
        Value::Object(fields) => fields.is_empty(),
    }
}
