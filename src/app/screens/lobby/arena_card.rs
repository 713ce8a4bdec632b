//! The lobby's preview of an arena: its map, its items and monsters, and its special rules.

use bevy::prelude::*;

use super::lineup::{Arena, Lineup};
use crate::{
    app::{
        assets::{MonsterPose, item_look, monster_look, palette},
        widgets::{
            big, cell, clip, clock, column, fitted, goal_in_brief, map_preview, paragraph, row,
            sized, small,
        },
    },
    sim::{
        FPS,
        config::{BattleConfig, BlockKind, BombRules, BomberRules, Config, Goal, Revenge},
    },
};

const WIDTH: f32 = 176.0;
const MAP: Vec2 = vec2(80.0, 66.0);
/// Of a cup's matches.
const MOST_LINES: usize = 12;

#[derive(Component)]
#[require(Node { row_gap: px(3), ..sized(WIDTH, 144.0) })]
pub(super) struct ArenaCard;

/// Fills the card with the arena that is chosen.
pub(super) fn fill_card(
    card: Single<Entity, With<ArenaCard>>,
    lineup: Res<Lineup>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    commands.entity(*card).despawn_children().with_children(|card| {
        match (&lineup.arena, &lineup.config) {
            (Arena::Random { names }, _) => {
                card.spawn(big("?"));
                card.spawn(small("A different arena each round:"));
                card.spawn((
                    small(clip(names, 240)),
                    TextColor(palette::GOLD),
                    paragraph(WIDTH, Justify::Center),
                ));
            }
            (Arena::None { about }, _) => {
                card.spawn((small(clip(about, 380)), paragraph(WIDTH, Justify::Center)));
            }
            (Arena::Cup { about, matches }, _) => {
                card.spawn((small(about.trim()), paragraph(WIDTH, Justify::Left)));
                let shown = if matches.len() > MOST_LINES { MOST_LINES - 1 } else { MOST_LINES };
                let more =
                    (shown < matches.len()).then(|| format!("and {} more", matches.len() - shown));
                let lines =
                    Vec::from_iter(matches.iter().take(shown).cloned().chain(more)).join("\n");
                card.spawn((
                    small(lines),
                    TextColor(palette::GOLD),
                    paragraph(WIDTH, Justify::Left),
                ));
                card.spawn(Node { flex_grow: 1.0, ..default() });
            }
            (Arena::One { about, theme }, Ok(config)) => {
                let Some(battle) = config.battle() else { return };
                let characters = Vec::from_iter(lineup.members.iter().map(|it| it.character));
                let map =
                    map_preview(&battle.map, &battle.legend, *theme, &characters, MAP, &mut images);
                card.spawn((
                    Node { align_items: AlignItems::Start, ..row(4.0) },
                    children![
                        (sized(MAP.x, MAP.y), children![map]),
                        cell(WIDTH - MAP.x - 4.0, Justify::Left, small(clip(about, 110))),
                    ],
                ));
                let node =
                    Node { width: px(WIDTH), justify_content: JustifyContent::Start, ..row(0.0) };
                card.spawn(node).with_children(|row| spawn_contents(row, config, battle));
                card.spawn((
                    small(goal_in_brief(battle)),
                    TextColor(palette::TEXT),
                    paragraph(WIDTH, Justify::Left),
                ));
                let rules = small(clip(&special_rules(config).join(", "), 125));
                card.spawn((rules, TextColor(palette::GOLD), paragraph(WIDTH, Justify::Left)));
                // Keeps all that at the card's top.
                card.spawn(Node { flex_grow: 1.0, ..default() });
            }
            (_, Err(cause)) => {
                let cause = small(clip(cause, 300));
                card.spawn((cause, TextColor(palette::BAD), paragraph(WIDTH, Justify::Center)));
            }
        }
    });
}

/// Each monster and item with its count, as far as there is room.
fn spawn_contents(row: &mut ChildSpawnerCommands, config: &Config, battle: &BattleConfig) {
    let is_soft = |mark| match battle.legend.meaning(mark).and_then(|meaning| meaning.block) {
        Some(BlockKind::Maybe) => battle.density > 0.0,
        block => block == Some(BlockKind::Soft),
    };
    let has_blocks = battle.map.iter().any(|row| row.contains(is_soft));
    let mut items = if has_blocks { battle.items.clone() } else { default() };
    let mut monsters = battle.monsters.clone();
    // What the legend places comes on top.
    for (character, meaning) in battle.legend.iter() {
        let tiles = battle.map.iter().flat_map(|row| row.matches(character)).count() as u32;
        for (counts, id) in [(&mut items, &meaning.item), (&mut monsters, &meaning.monster)] {
            id.iter().for_each(|id| counts.set(id.clone(), counts.get(id.clone()) + tiles));
        }
    }
    let items = items.iter().map(|(id, count)| (item_look(config, id, false), count));
    let monsters =
        monsters.iter().map(|(id, count)| (monster_look(config, id, MonsterPose::Standing), count));
    let contents: Vec<_> = monsters.chain(items).filter(|&(_, count)| count > 0).collect();
    let shown = if contents.len() > 11 { 10 } else { contents.len() };
    for &(look, count) in &contents[..shown] {
        row.spawn((column(0.0), children![fitted(look, 16.0), small(count.min(999).to_string())]));
    }
    if shown < contents.len() {
        row.spawn(small(format!("+{}", contents.len() - shown)));
    }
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
        let is_survival = battle.goal == Goal::Survival;
        rules.extend(match battle.sudden_death {
            None if is_survival => Some("no sudden death".into()),
            Some(_) if !is_survival => Some("sudden death".into()),
            _ => None,
        });
        rules.extend(match battle.revenge {
            Revenge::On if is_survival => Some("revenge carts".into()),
            Revenge::Super if is_survival => Some("super revenge carts".into()),
            _ => None,
        });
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
                (_, Some(seconds)) if field == "stun" => {
                    format!("flying bombs stun for {seconds} s")
                }
                (_, Some(seconds)) if field == "remote arming" => {
                    format!("remotes arm in {seconds} s")
                }
                (_, Some(number)) => format!("{field} {number}"),
                _ => format!("{field}: {}", value.as_str().unwrap_or("its own")),
            });
        }
    }
    rules
}
