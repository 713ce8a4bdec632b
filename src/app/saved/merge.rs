//! How this game's changes are joined with those that another open game has saved.

use serde_json::Value;

use super::{Bindings, Save, Saves, Scores, Settings};
use crate::store::document::Merge;

/// Setting by setting. Where both games changed the same one, the later change stands.
impl Merge for Settings {
    fn merge(base: &Self, ours: &Self, theirs: Self) -> Self {
        // As JSON the fields can be gone through, so a new setting needs no line here.
        let json = |settings: &Self| serde_json::to_value(settings).expect("it is plain data");
        let mut merged = json(&theirs);
        carry_over(&json(base), &json(ours), &mut merged);
        Self {
            bindings: Bindings::merge(&base.bindings, &ours.bindings, theirs.bindings),
            ..serde_json::from_value(merged).expect("each field is one side's or the other's")
        }
    }
}

/// Makes in `target` the changes that led from `base` to `ours`.
fn carry_over(base: &Value, ours: &Value, target: &mut Value) {
    match (base, ours, target) {
        (Value::Object(base), Value::Object(ours), Value::Object(target)) => {
            target.retain(|key, _| ours.contains_key(key) || !base.contains_key(key));
            for (key, value) in ours.iter().filter(|&(key, value)| base.get(key) != Some(value)) {
                let before = base.get(key).unwrap_or(&Value::Null);
                carry_over(before, value, target.entry(key).or_insert(Value::Null));
            }
        }
        (_, _, target) => target.clone_from(ours),
    }
}

/// Campaign by campaign. Where both games saved the same one, the better save stands.
impl Merge for Saves {
    fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        for (campaign, save) in &ours.0 {
            let before = base.0.get(campaign);
            if before == Some(save) {
                continue;
            }
            let other = theirs.0.get(campaign);
            let reached = other.map_or(0, |other| other.reached).max(save.reached);
            // A save whose `reached` alone has risen is no new save.
            let is_new = |save: &Save| before.is_none_or(|old| old.progress != save.progress);
            let stands =
                |other: &&Save| is_new(other) && (!is_new(save) || other.beats(&save.progress));
            let kept = Save { reached, ..other.filter(stands).unwrap_or(save).clone() };
            theirs.0.insert(campaign.clone(), kept);
        }
        theirs
    }
}

/// Both games' new scores compete for the table.
impl Merge for Scores {
    fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        let mut added = ours.clone();
        for score in &base.0 {
            if !added.remove(score) {
                theirs.remove(score);
            }
        }
        added.0.into_iter().for_each(|score| theirs.add(score));
        theirs
    }
}
