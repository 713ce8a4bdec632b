//! The lobby's preview of an arena: its map, its items and monsters, and its special rules.

use bevy::prelude::*;

use crate::{
    app::{
        art::{item_look, monster_look},
        ui::{El, clip, clock, column, palette, picture, preview, row, small},
    },
    level::Level,
    sim::{
        FPS,
        config::{BombRules, BomberRules, Config},
    },
};

pub(super) const WIDTH: f32 = 176.0;

/// `config` is the level's under the lobby's options.
pub(super) fn card(level: &Level, config: &Config) -> El {
    let Some(battle) = config.battle() else { return row([]) };
    let map = row([preview(&battle.map, level.theme.unwrap_or_default(), vec2(80.0, 66.0))])
        .size(vec2(80.0, 66.0));
    let by = if level.author.is_empty() { String::new() } else { format!(" By {}.", level.author) };
    let about = small(clip(&format!("{}{by}", level.description), 110)).left().width(WIDTH - 84.0);
    let has_blocks = battle
        .map
        .iter()
        .any(|row| row.contains(['%', 'D', 'P']) || (row.contains('?') && battle.density > 0.0));
    let items = battle
        .items
        .iter()
        .filter(|_| has_blocks)
        .map(|(id, count)| (item_look(config, id, false), count));
    let monsters = battle.monsters.iter().map(|(id, count)| (monster_look(config, id, 0), count));
    let contents: Vec<_> = monsters.chain(items).filter(|&(_, count)| count > 0).collect();
    let (shown, more) =
        contents.split_at(contents.len().min(if contents.len() > 11 { 10 } else { 11 }));
    let counted = shown.iter().map(|&((frame, tint), count)| {
        column([picture(frame).colour(tint), small(count.min(999).to_string())])
    });
    let more = (!more.is_empty()).then(|| small(format!("+{}", more.len())).width(16.0));
    let rules = small(clip(&special_rules(config).join(", "), 125))
        .colour(palette::GOLD)
        .left()
        .width(WIDTH);
    column([row([map, about]).top().gap(4.0), row(counted.chain(more)), rules])
        .left()
        .top()
        .gap(3.0)
        .width(WIDTH)
}

/// The clock, and every way in which the rules differ from the usual battle's.
fn special_rules(config: &Config) -> Vec<String> {
    let mut rules = Vec::new();
    if let Some(battle) = config.battle() {
        rules.push(if battle.time > 0.0 {
            format!("{} a round", clock((battle.time * f64::from(FPS)) as u64))
        } else {
            "no clock".into()
        });
        rules.extend(battle.sudden_death.is_none().then(|| "no sudden death".into()));
    }
    let json = serde_json::json!([
        [config.rules, BomberRules::battle()],
        [config.bombs, BombRules::battle()]
    ]);
    for (ours, usual) in [
        (&json[0][0]["start"], &json[0][1]["start"]),
        (&json[0][0], &json[0][1]),
        (&json[1][0], &json[1][1]),
    ] {
        for (field, value) in ours
            .as_object()
            .into_iter()
            .flatten()
            .filter(|&(field, value)| !value.is_object() && usual[field] != *value)
        {
            let field = field.replace('_', " ");
            rules.push(match (value.as_bool(), value.as_f64()) {
                (Some(on), _) => {
                    if on {
                        field
                    } else {
                        format!("no {field}")
                    }
                }
                (_, Some(number)) => format!("{field} {number}"),
                _ => format!("{field}: {}", value.as_str().unwrap_or("its own")),
            });
        }
    }
    rules
}
