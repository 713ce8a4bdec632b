//! The README of a profile's floor.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    cli::{Failure, tell},
    level::text::{self, printable_lines, shown},
    store,
    tower::{Profile, Room, Tower},
};

const WIDTH: usize = 78;
/// It also tells our README from one of the user's own.
const FOOTER: &str = "Blastgrid rewrites this file for each floor.\n";

const SPACES: &str = "A space answers empty?, stairs?, wall?, enemy?, captive? and ticking?. Its unit \
    is nil, or has a name and a health. Directions are :forward, :right, :backward and :left, from \
    the way that you face.";
const EPIC: &str = "Every floor is behind you. Now one program must climb them all in one go, with \
    every ability from the start. Your script is loaded again for each floor, and gets a new Player.\n\n\
    Each floor's score is graded against an ace's: S for matching it, then A, B, C and D for each tenth \
    less, and F below that. Add --level N to practise one floor.";

pub(super) fn path(dir: &Path) -> PathBuf {
    dir.join("README")
}

/// A README that is not ours is set aside, and the result says where.
pub(super) fn write(
    dir: &Path,
    profile: &Profile,
    tower: &Tower,
) -> Result<Option<PathBuf>, Failure> {
    let path = path(dir);
    let unsaved = |error| Failure::unsaved(&path, error);
    let is_ours = text::read(&path, text::MAX_BYTES).is_ok_and(|old| old.contains(FOOTER));
    let aside = (!is_ours && path.exists()).then(|| store::unused_name(&path, "old"));
    aside.iter().try_for_each(|aside| fs::rename(&path, aside)).map_err(unsaved)?;
    if let Err(error) = store::write_atomically(&path, compose(profile, tower).as_bytes()) {
        aside.iter().for_each(|aside| _ = fs::rename(aside, &path));
        return Err(unsaved(error));
    }
    Ok(aside)
}

pub(super) fn tell_of(aside: &Path) {
    tell(format_args!("the README that was there is kept as {}", shown(aside)));
}

fn compose(profile: &Profile, tower: &Tower) -> String {
    let (floors, next) = (tower.floors.len(), profile.floor(tower));
    let room = Room::new(tower, next.unwrap_or(floors), false, &profile.name);
    let mut parts = match next {
        Some(number) => {
            let floor = tower.floor(number);
            let tip =
                if floor.tip.is_empty() { String::new() } else { format!("Tip: {}", floor.tip) };
            let title = format!("{} tower, floor {number} of {floors}", tower.name);
            vec![title, paragraph(&floor.story), paragraph(&tip), room.map(), legend(&room)]
        }
        None => vec![format!("{} tower, epic mode", tower.name), paragraph(EPIC)],
    };
    let earlier = tower.abilities(profile.cleared.min(floors));
    for (heading, actions) in
        [("Actions, one a turn:", true), ("Senses, as many as you like:", false)]
    {
        let abilities = room.abilities.iter().filter(|ability| ability.is_action() == actions);
        let entries = abilities.map(|ability| {
            let (call, effect) = ability.manual();
            format!(
                "\n  {call}{}\n      {effect}",
                if earlier.contains(ability) { "" } else { "    NEW" }
            )
        });
        parts.extend(
            Some(entries.collect::<String>())
                .filter(|list| !list.is_empty())
                .map(|list| heading.to_owned() + &list),
        );
    }
    parts.extend(
        room.abilities.iter().any(|ability| !ability.is_action()).then(|| paragraph(SPACES)),
    );
    parts.push(
        "Edit player.rb, then run `blastgrid tower play` in this folder.\n".to_owned() + FOOTER,
    );
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn legend(room: &Room) -> String {
    let mut lines = vec!["  >  Stairs".to_owned()];
    for (index, unit) in room.units.iter().enumerate() {
        let facing = unit.is_warrior().then(|| format!(", facing {}", unit.facing));
        let (character, name) = (&unit.traits.character, room.name(index));
        let line =
            format!("  {character}  {name} ({} health{})", unit.health, facing.unwrap_or_default());
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    lines.join("\n")
}

/// `text`, made printable and broken into lines.
pub(super) fn paragraph(text: &str) -> String {
    let mut lines = Vec::new();
    for given in printable_lines(text) {
        let mut line = String::new();
        for word in given.split_whitespace() {
            if line.chars().count() + word.chars().count() >= WIDTH && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
            }
            line += if line.is_empty() { "" } else { " " };
            line += word;
        }
        lines.push(line);
    }
    lines.join("\n")
}
