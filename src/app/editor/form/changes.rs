//! The texts that a form's deeds lead to. An error is a sentence for the author.

use super::sheet::Sheet;
use crate::{
    app::{editor::Draft, widgets::cycle},
    grid::Mark,
    level::{
        Report,
        outline::{Field, Shape},
        patch::{FieldPath, Link, Patch, quoted, written},
    },
    sim::config::Id,
};

pub(super) type Change = Result<Patch, String>;

pub(super) fn first_cause(report: Report) -> String {
    report.diagnostics().first().map(|first| first.message.clone()).unwrap_or_default()
}

impl Sheet<'_> {
    /// With `value`, which is RON, at `path`.
    pub fn set(&self, path: &FieldPath, value: &str) -> Change {
        self.spelling_out_lists(path)?.with(path, value).map_err(first_cause)
    }

    /// With a field at its next value, or the one before.
    pub fn step(&self, path: &FieldPath, field: &Field, by: i32) -> Change {
        let choices = self.choices(field);
        if !choices.is_empty() {
            let next = self.chosen(path, field).map_or(0, |at| cycle(at, by, choices.len()));
            return self.set(path, &choices[next]);
        }
        if !matches!(field.shape, Shape::Whole | Shape::Number) {
            return Ok(self.draft.text().clone());
        }
        let in_default = || field.default.split([' ', ',']).next()?.parse().ok();
        let now = self.value(path).and_then(|value| value.number()).or_else(in_default);
        let next = now.map_or(f64::from(by.max(0)), |now| next_number(now, field, by));
        let changed = self.set(path, &next.to_string())?;
        // The checker knows each field's limits, so a step stops where it would object.
        let breaches = |report: &Report| {
            let messages = report.diagnostics().iter().map(|problem| problem.message.clone());
            Vec::from_iter(messages.filter(|message| message.contains("must be")))
        };
        let before = self.draft.level().as_ref().err().map(breaches).unwrap_or_default();
        let mut after = self.draft.load(&changed).err().as_ref().map(breaches).unwrap_or_default();
        if now.is_some() && after.len() > before.len() {
            after.retain(|message| !before.contains(message));
            return Err(after.swap_remove(0));
        }
        Ok(changed)
    }

    /// With what was typed for a field. Nothing at all leaves the field out.
    pub fn typed(&self, path: &FieldPath, field: &Field, text: &str) -> Change {
        let (text, is_whole) = (text.trim(), matches!(field.shape, Shape::Whole));
        let is_fit = |it: &f64| it.is_finite() && *it >= 0.0 && !(is_whole && it.fract() != 0.0);
        let word = field.words.iter().find(|word| word.eq_ignore_ascii_case(text));
        let value = match (&field.shape, word, text.parse().ok().filter(is_fit)) {
            _ if text.is_empty() => return self.remove(path),
            (Shape::Text | Shape::Name(_), ..) => quoted(&text.replace("\\n", "\n")),
            (_, Some(word), _) => (*word).into(),
            (_, _, Some(number)) => number.to_string(),
            _ if is_whole => return Err("Type a whole number, 0 or more.".into()),
            _ => return Err("Type a number, 0 or more, with a point if it needs one: 2.5".into()),
        };
        self.set(path, &value)
    }

    /// Without a value, and without the brackets that this leaves empty and meaningless.
    pub fn remove(&self, path: &FieldPath) -> Change {
        let is_last_stage = *path == FieldPath::top("stages").index(0)
            && self.written(&FieldPath::top("stages").index(1)).is_none();
        if is_last_stage || self.field(path).is_some_and(|field| field.default == "required") {
            return Err(format!("{} cannot be left out.", self.label(path)));
        }
        let mut text = self.spelling_out_lists(path)?.without(path).map_err(first_cause)?;
        let mut emptied = path.split().map(|(holder, _)| holder);
        while let Some(holder) = emptied.take()
            && let Some((outer, Link::Field(_))) = holder.split()
            && let Some(field) = self.field(&holder).filter(|field| !field.words.contains(&"()"))
            && let Some(brackets @ ("()" | "{}" | "[]")) = text.source(&holder)
            && (brackets != "[]" || field.default == "none")
        {
            text = text.without(&holder).map_err(first_cause)?;
            emptied = Some(outer);
        }
        Ok(text)
    }

    /// With one more element at the end of a list, and its path.
    pub fn append(&self, list: &FieldPath, each: &Field) -> Result<(Patch, FieldPath), String> {
        let length = self.value(list).map_or(0, |list| list.elements().len());
        let team = |seat: usize| (seat % 2 + 1).to_string();
        if let Some(battle) =
            self.draft.config().battle().filter(|_| each.name == "teams" && length == 0)
        {
            // The list decides how many play, so it begins with every seat.
            let teams = Vec::from_iter((0..battle.usual_players()).map(team)).join(", ");
            return Ok((self.set(list, &format!("[{teams}]"))?, list.index(0)));
        }
        let value = match each.name {
            "teams" => team(length),
            "stages" => Draft::NEW_STAGE.into(),
            "moves" => "(attack: charge)".into(),
            "phases" => "(at: 1)".into(),
            // Starts 1 to 9 are the map's digits.
            "start" => "10".into(),
            _ => self.choices(each).into_iter().next().unwrap_or("1".into()),
        };
        self.appending(list, &value)
    }

    /// With a new tile in a legend or a new kind in a list, and its path.
    pub fn add_named(&self, holder: &FieldPath, name: &str) -> Result<(Patch, FieldPath), String> {
        let name = name.trim();
        if holder.ends_in("legend") {
            let character: char = name.parse().map_err(|_| "Type one character.")?;
            let entry = holder.key(character);
            if Mark::from_char(character).is_some() || self.written(&entry).is_some() {
                return Err(format!("{character} has a meaning already."));
            }
            return Ok((self.set(&entry, "()")?, entry));
        }
        let (id, config) = (Id::from(name), self.draft.config());
        let mut kinds = self.written(holder).into_iter().flat_map(|list| list.elements());
        if name.is_empty()
            || kinds.any(|it| it.field("id").and_then(|id| id.name()) == Some(id.as_str()))
        {
            return Err("Type an id that the list does not have yet.".into());
        }
        // A shipped id changes that kind, which has what is required already.
        let rest = match config.item_kinds.iter().find(|kind| kind.id == id) {
            _ if holder.ends_in("monster_kinds") => {
                let is_shipped = config.monster_kinds.iter().any(|kind| kind.id == id);
                if is_shipped { "" } else { ", score: 100, speed: 2" }.into()
            }
            Some(shipped) => format!(", effect: {}", written(&shipped.effect)),
            None => ", effect: bomb".into(),
        };
        self.appending(holder, &format!("(id: {}{rest})", quoted(id.as_str())))
    }

    fn appending(&self, list: &FieldPath, value: &str) -> Result<(Patch, FieldPath), String> {
        let path = list.index(self.value(list).map_or(0, |list| list.elements().len()));
        Ok((self.set(&path, value)?, path))
    }

    /// The draft's text with the default of each list on the way to `path` written out, as a list
    /// in a file replaces the whole of its default.
    fn spelling_out_lists(&self, path: &FieldPath) -> Change {
        let Some((holder, link)) = path.split() else { return Ok(self.draft.text().clone()) };
        let text = self.spelling_out_lists(&holder)?;
        match self.value(&holder).filter(|list| list.elements().len() > 0) {
            Some(list) if matches!(link, Link::Index(_)) && text.get(&holder).is_none() => {
                text.with(&holder, &list.brief()).map_err(first_cause)
            }
            _ => Ok(text),
        }
    }
}

/// The next round number, in steps that suit its size.
fn next_number(now: f64, field: &Field, by: i32) -> f64 {
    // On the way down, the step is that of the numbers just below.
    let size = now + f64::from(by) * 1e-6;
    let step = match (&field.shape, size) {
        _ if ["score", "points"].contains(&field.name) => 100.0,
        (Shape::Whole, _) => 1.0,
        (_, ..1.0) => 0.05,
        (_, ..5.0) => 0.25,
        (_, ..20.0) => 1.0,
        (_, ..100.0) => 5.0,
        _ => 10.0,
    };
    let steps = if by > 0 { (size / step).ceil() } else { (size / step).floor() };
    (steps.max(0.0) * step * 100.0).round() / 100.0
}
