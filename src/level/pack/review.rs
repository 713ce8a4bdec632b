//! Checking the whole of a pack.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::Arc,
};

use super::{Entry, Pack, Section, listing, ogg, picture::Pixels, shipped};
use crate::{
    level::{Level, Report, catalog::Kind, cup::Cup, load, text::counted},
    sim::config::{Id, suggestion},
};

/// More files than this that are left out get one warning together.
const MOST_NAMED: usize = 20;

/// All that is wrong with a pack.
pub(crate) struct Review {
    pub pack: Arc<Pack>,
    pub errors: Vec<Report>,
    pub warnings: Vec<Report>,
    /// Such as `2 arenas, 1 cup, 5 pictures`.
    pub contents: String,
    /// What its levels name, or would show if the pack had it.
    used: HashSet<(Section, Id)>,
}

impl Review {
    /// The error is for a pack that cannot even be listed. `progress` is told how many of how
    /// many files are done.
    pub fn of(path: &Path, progress: impl Fn(usize, usize)) -> Result<Self, Report> {
        let pack = Pack::open(path)?;
        let files = pack.files()?;
        let (errors, warnings, used) = Default::default();
        let contents = contents(files);
        let mut review = Self { pack: pack.clone(), errors, warnings, contents, used };
        let count = files.iter().count();
        for (done, entry) in files.iter().enumerate() {
            progress(done, count);
            let checked = review.check(entry);
            review.errors.extend(checked.err());
        }
        if !files.iter().any(|entry| entry.section.is_some_and(Section::holds_levels)) {
            let cause =
                "the pack has no levels: put them in its folders arenas, campaigns and cups";
            review.errors.push(pack.error("", cause));
        }
        review.check_names(files);
        review.tell_of_left_out(&files.left_out);
        Ok(review)
    }

    fn check(&mut self, entry: &Entry) -> Result<(), Report> {
        let (pack, name) = (self.pack.clone(), &entry.name);
        listing::check_portable(name).map_err(|cause| pack.error(name, cause))?;
        let checked = match entry.section {
            None => pack.read(name).map(|_| Ok(()))?,
            Some(Section::Arenas) => return self.check_level(Kind::Arena, name),
            Some(Section::Campaigns) => return self.check_level(Kind::Campaign, name),
            Some(Section::Cups) => {
                return Cup::decode(&pack.document(name, &pack.path(name))?, None).map(drop);
            }
            Some(Section::Music | Section::Sounds) => ogg::check_whole(&pack.read(name)?),
            Some(section) => Pixels::of_pack(section, &entry.id(), &pack.read(name)?).map(drop),
        };
        checked.map_err(|cause| pack.error(name, cause))
    }

    fn check_level(&mut self, kind: Kind, name: &str) -> Result<(), Report> {
        let level = load::level(self.pack.document(name, &self.pack.path(name))?)?;
        if Kind::of(&level) != kind {
            let cause = format!("this belongs in the folder {}", Kind::of(&level).folder());
            return Err(self.pack.error(name, cause));
        }
        self.used.extend(art_of(&level));
        for kind in level.config.monster_kinds.iter().filter(|kind| kind.sprite.is_none()) {
            let is_shipped = shipped::names(Section::Monsters).contains(&kind.id.as_str());
            if !is_shipped && self.pack.art(Section::Monsters)?.all(|it| it.id() != kind.id) {
                let id = &kind.id;
                let help = format!("add monsters/{id}.png, or give it a `sprite`");
                self.warn(name, format!("`{id}` has no picture, and looks like a ballom: {help}"));
            }
        }
        self.warnings.extend(Some(level.warnings).filter(|it| !it.diagnostics().is_empty()));
        Ok(())
    }

    /// Finds art that shares a name, and art that would never be seen or heard.
    fn check_names(&mut self, files: &listing::Listing) {
        // A level with mistakes names nothing.
        let knows_all_uses = self.errors.is_empty();
        for section in Section::ALL.into_iter().filter(|section| !section.holds_levels()) {
            let (ours, mut taken) = (shipped::names(section), HashMap::new());
            for entry in files.of(section) {
                let (id, name) = (entry.id(), &entry.name);
                let is_used =
                    ours.contains(&id.as_str()) || self.used.contains(&(section, id.clone()));
                if let Some(other) = taken.insert(id.clone(), name) {
                    let cause = format!("{other} is called `{id}` too: rename one of them");
                    self.errors.push(self.pack.error(name, cause));
                } else if !is_used && section == Section::Sounds {
                    let help = suggestion(id.as_str(), &ours);
                    self.warn(name, format!("the game has no sound `{id}` to replace; {help}"));
                } else if !is_used && knows_all_uses {
                    self.warn(name, format!("no level of the pack uses `{id}`"));
                }
            }
        }
    }

    fn tell_of_left_out(&mut self, names: &[String]) {
        let folders = Section::ALL.map(Section::folder).join(", ");
        for name in names.iter().take(MOST_NAMED) {
            let reason = match listing::section_of(name) {
                Some(section) => format!("its folder takes only .{} files", section.ending()),
                None if name.starts_with("../") => "it is not in the folder of pack.ron".into(),
                None => format!("a pack has only text files and these folders: {folders}"),
            };
            self.warn(name, format!("this is left out, as {reason}"));
        }
        if names.len() > MOST_NAMED {
            self.warn("", format!("{} more files are left out", names.len() - MOST_NAMED));
        }
    }

    fn warn(&mut self, name: &str, message: String) {
        self.warnings.push(self.pack.error(name, message).into_warnings());
    }
}

fn art_of(level: &Level) -> impl Iterator<Item = (Section, Id)> {
    let config = &level.config;
    let stages = || config.campaign().into_iter().flat_map(|campaign| &campaign.stages);
    let tiles = stages().flat_map(|stage| &stage.tiles).chain(&level.styling.tiles);
    let music = stages().flat_map(|stage| &stage.music).chain(&level.styling.music);
    let monsters = config.monster_kinds.iter().map(|kind| kind.sprite.as_ref().unwrap_or(&kind.id));
    let items = config.item_kinds.iter().map(|kind| kind.sprite.as_ref().unwrap_or(&kind.id));
    (tiles.flat_map(|id| [(Section::Tiles, id), (Section::Floors, id)]))
        .chain(music.map(|id| (Section::Music, id)))
        .chain(monsters.map(|id| (Section::Monsters, id)))
        .chain(items.map(|id| (Section::Items, id)))
        .map(|(section, id)| (section, id.clone()))
}

fn contents(files: &listing::Listing) -> String {
    let count = |section| files.of(section).count();
    let pictures = Section::ALL.into_iter().filter(|it| it.holds_pictures()).map(count).sum();
    let counts = [
        (count(Section::Arenas), "arena"),
        (count(Section::Campaigns), "campaign"),
        (count(Section::Cups), "cup"),
        (pictures, "picture"),
        (count(Section::Music), "track"),
        (count(Section::Sounds), "sound"),
    ];
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    present.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}
