//! Which picture and tint a floor has, and a config's kinds of item and monster; and who is who.

use bevy::prelude::*;

use super::{Decal, FloorArt, MonsterPose, OwnName, Picture};
use crate::{
    grid::Dir,
    level::{BOSS_SPRITES, MONSTER_SPRITES},
    sim::{
        Floor,
        config::{Config, Id},
    },
};

/// The rows of the bombers' sheet.
const CHARACTERS: [&str; 16] = [
    "Bamboo", "Imp", "Chomp", "Puddle", "Prickle", "Hex", "Turnip", "Gourd", "Widget", "Hoot",
    "Zorp", "Clank", "Biscuit", "Tusker", "Bandit", "Specs",
];

/// Ids that a user's kind may have had before ours did. Such a kind keeps the look of its effect.
const LATER_ITEMS: [&str; 6] = ["throw", "line", "rubber", "power", "mine", "mount"];

/// The name of a character, counted from 1.
pub(in crate::app) fn character_name(character: u8) -> &'static str {
    CHARACTERS[usize::from(character - 1) % CHARACTERS.len()]
}

/// An item's picture and tint: the sprite it borrows, else that of its id, else of its effect.
pub(in crate::app) fn item_look(config: &Config, id: &Id, glint: bool) -> (Picture, Color) {
    let kind = config.item_kinds.iter().find(|kind| kind.id == *id);
    let own = Some(id).filter(|id| !LATER_ITEMS.contains(&id.as_str()));
    let name = kind.and_then(|kind| kind.sprite.as_ref()).or(own);
    let by_name = name.and_then(|name| Picture::item(name.as_str(), glint));
    let by_effect = || Picture::item(serde_json::to_value(kind?.effect).ok()?.as_str()?, glint);
    let picture =
        by_name.or_else(|| match (name, by_effect().or(Picture::item("badge", glint))?) {
            (Some(name), Picture::Item { column, glint }) => {
                Some(Picture::OwnItem { name: OwnName::of(name.as_str()), column, glint })
            }
            (_, picture) => Some(picture),
        });
    (
        picture.unwrap_or(Picture::Decal(Decal::Spark)),
        tint(kind.and_then(|kind| kind.tint.as_deref())),
    )
}

/// A monster's picture and tint: the sprite it borrows, else that of its id.
pub(in crate::app) fn monster_look(
    config: &Config,
    id: &Id,
    pose: MonsterPose,
) -> (Picture, Color) {
    let kind = config.monster_kinds.iter().find(|kind| kind.id == *id);
    let name = kind.and_then(|kind| kind.sprite.as_ref()).unwrap_or(id);
    let row_in = |rows: &[&str]| Some(rows.iter().position(|&row| row == name.as_str())? as u32);
    let picture = match (row_in(&BOSS_SPRITES), row_in(&MONSTER_SPRITES)) {
        (Some(row), _) => Picture::Boss { row, pose },
        (_, Some(row)) => Picture::Monster { row, frame: pose.frame() },
        _ => Picture::OwnMonster(OwnName::of(name.as_str()), pose),
    };
    (picture, tint(kind.and_then(|kind| kind.tint.as_deref())))
}

/// A floor's picture at rest, and the way to turn it.
pub(in crate::app) fn floor_look(floor: Floor) -> Option<(FloorArt, Option<Dir>)> {
    Some(match floor {
        Floor::Plain => return None,
        Floor::Belt { dir, .. } => (FloorArt::Belt(0), Some(dir)),
        Floor::Arrow { dir, .. } => (FloorArt::Arrow(0), Some(dir)),
        Floor::Ice => (FloorArt::Ice(0), None),
        Floor::Warp { .. } => (FloorArt::Warp(0), None),
        Floor::Trampoline { .. } => (FloorArt::Trampoline(0), None),
        Floor::Hole => (FloorArt::Hole, None),
        Floor::Void => (FloorArt::Bank(0), None),
        Floor::Mortar { .. } => (FloorArt::Mortar(0), None),
    })
}

fn tint(code: Option<&str>) -> Color {
    code.and_then(|code| Srgba::hex(code).ok()).map_or(Color::WHITE, Color::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{level, sim::config::Effect};

    #[test]
    fn a_users_kind_with_the_id_of_a_later_item_looks_like_its_effect() {
        let mut config = level::battle();
        let picture = |config: &Config| Some(item_look(config, &"power".into(), false).0);
        assert!(picture(&config) == Picture::item("power", false));
        let kind = config.item_kinds.iter_mut().find(|kind| kind.id == "power".into()).unwrap();
        kind.effect = Effect::Fire;
        assert!(picture(&config) == Picture::item("fire", false));
    }
}
