//! The `.profile` that Ruby Warrior keeps beside `player.rb`. It is only ever read.

use std::path::{Path, PathBuf};

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    Profile, Tower,
    marshal::{self, Object, Plain},
};
use crate::level::text;

/// A real one has under 1 KiB.
const MAX_BYTES: u64 = 1 << 20;

pub(super) fn path(folder: &Path) -> PathBuf {
    folder.join(".profile")
}

/// The error is the cause, in words.
pub(super) fn read(folder: &Path) -> Result<Profile, String> {
    let text: String = text::read(&path(folder), MAX_BYTES)?.split_whitespace().collect();
    let bytes = STANDARD.decode(text).map_err(|_| "it is not Base64, as Ruby Warrior's is")?;
    let object =
        marshal::read_object(&bytes).ok_or("it is cut off, damaged or nested too deeply")?;
    if object.class != b"RubyWarrior::Profile" {
        return Err("it is not a profile of Ruby Warrior's".into());
    }
    // The gem's releases have kept the tower's folder, on any system, or only its name.
    let folder = text_field(&object, "@tower_path").or(text_field(&object, "@tower_name"));
    let folder = folder.ok_or("it names no tower")?;
    let name = folder.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
    let shipped = Tower::shipped(Path::new(name))
        .ok_or_else(|| format!("its tower, `{name}`, is not one that Blastgrid ships"))?;
    let floors = Tower::find(Path::new(shipped)).map_err(|report| report.to_string())?.floors.len();
    let is_epic = field(&object, "@epic") == Plain::Bool(true);
    // It is 0 before the first floor, and in epic mode.
    let floor = number_field(&object, "@level_number")? as usize;
    let epic_score = number_field(&object, "@epic_score")?;
    Ok(Profile {
        name: text_field(&object, "@warrior_name").unwrap_or_default(),
        tower: shipped.into(),
        cleared: if is_epic { floors } else { floor.saturating_sub(1).min(floors) },
        score: number_field(&object, "@score")?,
        best_epic: (epic_score > 0).then_some(epic_score).into_iter().collect(),
    })
}

fn field<'a>(object: &Object<'a>, name: &str) -> Plain<'a> {
    object.fields.get(name.as_bytes()).copied().unwrap_or(Plain::Nil)
}

fn text_field(object: &Object, name: &str) -> Option<String> {
    let Plain::Text(bytes) = field(object, name) else { return None };
    Some(String::from_utf8_lossy(bytes).into())
}

/// Early releases lack some fields, and those count as 0.
fn number_field(object: &Object, name: &str) -> Result<u32, String> {
    let number = match field(object, name) {
        Plain::Nil => Some(0),
        Plain::Integer(number) => number.try_into().ok(),
        _ => None,
    };
    number.ok_or_else(|| format!("its {name} is not a whole number from 0 up"))
}
