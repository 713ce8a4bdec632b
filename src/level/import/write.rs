//! An imported arena as RON that a person can go on with: it has only the fields that matter.

use std::fmt::{Debug, Display};

use super::{
    Origin,
    arena::{Arena, DUD},
    letters,
};
use crate::{
    grid::Mark,
    level::{
        FORMAT_VERSION,
        limits::{LONGEST_DESCRIPTION, LONGEST_NAME, shorten},
    },
    sim::config::{
        BattleConfig, BlockKind, BombRules, BomberRules, Disease, FloorKind, Legend, Meaning,
        SuddenDeath,
    },
};

/// Fields that would make a longer line get a line each.
const WIDEST_LINE: usize = 100;
const INDENT: &str = "    ";

/// The file's text. `source` is the name of the file that it came from.
pub(super) fn ron(arena: &Arena, origin: Origin, source: &str) -> String {
    let usual = BattleConfig::default();
    let (rows, legend) = letters::draw(&arena.tiles);
    let mut file = Fields::default();
    file.add("version", FORMAT_VERSION);
    file.text("name", &arena.name, LONGEST_NAME);
    file.text("author", &arena.author, LONGEST_NAME);
    file.text("description", &arena.description, LONGEST_DESCRIPTION);
    file.add("theme", origin.theme.name());
    file.add("map", on_lines('[', rows.iter().map(|row| format!("\"{row}\"")), ']'));
    if legend.iter().next().is_some() {
        let entry = |(letter, meaning)| format!("\"{letter}\": {}", tile(meaning).on_one_line());
        file.add("legend", on_lines('{', legend.iter().map(entry), '}'));
    }
    if !arena.blocks(BlockKind::Maybe).is_empty() {
        file.changed("density", arena.density, usual.density);
    }
    if arena.hiding_places() > 0.0 {
        file.add("items", items(arena, room_for_items(arena, &rows, &legend)));
    }
    file.given("item_kinds", item_kinds(arena));
    file.given("players", arena.players);
    if !arena.optional_teams.is_empty() {
        let note = "// To play in the source's teams, remove the slashes below.";
        file.0.push(format!("{note}\n// teams: {:?}", arena.optional_teams));
    }
    file.changed("hearts", arena.hearts, 0);
    file.changed("wins", arena.wins, usual.wins);
    file.changed("time", arena.time, usual.time);
    match arena.sudden_death {
        Some(rule) => file.nest("sudden_death", sudden_death(rule)),
        None => file.add("sudden_death", "none"),
    }
    file.nest("bombs", bombs(arena));
    file.nest("rules", rules(arena));
    format!("{}{}\n", heading(arena, origin, source), on_lines('(', file.0, ')'))
}

fn heading(arena: &Arena, origin: Origin, source: &str) -> String {
    let mut lines = vec![format!(
        "// Imported from {source}, of {}. That file's licence applies.",
        origin.name
    )];
    if !arena.dropped.is_empty() {
        lines.push("// Left out:".into());
        lines.extend(arena.dropped.iter().map(|thing| format!("//   {thing}")));
    }
    lines.join("\n") + "\n"
}

fn tile(meaning: &Meaning) -> Fields {
    let mut fields = Fields::default();
    match &meaning.start[..] {
        [] => {}
        [only] => fields.add("start", only),
        several => fields.add("start", format_args!("{several:?}")),
    }
    fields.given("floor", meaning.floor.map(word));
    fields.given("dir", meaning.dir.map(word));
    fields.given("block", meaning.block.map(word));
    fields.given("item", meaning.item.as_ref().map(|item| format!("\"{item}\"")));
    fields.given("bomb", meaning.bomb);
    let mut changes = [("opens", meaning.opens), ("closes", meaning.closes)];
    if meaning.closes < meaning.opens {
        changes.reverse();
    }
    changes.into_iter().for_each(|(name, seconds)| fields.given(name, seconds));
    fields
}

/// The empty soft blocks of an average round, less the `?` tiles that are kept clear by the starts.
fn room_for_items(arena: &Arena, rows: &[String], legend: &Legend) -> u32 {
    let cleared = legend.parse(rows).map_or(0, |template| {
        arena.blocks(BlockKind::Maybe).len() - template.cells_marked(Mark::Maybe).len()
    });
    (arena.hiding_places() - cleared as f64 * arena.density).round() as u32
}

/// The counts, scaled down if they do not fit the `room`.
fn items(arena: &Arena, room: u32) -> String {
    let total: u32 = arena.items.values().sum();
    let fitted = |count: u32| if total > room { (count * room / total).max(1) } else { count };
    let hidden = arena.items.iter().map(|(kind, &count)| format!("\"{kind}\": {}", fitted(count)));
    // A usual kind that went unnamed would keep its usual count.
    let usual = BattleConfig::default().items;
    let absent = usual.iter().filter(|(kind, _)| !arena.items.contains_key(kind.as_str()));
    let absent: Vec<String> = absent.map(|(kind, _)| format!("\"{kind}\": 0")).collect();
    let hidden: Vec<String> = hidden.collect();
    let lines = hidden.chunks(6).chain(absent.chunks(6)).map(|line| line.join(", "));
    on_lines('{', lines, '}')
}

fn item_kinds(arena: &Arena) -> Option<String> {
    let shield = arena.shield_seconds.filter(|_| arena.has_item("invincible"));
    let shield = shield.map(|seconds| format!("(id: \"invincible\", seconds: {seconds})"));
    let dud =
        arena.has_item(DUD).then(|| format!("(id: \"{DUD}\", effect: prize, burnable: true)"));
    let kinds: Vec<String> = shield.into_iter().chain(dud).collect();
    (!kinds.is_empty()).then(|| format!("[{}]", kinds.join(", ")))
}

fn sudden_death(rule: SuddenDeath) -> Fields {
    let mut fields = Fields::default();
    fields.given("at", rule.at);
    fields.given("interval", rule.interval);
    fields.changed("pattern", word(rule.pattern), word(SuddenDeath::default().pattern));
    fields.given("depth", rule.depth);
    fields
}

fn bombs(arena: &Arena) -> Fields {
    let (own, usual, mut fields) = (&arena.bombs, BombRules::battle(), Fields::default());
    fields.changed("fuse", own.fuse, usual.fuse);
    let has_arrows = arena.tiles.values().iter().any(|tile| tile.floor == Some(FloorKind::Arrow));
    if has_arrows || arena.rules.start.kick || arena.has_item("kick") {
        fields.changed("slide_speed", own.slide_speed, usual.slide_speed);
        fields.changed("items_stop_slides", own.items_stop_slides, usual.items_stop_slides);
        fields.changed("on_wall", word(own.on_wall), word(usual.on_wall));
        fields.changed("on_bomb", word(own.on_bomb), word(usual.on_bomb));
        fields.changed("on_bomber", word(own.on_bomber), word(usual.on_bomber));
    }
    fields
}

fn rules(arena: &Arena) -> Fields {
    let (own, usual, mut fields) = (&arena.rules, BomberRules::battle(), Fields::default());
    // With no item to raise a power, its limit need only allow the start.
    let mut limit = |name, items: &[&str], limit: u8, start: u8, usual: u8| {
        let can_rise = items.iter().any(|item| arena.has_item(item));
        fields.changed(name, if can_rise { limit } else { start.max(usual) }, usual);
    };
    limit("max_bombs", &["bomb"], own.max_bombs, own.start.bombs, usual.max_bombs);
    limit("max_range", &["fire", "full-fire"], own.max_range, own.start.range, usual.max_range);
    let steps = (own.max_speed_steps, own.start.speed, usual.max_speed_steps);
    limit("max_speed_steps", &["speed"], steps.0, steps.1, steps.2);
    fields.changed("speed", own.speed, usual.speed);
    if own.start.speed > 0 || arena.has_item("speed") {
        fields.changed("speed_step", own.speed_step, usual.speed_step);
    }
    fields.nest("start", starting_powers(own, &usual));
    if own.start.remote || arena.has_item("remote") {
        fields.changed("remote_mode", word(own.remote_mode), word(usual.remote_mode));
    }
    if arena.has_item("skull") {
        let list = |diseases: &[Disease]| {
            format!("[{}]", diseases.iter().map(word).collect::<Vec<_>>().join(", "))
        };
        fields.changed("diseases", list(&own.diseases), list(&usual.diseases));
        fields.changed("disease_seconds", own.disease_seconds, usual.disease_seconds);
        fields.changed("slow_speed", own.slow_speed, usual.slow_speed);
        fields.changed("fast_speed", own.fast_speed, usual.fast_speed);
    }
    fields
}

fn starting_powers(own: &BomberRules, usual: &BomberRules) -> Fields {
    let (own, usual, mut fields) = (own.start, usual.start, Fields::default());
    fields.changed("bombs", own.bombs, usual.bombs);
    fields.changed("range", own.range, usual.range);
    fields.changed("speed", own.speed, usual.speed);
    fields.changed("kick", own.kick, usual.kick);
    fields.changed("punch", own.punch, usual.punch);
    fields.changed("throw", own.throw, usual.throw);
    fields.changed("line", own.line, usual.line);
    fields.changed("remote", own.remote, usual.remote);
    fields.changed("rubber", own.rubber, usual.rubber);
    fields
}

/// An enum's variant as files write it: `LowPower` is `low_power`.
fn word(variant: impl Debug) -> String {
    let mut word = String::new();
    for letter in format!("{variant:?}").chars() {
        word.extend((letter.is_uppercase() && !word.is_empty()).then_some('_'));
        word.push(letter.to_ascii_lowercase());
    }
    word
}

/// `entries` between brackets, each on a line of its own.
fn on_lines(open: char, entries: impl IntoIterator<Item = String>, close: char) -> String {
    let line =
        |entry: String| format!("{INDENT}{},\n", entry.replace('\n', &format!("\n{INDENT}")));
    format!("{open}\n{}{close}", entries.into_iter().map(line).collect::<String>())
}

/// The `name: value` pairs between round brackets.
#[derive(Default)]
struct Fields(Vec<String>);

impl Fields {
    fn add(&mut self, name: &str, value: impl Display) {
        self.0.push(format!("{name}: {value}"));
    }

    fn given(&mut self, name: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.add(name, value));
    }

    fn changed<T: Display + PartialEq>(&mut self, name: &str, value: T, usual: T) {
        self.given(name, (value != usual).then_some(value));
    }

    /// Adds a source's own words, as one line of up to `most` characters.
    fn text(&mut self, name: &str, text: &str, most: usize) {
        let words = text.split(|ch: char| ch.is_whitespace() || ch.is_control());
        let mut line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        shorten(name, &mut line, most);
        if !line.is_empty() {
            self.add(name, format_args!("\"{}\"", line.replace('\\', "\\\\").replace('"', "\\\"")));
        }
    }

    fn nest(&mut self, name: &str, inner: Self) {
        let line = inner.on_one_line();
        if format!("{INDENT}{name}: {line},").len() > WIDEST_LINE {
            self.add(name, on_lines('(', inner.0, ')'));
        } else if !inner.0.is_empty() {
            self.add(name, line);
        }
    }

    fn on_one_line(&self) -> String {
        format!("({})", self.0.join(", "))
    }
}
