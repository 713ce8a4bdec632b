//! The lines that pass between the engine and a warrior's program. `docs/tower-protocol.md` has them.

use serde_json::{Value, json};

use super::{
    ability::{Ability, Action},
    direction::{Compass, Side},
    room::{RANGE, Room},
    unit::{Traits, Unit},
};
use crate::grid::Cell;

/// What a line from the program comes to.
pub(super) enum Request {
    /// A question, and here is its answer.
    Answer(Value),
    /// The end of its turn.
    Act(Option<Action>),
    /// A person has opened its debugger, or closed it.
    Debugger(bool),
}

/// The line that opens a turn.
pub(super) fn prompt(room: &Room) -> String {
    let locked: Vec<_> =
        Ability::all().filter(|ability| !room.abilities.contains(ability)).collect();
    json!({"floor": room.floor, "turn": room.turns + 1, "abilities": room.abilities, "locked": locked}).to_string()
}

/// The text of an `error` line.
pub(super) fn reported_error(line: &str) -> Option<String> {
    let text = line.strip_prefix("error ")?;
    Some(serde_json::from_str(text).unwrap_or_else(|_| text.into()))
}

/// The error is what the program did wrong, or says went wrong.
pub(super) fn read(room: &Room, line: &str) -> Result<Request, String> {
    if let Some(error) = reported_error(line) {
        return Err(error);
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    let ability = Ability::all().find(|ability| words.first() == Some(&ability.name()));
    let request = match (ability, &words[..]) {
        (Some(ability), _) if !room.abilities.contains(&ability) => {
            return Err(format!("the warrior has not earned `{}` yet", ability.name()));
        }
        (Some(ability), [_, arguments @ ..]) => use_ability(room, ability, arguments),
        (_, ["pass"]) => Some(Request::Act(None)),
        (_, ["debugger", state @ ("on" | "off")]) => Some(Request::Debugger(*state == "on")),
        (_, ["space", place @ ..]) => cell(place).map(|cell| Request::Answer(space(room, cell))),
        (_, ["unit", which]) => any_unit(room, which).map(Request::Answer),
        _ => None,
    };
    request.ok_or_else(|| {
        let start: String = line.chars().take(60).collect();
        format!("the program sent {start:?}, which is no sense or action; write logs to stderr")
    })
}

fn use_ability(room: &Room, ability: Ability, arguments: &[&str]) -> Option<Request> {
    let me = room.warrior();
    let side = match arguments {
        [] => Some(ability.usual_side()),
        [word] => Side::ALL.into_iter().find(|side| side.to_string() == *word),
        _ => None,
    };
    Some(Request::Answer(match (ability, arguments) {
        (Ability::Feel, _) => space(room, me.reach(side?, 1)),
        (Ability::Look, _) => (1..=RANGE)
            .map(|count| Some(space(room, me.reach(side?, count))))
            .collect::<Option<_>>()?,
        (Ability::Health, []) => json!(me.health),
        (Ability::Listen, []) => room.others().map(|unit| space(room, unit.cell)).collect(),
        (Ability::DirectionOf, _) => json!(me.facing.side_of(me.cell, cell(arguments)?)),
        (Ability::DirectionOfStairs, []) => json!(me.facing.side_of(me.cell, room.stairs)),
        (Ability::DistanceOf, _) => json!(me.cell.distance(cell(arguments)?)),
        _ if ability.is_action() => {
            return Some(Request::Act(Some(Action { ability, side: side? })));
        }
        _ => return None,
    }))
}

fn cell(words: &[&str]) -> Option<Cell> {
    let [x, y] = words else { return None };
    Some(Cell::new(x.parse::<i16>().ok()?.into(), y.parse::<i16>().ok()?.into()))
}

fn space(room: &Room, cell: Cell) -> Value {
    json!({
        "x": cell.x,
        "y": cell.y,
        "wall": room.is_wall(cell),
        "stairs": cell == room.stairs,
        "empty": room.is_empty(cell),
        "character": room.character(cell),
        "unit": room.unit_at(cell).map(|id| unit(room, Some(id), &room.units[id])),
    })
}

/// A unit of this floor by its id, or a new one of a kind.
fn any_unit(room: &Room, which: &str) -> Option<Value> {
    if let Ok(id) = which.parse::<usize>() {
        return Some(unit(room, Some(id), room.units.get(id)?));
    }
    let kind = Traits::all().iter().find(|traits| traits.id() == which)?.kind;
    let specimen = Unit::new(kind, Cell::default(), Compass::default(), None);
    Some(unit(room, None, &Unit { on_floor: false, ..specimen }))
}

fn unit(room: &Room, id: Option<usize>, unit: &Unit) -> Value {
    let traits = unit.traits;
    let abilities = match traits.shoot {
        _ if unit.is_warrior() => &room.abilities[..],
        _ if traits.watches.is_empty() => &[],
        Some(_) => &[Ability::Shoot, Ability::Look],
        None => &[Ability::Attack, Ability::Feel],
    };
    json!({
        "id": id,
        "kind": traits.id(),
        "name": id.map_or(traits.name.as_str(), |id| room.name(id)),
        "character": traits.character,
        "x": unit.cell.x,
        "y": unit.cell.y,
        "facing": unit.facing,
        "alive": unit.on_floor,
        "health": unit.health,
        "max_health": traits.health,
        "attack_power": traits.attack,
        "shoot_power": traits.shoot,
        "bound": unit.bound,
        "enemy": !unit.bound && !unit.is_warrior(),
        "explodes_in": unit.fuse,
        "abilities": abilities,
    })
}
