//! From a document to a level or a profile: the file's fields laid over the preset's.

use std::{path::Path, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    BOSS_SPRITES, FORMAT_VERSION, Level, MONSTER_SPRITES, Report, Styling,
    de::Notes,
    document::Document,
    echoes::without_echoes,
    limits::{LONGEST_NAME, check_kind_counts, shorten_names},
    looks,
    misplaced::home_of,
    presets, stages,
    text::printable,
    tree::{Entry, Node, Span, Value, alike, fold},
    warnings,
};
use crate::sim::config::{
    BattleConfig, BombRules, BomberRules, Config, Goal, Id, ItemKind, Mode, MonsterKind, Problem,
    Profile, Seat,
};

const CAMPAIGN_SEED: u64 = 1985;
const BATTLE_SEED: u64 = 1993;

/// The fields that arenas and campaigns share.
pub(super) const COMMON: [&str; 11] = [
    "version",
    "name",
    "author",
    "description",
    "theme",
    "tiles",
    "music",
    "bombs",
    "rules",
    "item_kinds",
    "monster_kinds",
];

/// The item kinds shipped since the first release. A file from before then may have a kind of its
/// own under one of these ids, so a file's kind replaces ours instead of changing it.
const NEWER_ITEMS: [&str; 6] = ["throw", "line", "rubber", "power", "mine", "mount"];

/// Fields of a mode that belong to the player, not to a file.
pub(super) const NOT_IN_FILES: [&str; 3] = ["progress", "other_maps", "other_legends"];

pub(super) fn is_profile(document: &Document) -> bool {
    let (root, normal) = (&document.root, Node::of(&presets::profile("normal")));
    root.get("map").or(root.get("stages")).is_none()
        && root.entries().iter().any(|e| normal.get(&e.key).is_some())
}

pub(super) fn profile(document: &Document, base: Option<&Profile>) -> Result<Profile, Report> {
    check_shell(document)?;
    let notes = Notes::default();
    let mut fields = document.root.clone();
    if let Value::Fields(entries) = &mut fields.value {
        entries.retain(|entry| !alike(&entry.key, "version"));
    }
    let profile: Option<Profile> = notes.read(&Node::of(&base).merged(&fields));
    if let Some(Err(error)) = profile.as_ref().map(Profile::validate) {
        notes.extend(document.locate(&error.problems));
    }
    let errors = notes.take();
    profile.filter(|_| errors.is_empty()).ok_or_else(|| document.report(errors))
}

pub(super) fn level(document: Document) -> Result<Level, Report> {
    check_shell(&document)?;
    check_kind_counts(&document)?;
    let root = &document.root;
    let kinds = ["item_kinds", "monster_kinds"].into_iter().filter_map(|list| root.get(list));
    let notes = Notes::with_own_ids(kinds.flat_map(Node::elements).filter_map(Node::id));
    let mut config = config(root, &notes);
    let text = |key| root.get(key).and_then(|node| notes.read::<String>(node)).unwrap_or_default();
    let (mut name, mut author, mut description) =
        (text("name"), text("author"), text("description"));
    let theme = looks::read_theme(&document, &notes);
    let styling = Styling::read(&document, &notes);
    let unknown_looks = looks::check(&config, &styling, document.pack.as_deref())?;
    let problems = config.validate().err().into_iter().flat_map(|error| error.problems);
    let problems = problems.map(explain_sprite).chain(unknown_looks);
    notes.extend(document.locate(&without_echoes(problems, &document, &config, &notes)));
    let errors = notes.take();
    if !errors.is_empty() {
        return Err(document.report(errors));
    }
    if name.trim().is_empty() {
        let stem = Path::new(&document.file).file_stem().unwrap_or_default();
        name = stem.to_string_lossy().chars().take(LONGEST_NAME).collect();
    }
    let overlong = shorten_names([&mut name, &mut author, &mut description], &mut config);
    Ok(Level {
        name: printable(&name),
        author: printable(&author),
        description: printable(&description),
        theme,
        styling,
        warnings: warnings::of_file(&document, &config, &overlong),
        overlong,
        config,
        document: Arc::new(document),
    })
}

/// A file of the wrong shape or a newer version gets that one message, as the rest would mislead.
pub(super) fn check_shell(document: &Document) -> Result<(), Report> {
    let (root, notes) = (&document.root, Notes::default());
    if !matches!(root.value, Value::Fields(_)) {
        let help = "put round brackets round the whole file: (map: [...])";
        notes.add(&root.span, "expected a set of fields", Some(help.into()));
    } else if let Some(node) = root.get("version") {
        match notes.read::<u32>(node) {
            Some(0) => notes.add(&node.span, "versions count from 1", None),
            Some(version) if version > FORMAT_VERSION => notes.add(
                &node.span,
                format!(
                    "this file is version {version}, and this game reads up to {FORMAT_VERSION}"
                ),
                Some("update Blastgrid".into()),
            ),
            _ => {}
        }
    }
    let errors = notes.take();
    if errors.is_empty() { Ok(()) } else { Err(document.report(errors)) }
}

/// The config of a file that may have mistakes, and so may not be valid.
#[cfg(feature = "gui")]
pub(super) fn rough_config(root: &Node) -> Config {
    config(root, &Notes::default())
}

fn config(root: &Node, notes: &Notes) -> Config {
    let misspelt_stages = || {
        root.get("map").is_none() && root.entries().iter().any(|e| fold(&e.key).starts_with("stag"))
    };
    let (seed, mode, bombs, rules, seats) = if root.get("stages").is_some() || misspelt_stages() {
        let (bombs, rules) = (BombRules::campaign(), BomberRules::campaign());
        let campaign = stages::read_campaign(root, notes);
        (CAMPAIGN_SEED, Mode::Campaign(Box::new(campaign)), bombs, rules, 1)
    } else {
        let mut battle =
            mode(BattleConfig { map: Vec::new(), ..BattleConfig::default() }, root, notes);
        if battle.goal != Goal::Survival && root.get("sudden_death").is_none() {
            battle.sudden_death = None;
        }
        let seats = battle.usual_players();
        (
            BATTLE_SEED,
            Mode::Battle(Box::new(battle)),
            BombRules::battle(),
            BomberRules::battle(),
            seats,
        )
    };
    let bots = presets::profile("normal").map(Seat::bot).into_iter().cycle();
    let mut config = Config {
        seed,
        bombs: overlay(bombs, root.get("bombs"), notes),
        rules: overlay(rules, root.get("rules"), notes),
        seats: [Seat::human()].into_iter().chain(bots).take(seats).collect(),
        item_kinds: kinds(
            presets::items(),
            root.get("item_kinds"),
            ItemKind::id,
            &NEWER_ITEMS,
            notes,
        ),
        monster_kinds: kinds(
            presets::monsters(),
            root.get("monster_kinds"),
            MonsterKind::id,
            &[],
            notes,
        ),
        mode,
    };
    stages::read_rules(root, &mut config, notes);
    config
}

/// The mode's own fields, which sit at the top of the file beside the common ones.
pub(super) fn mode<T: Serialize + DeserializeOwned>(preset: T, root: &Node, notes: &Notes) -> T {
    let base = Node::of(&preset);
    let own = base
        .entries()
        .iter()
        .map(|entry| entry.key.as_str())
        .filter(|key| !NOT_IN_FILES.contains(key));
    let known: Vec<&str> = COMMON.into_iter().chain(own).collect();
    let (misplaced, placed): (Vec<_>, Vec<_>) = root.entries().iter().cloned().partition(|entry| {
        !known.iter().chain(&NOT_IN_FILES).any(|key| alike(key, &entry.key))
            && home_of(&entry.key).is_some()
    });
    for Entry { key, key_span, .. } in misplaced {
        notes.add(&key_span, format!("there is no field `{key}` here"), home_of(&key));
    }
    let with = |span: &Span, entries| {
        base.merged(&Node { span: span.clone(), value: Value::Fields(entries) })
    };
    let own =
        notes.sift(&placed, Some(&known)).into_iter().filter(|(key, _)| !COMMON.contains(key));
    // Each is tried alone first, so that a hopeless one hides no other's mistakes.
    let readable = own
        .map(|(_, entry)| entry.clone())
        .filter(|entry| notes.read::<T>(&with(&entry.node.span, vec![entry.clone()])).is_some());
    notes.read(&with(&root.span, readable.collect())).unwrap_or(preset)
}

fn overlay<T: Serialize + DeserializeOwned>(preset: T, changes: Option<&Node>, notes: &Notes) -> T {
    changes.and_then(|changes| notes.read(&Node::of(&preset).merged(changes))).unwrap_or(preset)
}

/// The shipped kinds and the file's own. One with a shipped id changes only the fields it gives,
/// unless that id is among the `newer`.
fn kinds<T>(
    shipped: &[T],
    list: Option<&Node>,
    id: fn(&T) -> &Id,
    newer: &[&str],
    notes: &Notes,
) -> Vec<T>
where
    T: Clone + Serialize + DeserializeOwned,
{
    let mut kinds = shipped.to_vec();
    let Some(list) = list else { return kinds };
    if !list.is_list() {
        notes.add(
            &list.span,
            "expected a list of kinds",
            Some("write [(id: \"name\", ...)]".into()),
        );
    }
    let mut changed = Vec::new();
    for node in list.elements() {
        let name = node.id().map(Id::from);
        match shipped.iter().position(|kind| Some(id(kind)) == name.as_ref()) {
            Some(index) if !changed.contains(&index) => {
                let ours = shipped[index].clone();
                kinds[index] = match newer.contains(&id(&ours).as_str()) {
                    true => notes.read(node).unwrap_or(ours),
                    false => overlay(ours, Some(node), notes),
                };
                changed.push(index);
            }
            _ => kinds.extend(notes.read(node)),
        }
    }
    kinds
}

/// A sprite's name is easily taken for a monster's.
fn explain_sprite(problem: Problem) -> Problem {
    let name =
        problem.message.strip_prefix("there is no monster `").and_then(|it| it.strip_suffix('`'));
    let Some(sprite) =
        name.filter(|name| MONSTER_SPRITES.contains(name) || BOSS_SPRITES.contains(name))
    else {
        return problem;
    };
    let help = format!(
        "`{sprite}` is only a picture: add (id: \"{sprite}\", score: 100, speed: 2) to `monster_kinds`"
    );
    Problem { help: Some(help), ..problem }
}
