//! A small map to play a rule on.
//!
//! Unless a test says otherwise, bombers walk 3.75 tiles a second, which is 16 frames a tile: on
//! the 9th frame of a walk right or down the next tile becomes the nearest, and on the 8th going
//! left or up. Other figures are the spec's: in battle, a fuse of 150 frames and flames of 30.

use std::ops::{Deref, DerefMut};

use blastgrid::{
    game::Game,
    grid::{Cell, Dir, Tile},
    level::{self, Level},
    sim::{
        BomberView, Intent,
        config::{Config, ItemTraits, Seat},
        field::NewBomb,
    },
};
use serde_json::Value;

pub struct Scene {
    game: Game,
    pub events: Vec<Value>,
}

pub fn cell(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

fn load(text: &str, rows: &[&str]) -> Config {
    let mut config = Level::parse("scene", text).unwrap_or_else(|report| panic!("{report}")).config;
    let starts = rows.concat().chars().filter(char::is_ascii_digit).count();
    config.seats = vec![Seat::human(); starts];
    config
}

/// A battle of humans with no hidden items. `fields` are more of an arena file.
///
/// A map with one start gets a second in a cell of its own below, so that the round goes on.
pub fn battle(rows: &[&str], fields: &str) -> Config {
    let width = rows[0].len();
    let cellar = ["#".repeat(width), format!("2{}", "#".repeat(width - 1))];
    let mut rows = rows.to_vec();
    if !rows.concat().contains('2') {
        rows.extend(cellar.iter().map(String::as_str));
    }
    let mut config = load(&format!("(map: {rows:?}, {fields})"), &rows);
    if !fields.contains("speed:") {
        config.rules.speed = 3.75;
    }
    config.battle_mut().unwrap().items = Default::default();
    config
}

/// A campaign of two like stages, with a monster `post` that stands nearly still. `stage` is a stage's fields.
pub fn campaign(rows: &[&str], stage: &str, fields: &str) -> Config {
    let kinds = r#"monster_kinds: [(id: "post", score: 100, speed: 0.1)]"#;
    let mut config =
        load(&format!("(map: {rows:?}, stages: [({stage}), ({stage})], {kinds}, {fields})"), rows);
    if !fields.contains("speed:") {
        config.rules.speed = 3.75;
    }
    config
}

/// `config` with a bot of this level in seat 1.
pub fn with_bot(mut config: Config, name: &str) -> Config {
    config.seats[0] = Seat::bot(level::profile(name).unwrap());
    config
}

pub fn with_seed(mut config: Config, seed: u64) -> Config {
    config.seed = seed;
    config
}

impl Scene {
    /// Stands before frame 0.
    pub fn new(config: Config) -> Self {
        let mut game = Game::new(config).unwrap();
        game.skip_intro();
        game.drain_events();
        Self { game, events: Vec::new() }
    }

    pub fn battle(rows: &[&str], fields: &str) -> Self {
        Self::new(battle(rows, fields))
    }

    pub fn campaign(rows: &[&str], stage: &str, fields: &str) -> Self {
        Self::new(campaign(rows, stage, fields))
    }

    pub fn run(&mut self, frames: u64) -> &mut Self {
        for _ in 0..frames {
            self.game.step();
            self.game.check_invariants().unwrap();
            self.events.extend(
                self.game.drain_events().iter().map(|event| serde_json::to_value(event).unwrap()),
            );
        }
        self
    }

    /// Plays up to and including `frame`.
    pub fn through(&mut self, frame: u64) -> &mut Self {
        self.run(frame + 1 - self.game.frame())
    }

    /// Plays until the next event of this name, which must come within a minute.
    pub fn until(&mut self, event: &str) -> &mut Self {
        let before = self.all(event).len();
        let came = (0..3600).any(|_| self.run(1).all(event).len() > before);
        assert!(came, "no `{event}` came");
        self
    }

    pub fn hold(&mut self, seat: u8, dir: impl Into<Option<Dir>>) -> &mut Self {
        self.game.control(seat, Intent::walk(dir));
        self
    }

    /// Seat 1 walks for `frames`, and lets go.
    pub fn walk(&mut self, dir: Dir, frames: u64) -> &mut Self {
        self.hold(1, dir).run(frames).hold(1, None)
    }

    /// Presses the bomb button for the next frame, standing still.
    pub fn lay(&mut self, seat: u8) -> &mut Self {
        self.game.control(seat, Intent::default().with_bomb());
        self
    }

    /// Keeps seat 1's bomb button down, with a fresh `press` of it or not.
    pub fn hold_bomb(&mut self, dir: Option<Dir>, press: bool) -> &mut Self {
        let mut intent = Intent::walk(dir);
        (intent.bomb, intent.bomb_held) = (press, true);
        self.game.control(1, intent);
        self
    }

    pub fn act(&mut self, seat: u8) -> &mut Self {
        self.game.control(seat, Intent::default().with_action());
        self
    }

    /// A bomb with no owner that goes off `fuse` frames from now.
    pub fn bomb(&mut self, x: i32, y: i32, range: u8, fuse: u32) -> &mut Self {
        self.bomb_of(None, (x, y), range, fuse)
    }

    pub fn bomb_of(
        &mut self,
        owner: Option<u8>,
        (x, y): (i32, i32),
        range: u8,
        fuse: u32,
    ) -> &mut Self {
        let mut bomb = NewBomb::new(cell(x, y), range);
        (bomb.fuse, bomb.owner) = (Some(fuse), owner);
        self.game.field_mut().place(bomb).unwrap();
        self
    }

    /// Plays one frame, in which a bomb of range 1 goes off under `seat`.
    pub fn blast(&mut self, seat: u8, owner: impl Into<Option<u8>>) -> &mut Self {
        let Cell { x, y } = self.p(seat).cell();
        self.bomb_of(owner.into(), (x, y), 1, 0).run(1)
    }

    /// Each seat's points for the goal.
    pub fn all_points(&self) -> Vec<i32> {
        self.game.bombers().map(|bomber| self.game.points(bomber.seat)).collect()
    }

    /// Drops an item, or hides it if the tile is soft.
    pub fn item(&mut self, x: i32, y: i32, kind: &str) -> &mut Self {
        let mut field = self.game.field_mut();
        assert!(
            field.hide_item(cell(x, y), ItemTraits::new(kind))
                || field.drop_item(cell(x, y), ItemTraits::new(kind), None).is_some()
        );
        self
    }

    /// Seat 1 picks this item up in one frame.
    pub fn give(&mut self, kind: &str) -> &mut Self {
        let Cell { x, y } = self.p(1).cell();
        self.item(x, y, kind).run(1)
    }

    /// Changes the game in a way that play could not, through a snapshot.
    pub fn tamper(&mut self, pointer: &str, value: impl Into<Value>) -> &mut Self {
        let mut snapshot = serde_json::to_value(self.game.snapshot()).unwrap();
        *snapshot.pointer_mut(&format!("/state{pointer}")).unwrap() = value.into();
        self.game.restore(&serde_json::from_value(snapshot).unwrap()).unwrap();
        self
    }

    pub fn p(&self, seat: u8) -> BomberView {
        self.game.bomber(seat).unwrap()
    }

    pub fn at(&self, seat: u8) -> (f64, f64) {
        self.p(seat).pos().tiles()
    }

    pub fn all(&self, event: &str) -> Vec<&Value> {
        self.events.iter().filter(|found| found["event"] == event).collect()
    }

    /// The frames on which events of this name came.
    pub fn frames(&self, event: &str) -> Vec<u64> {
        self.all(event).iter().map(|found| found["frame"].as_u64().unwrap()).collect()
    }

    /// One field of each event of this name, as a JSON list.
    pub fn fields(&self, event: &str, field: &str) -> Value {
        self.all(event).iter().map(|found| found[field].clone()).collect()
    }

    pub fn living_monsters(&self) -> Vec<&str> {
        self.game
            .monsters()
            .filter(|m| m.dead_for.is_none())
            .map(|m| m.species.id().as_str())
            .collect()
    }

    /// A row of the field: `o` a bomb, `*` a flame, `i` an item, `&` a burning block.
    pub fn row(&self, y: i32) -> String {
        let field = self.game.field();
        let mark = |at: Cell| match field.tiles()[at] {
            Tile::Hard => '#',
            Tile::Soft if field.block_at(at).unwrap().burns_until.is_some() => '&',
            Tile::Soft => '%',
            _ if field.bomb_at(at).is_some() => 'o',
            _ if field.flames_at(at).next().is_some() => '*',
            _ if field.item_at(at).is_some() => 'i',
            _ => '.',
        };
        (0..field.tiles().width()).map(|x| mark(cell(x, y))).collect()
    }
}

impl Deref for Scene {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
