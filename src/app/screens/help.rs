//! How to play: the controls, and every item, disease and monster.

use bevy::prelude::*;

use super::Screen;
use crate::{
    app::{
        art::{Frame, item_look, monster_look},
        input::{KeyNames, button_name},
        saved::Settings,
        ui::{El, Ui, clip, column, palette, picture, row, small},
    },
    level,
    sim::config::{Config, MonsterKind},
};

const PAGES: [&str; 4] = ["Basics", "Items", "Monsters", "Secrets"];
const BODY: Vec2 = vec2(364.0, 164.0);

const ITEMS: [(&str, &str); 14] = [
    ("bomb", "One more bomb at a time"),
    ("fire", "Longer flames"),
    ("full-fire", "The longest flames"),
    ("speed", "Walk faster"),
    ("kick", "Walk into a bomb. Action stops it"),
    ("punch", "Action throws the bomb in front"),
    ("remote", "Bombs wait for your action button"),
    ("pierce", "Flames go through soft blocks"),
    ("wallpass", "Walk through soft blocks"),
    ("bombpass", "Walk through bombs"),
    ("flamepass", "Flames cannot hurt you"),
    ("invincible", "No flame or monster can, for 30 s"),
    ("life", "A life; in battle, survive one hit"),
    ("skull", "A disease, which spreads by touch"),
];

const SECRETS: [(&str, &str); 6] = [
    ("badge", "Stand on the exit before you kill anything"),
    ("goddess", "Once all is quiet, tour the four corners by the outer lane"),
    ("cola", "Leave the exit while monsters live, and do not stop walking"),
    ("console", "Let 248 bombs go off by themselves"),
    ("portrait", "Kill every monster, and break no block"),
    ("mascot", "Break every block and bomb the exit thrice, killing nothing"),
];

pub(super) fn plugin(app: &mut App) {
    Screen::Help.runs(app, help);
}

fn help(
    mut ui: Ui,
    (settings, names): (Res<Settings>, Res<KeyNames>),
    mut page: Local<usize>,
    mut config: Local<Option<Config>>,
) {
    let config = config.get_or_insert_with(level::campaign);
    let mut menu = ui.menu(168.0);
    menu.pick("Page", &mut *page, &[0, 1, 2, 3], |&page| PAGES[page].into());
    ui.back_row(&mut menu);
    let item = |&(id, about): &(&str, &str)| entry(item_look(config, &id.into(), false), id, about);
    let body = match *page {
        0 => basics(&settings, &names),
        1 => grid(ITEMS.iter().map(item), 3.0),
        2 => grid(config.monster_kinds.iter().map(|kind| monster(config, kind)), 10.0),
        _ => column([
            small("Each stage of the campaign keeps one of these prizes for whoever earns it."),
            grid(SECRETS.iter().map(item), 10.0),
        ])
        .gap(12.0),
    };
    ui.menu_page("How to play", [column([body]).size(BODY)], menu, 2);
}

fn entry((frame, tint): (Frame, Color), name: &str, about: &str) -> El {
    let words = column([
        small(super::lobby::capital(name)).colour(palette::GOLD),
        small(about).left().width(156.0),
    ])
    .left();
    row([picture(frame).colour(tint), words]).gap(4.0).width(180.0).left()
}

fn grid(entries: impl Iterator<Item = El>, gap: f32) -> El {
    row(entries).wrap().top().width(BODY.x).with(|node| node.row_gap = px(gap))
}

fn monster(config: &Config, kind: &MonsterKind) -> El {
    let brain = &kind.brain;
    let pace = match kind.speed {
        ..1.5 => "Crawls",
        ..2.5 => "Slow",
        ..3.5 => "Brisk",
        _ => "Fast",
    };
    let temper = match brain.chase {
        _ if brain.path => "hunts you down",
        ..0.25 => "wanders",
        _ => "chases if you are near",
    };
    let knacks = [(kind.wallpass, ", passes soft blocks"), (brain.evade, ", dodges flames")]
        .into_iter()
        .filter(|knack| knack.0);
    let about = format!("{pace}, {temper}{}", knacks.map(|knack| knack.1).collect::<String>());
    entry(monster_look(config, &kind.id, 0), &format!("{}, {} points", kind.id, kind.score), &about)
}

fn basics(settings: &Settings, names: &KeyNames) -> El {
    let line = |cells: [String; 4], colour| {
        row(cells.map(|cell| small(clip(&cell, 18)).colour(colour).width(78.0)))
    };
    let bindings = &settings.bindings;
    let keys = bindings.keys.iter().zip(1..).map(|(keys, number)| {
        [format!("Keys {number}"), names.steering(keys), names.name(keys[4]), names.name(keys[5])]
    });
    let pad = [
        "Pads".into(),
        "Stick or d-pad".into(),
        button_name(bindings.pad[4]),
        button_name(bindings.pad[5]),
    ];
    let heading = line(["", "Move", "Bomb", "Action"].map(String::from), palette::GOLD);
    let table = column(
        [heading].into_iter().chain(keys.chain([pad]).map(|cells| line(cells, palette::TEXT))),
    )
    .fill(palette::INK)
    .pad(4.0, 4.0);
    let words = [
        "Lay a bomb and get round a corner. Its flames break soft blocks, set off other bombs, and kill whoever they touch, you included.",
        "In battle, be the last one standing. When time runs short, blocks fall from the edge inwards.",
        "In the campaign, kill every monster, then find the exit under a block. Never bomb the exit or the power-up: monsters pour out.",
    ];
    let keys = small(
        "Escape or Start pauses.  F11 fullscreen,  F2 frame times,  F3 what the bots are thinking.",
    )
    .colour(palette::DIM);
    column(words.into_iter().map(|words| small(words).left().width(340.0)).chain([table, keys]))
        .gap(6.0)
}
