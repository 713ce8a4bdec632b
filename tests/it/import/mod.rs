//! `blastgrid import`, on the samples beside this file.

mod command;
mod games;
mod mutations;
mod xblast;

use blastgrid::{
    level::Level,
    sim::config::{BattleConfig, Meaning},
};
use serde_json::Value;

use crate::cli::Home;

const LEDGE: &str = include_str!("samples/ledge.xml");
const LEDGE_ABOUT: &str = include_str!("samples/ledge.desktop");
const CANAL: &str = include_str!("samples/canal.xal");
const CELLAR: &str = include_str!("samples/cellar.map");
const MARKET: &str = include_str!("samples/market.txt");
const QUARRY: &str = include_str!("samples/quarry.sch");

const SAMPLES: [(&str, &str); 5] = [
    ("ledge.xml", LEDGE),
    ("canal.xal", CANAL),
    ("cellar.map", CELLAR),
    ("market.txt", MARKET),
    ("quarry.sch", QUARRY),
];

struct Imported {
    level: Level,
    dropped: Vec<String>,
}

impl Imported {
    fn battle(&self) -> &BattleConfig {
        self.level.config.battle().unwrap()
    }

    fn at(&self, x: usize, y: usize) -> Meaning {
        let battle = self.battle();
        battle.legend.meaning(battle.map[y].chars().nth(x).unwrap()).unwrap()
    }

    /// What is on a tile, in words.
    fn tile(&self, x: usize, y: usize) -> String {
        self.at(x, y).to_string()
    }

    /// The hidden items, such as `bomb 3, fire 1`, in the order of their names.
    fn items(&self) -> String {
        let hidden = self.battle().items.iter().filter(|&(_, count)| count > 0);
        let mut hidden: Vec<_> = hidden.map(|(kind, count)| format!("{kind} {count}")).collect();
        hidden.sort();
        hidden.join(", ")
    }
}

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Imports the first of these files.
fn import_among(files: &[(&str, &str)]) -> Result<Imported, String> {
    let home = Home::with(files);
    let line = &lines(&home.run(&format!("import {} --json", files[0].0)).out)[0];
    let arena = line["arena"].as_str().ok_or_else(|| line["error"].as_str().unwrap().to_owned())?;
    let dropped = serde_json::from_value(line["dropped"].clone()).unwrap();
    Ok(Imported { level: Level::load(arena).unwrap(), dropped })
}

fn import(name: &str, text: &str) -> Imported {
    import_among(&[(name, text)]).unwrap()
}

fn refusal(name: &str, text: &str) -> String {
    import_among(&[(name, text)]).err().expect("it is refused")
}

/// `text` with `old`, which it must have, replaced.
fn changed(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "the sample has no {old}");
    text.replace(old, new)
}
