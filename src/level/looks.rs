//! How a level looks and sounds. The simulation ignores all that, so it is checked here.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{
    BOSS_SPRITES, Document, MONSTER_SPRITES, Report, Theme,
    de::Notes,
    pack::{Entry, Pack, Section},
    presets,
};
use crate::sim::config::{Config, Id, MOST_STAGES, Problem, suggestion};

/// The tracks that are no theme's.
pub(super) const OTHER_TRACKS: [&str; 5] = ["boss", "bonus", "hurry", "title", "podium"];

/// What a level looks and sounds like, beyond its theme. A replay keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Styling {
    /// The pack that the level is in.
    pub pack: Option<Id>,
    /// Where that is. A replay goes to other machines, so it does not say.
    #[serde(skip)]
    pub root: Option<PathBuf>,
    /// The pack's tiles, in place of the theme's.
    pub tiles: Option<Id>,
    /// A track, in place of the theme's.
    pub music: Option<Id>,
}

impl Styling {
    pub(super) fn read(document: &Document, notes: &Notes) -> Self {
        let id = |key| document.root.get(key).and_then(|node| notes.read(node)).flatten();
        Self { tiles: id("tiles"), music: id("music"), ..Self::in_pack(document.pack.as_deref()) }
    }

    /// That of a level in `pack` which names no tiles or music.
    pub fn in_pack(pack: Option<&Pack>) -> Self {
        let root = pack.and_then(|pack| std::path::absolute(&pack.root).ok());
        Self { pack: pack.map(Pack::id), root, ..Self::default() }
    }

    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// The level's `theme`, which is easily taken for the place to name a pack's tiles.
pub(super) fn read_theme(document: &Document, notes: &Notes) -> Option<Theme> {
    let node = document.root.get("theme")?;
    let id = Id::from(node.name().unwrap_or_default());
    if let Some(help) = tiles_hint(document.pack.as_deref(), &id) {
        notes.add(&node.span, format!("there is no theme `{id}`"), Some(help));
        return None;
    }
    notes.read(node).flatten()
}

fn tiles_hint(pack: Option<&Pack>, theme: &Id) -> Option<String> {
    let is_tiles = !themes().contains(&theme.as_str())
        && pack?.art(Section::Tiles).ok()?.any(|entry| entry.id() == *theme);
    is_tiles.then(|| format!("the pack's own tiles have another field: tiles: \"{theme}\""))
}

fn themes() -> Vec<&'static str> {
    Theme::CHOICES.iter().map(|theme| theme.name()).collect()
}

/// The names that lead nowhere, and the tints that are no colours. The error is for a pack whose
/// files cannot be listed.
pub(super) fn check(
    config: &Config,
    styling: &Styling,
    pack: Option<&Pack>,
) -> Result<Vec<Problem>, Report> {
    let mut names = Names { pack, problems: Vec::new() };
    let tracks = [&themes()[..], &OTHER_TRACKS].concat();
    names.check("tiles".into(), &styling.tiles, Section::Tiles, &[])?;
    names.check("music".into(), &styling.music, Section::Music, &tracks)?;
    let stages = config.campaign().into_iter().flat_map(|campaign| &campaign.stages);
    for (index, stage) in stages.enumerate().take(MOST_STAGES) {
        let field = |name| format!("stages[{index}].{name}");
        names.check_theme(field("theme"), &stage.theme);
        names.check(field("tiles"), &stage.tiles, Section::Tiles, &[])?;
        names.check(field("music"), &stage.music, Section::Music, &tracks)?;
    }
    let items: Vec<&str> = presets::items().iter().map(|kind| kind.id.as_str()).collect();
    for kind in &config.item_kinds {
        let field = |name| format!("item_kinds.{}.{name}", kind.id);
        names.check(field("sprite"), &kind.sprite, Section::Items, &items)?;
        names.check_tint(field("tint"), kind.tint.as_deref());
    }
    let monsters = [&MONSTER_SPRITES[..], &BOSS_SPRITES].concat();
    for kind in &config.monster_kinds {
        let field = |name| format!("monster_kinds.{}.{name}", kind.id);
        names.check(field("sprite"), &kind.sprite, Section::Monsters, &monsters)?;
        names.check_tint(field("tint"), kind.tint.as_deref());
    }
    Ok(names.problems)
}

struct Names<'a> {
    pack: Option<&'a Pack>,
    problems: Vec<Problem>,
}

impl Names<'_> {
    /// `id` must be among `ours`, or name a file of the pack.
    fn check(
        &mut self,
        field: String,
        id: &Option<Id>,
        section: Section,
        ours: &[&str],
    ) -> Result<(), Report> {
        let Some(id) = id.as_ref().filter(|id| !ours.contains(&id.as_str())) else { return Ok(()) };
        let own: Vec<Id> = match self.pack {
            Some(pack) => pack.art(section)?.map(Entry::id).collect(),
            None => Vec::new(),
        };
        if own.contains(id) {
            return Ok(());
        }
        let known: Vec<&str> = own.iter().map(Id::as_str).chain(ours.iter().copied()).collect();
        let file = format!("{}/{id}.{}", section.folder(), section.ending());
        let help = match self.pack {
            _ if let Some(stem) = id.as_str().strip_suffix(&format!(".{}", section.ending())) => {
                format!("leave the ending out: \"{stem}\"")
            }
            _ if section == Section::Tiles && themes().contains(&id.as_str()) => {
                format!("the shipped tiles have another field: theme: {id}")
            }
            None if known.is_empty() => format!("it would be {file}, if this level were in a pack"),
            None => suggestion(id.as_str(), &known),
            Some(_) if known.is_empty() => format!("add {file} to the pack"),
            Some(_) => format!("add {file} to the pack; or {}", suggestion(id.as_str(), &known)),
        };
        let noun = match section {
            Section::Tiles => "set of tiles",
            Section::Music => "track",
            _ => "sprite",
        };
        self.fail(field, format!("there is no {noun} `{id}`"), Some(help));
        Ok(())
    }

    fn check_theme(&mut self, field: String, id: &Option<Id>) {
        if let Some(id) = id.as_ref().filter(|id| !themes().contains(&id.as_str())) {
            let help =
                tiles_hint(self.pack, id).unwrap_or_else(|| suggestion(id.as_str(), &themes()));
            self.fail(field, format!("there is no theme `{id}`"), Some(help));
        }
    }

    fn check_tint(&mut self, field: String, tint: Option<&str>) {
        let is_colour = |tint: &str| {
            tint.len() == 7
                && tint.starts_with('#')
                && tint[1..].bytes().all(|b| b.is_ascii_hexdigit())
        };
        if tint.is_some_and(|tint| !is_colour(tint)) {
            self.fail(field, "expected a colour like \"#ff8800\"".into(), None);
        }
    }

    fn fail(&mut self, field: String, message: String, help: Option<String>) {
        self.problems.push(Problem { help, ..Problem::new(field, message) });
    }
}
