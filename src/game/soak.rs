//! Random arenas and rules, played with the invariants checked on every frame.

mod fighters;

use super::Game;
use crate::{
    grid::{Cell, Chance, Dir, Grid, Stream},
    sim::{
        FPS, Intent, Phase,
        config::{
            BattleConfig, BlockKind, Collision, Config, Effect, FloorKind, Goal, Hearts, Meaning,
            Pattern, Profile, RemoteMode, Revenge, SEAT_LIMIT, Seat, SuddenDeath,
        },
    },
};

/// The most seconds of overtime in a random battle.
const OVERTIME: u32 = 5;

/// `base`, a battle, with a random map, rules, items, monsters and seats.
pub fn random_battle(mut base: Config, bots: &[Profile], seed: u64) -> Config {
    let dice = &mut Stream::new(seed, "soak");
    let mut flip = |probability| dice.roll(Chance::new(probability));
    let (bombs, rules) = (&mut base.bombs, &mut base.rules);
    (bombs.flame_stops_at_items, bombs.items_stop_slides, bombs.wrap_punch) =
        (flip(0.7), flip(0.3), flip(0.7));
    (rules.self_harm, rules.team_harm) = (flip(0.8), flip(0.3));
    rules.remote_mode = if flip(0.5) { RemoteMode::All } else { RemoteMode::Oldest };
    let start = &mut rules.start;
    (start.kick, start.punch, start.pierce, start.remote) =
        (flip(0.5), flip(0.5), flip(0.2), flip(0.2));
    (start.wallpass, start.bombpass, start.flamepass) = (flip(0.1), flip(0.1), flip(0.1));
    let pairs = flip(0.3);
    (start.bombs, start.range) = (1 + dice.below(5) as u8, 1 + dice.below(5) as u8);
    let mut between = |low: f64, high: f64| low + (high - low) * dice.below(101) as f64 / 100.0;
    (bombs.fuse, bombs.flame_seconds, bombs.chain_delay) =
        (between(0.5, 3.0), between(0.1, 1.0), between(-0.2, 0.3).max(0.0));
    (bombs.burn_seconds, bombs.slide_speed) = (Some(between(0.05, 1.0)), between(1.0, 25.0));
    (rules.speed, rules.corner_reach) = (between(1.5, 9.0), between(0.5, 1.0));
    let (density, time) = (between(0.0, 1.0), between(5.0, 45.0));
    bombs.punch_distance = 1 + dice.below(6) as u8;

    random_bomb_tricks(&mut base, &mut Stream::new(seed, "bomb tricks"));

    let seats = 2 + dice.below(8);
    let seat =
        |_| bots.get(dice.below(bots.len() + 2)).cloned().map_or_else(Seat::human, Seat::bot);
    base.seats = (0..seats).map(seat).collect();
    if pairs {
        base.pair_teams();
    }
    let items =
        base.item_kinds.iter().filter(|kind| !matches!(kind.effect, Effect::Exit | Effect::Prize));
    let items = items.map(|kind| (kind.id.clone(), dice.below(4) as u32)).collect();
    let monsters = base
        .monster_kinds
        .iter()
        .map(|kind| (kind.id.clone(), u32::from(dice.below(10) == 0)))
        .collect();
    if let Some(battle) = base.battle_mut() {
        (battle.items, battle.monsters, battle.density, battle.time) =
            (items, monsters, density, time);
        (battle.map, battle.wins, battle.intro_seconds) = (random_map(seats, dice), 1, 0.0);
        battle.sudden_death = (dice.below(4) > 0).then(|| random_sudden_death(dice));
        add_legend(battle, &mut Stream::new(seed, "soak legend"));
    }
    random_goal(&mut base, &mut Stream::new(seed, "soak goal"));
    fighters::add(&mut base, &mut Stream::new(seed, "soak fighters"));
    if dice.below(10) == 0 {
        fill_every_seat(&mut base);
    }
    Config { seed, ..base }
}

/// Half of all rounds are for survival, with carts or without. Sudden death stays in any goal.
fn random_goal(config: &mut Config, dice: &mut Stream) {
    let Some(battle) = config.battle_mut() else { return };
    battle.goal = Goal::ALL.get(dice.below(8)).copied().unwrap_or_default();
    battle.revenge = dice.pick(&Revenge::ALL).unwrap_or_default();
    battle.target = Some(1 + dice.below(12) as u32);
    battle.hearts = Hearts::BySeat((0..dice.below(4)).map(|_| dice.below(3) as u8).collect());
    let figures = &mut battle.goal_rules;
    figures.respawn_seconds = dice.pick(&[0.02, 1.0, 3.0]).unwrap_or(3.0);
    figures.safe_seconds = dice.below(3) as f64;
    figures.overtime = dice.below(OVERTIME as usize + 1) as f64;
    figures.wave_seconds = 2.0 + dice.below(20) as f64;
    figures.cart_reach = 2 + dice.below(31) as u8;
}

/// Seats copies of the last bomber up to the limit, all on start 1.
fn fill_every_seat(config: &mut Config) {
    let start = [1].into_iter().chain(config.seats.len() as u8 + 1..=SEAT_LIMIT as u8).collect();
    if let Some(last) = config.seats.last().cloned() {
        config.seats.resize(SEAT_LIMIT, last);
    }
    if let Some(battle) = config.battle_mut() {
        battle.legend.set('S', Meaning { start, ..Meaning::default() });
        battle.map.iter_mut().for_each(|row| *row = row.replace('1', "S"));
    }
}

/// Collisions, stun, arming, and the items that change what a bomb is or how it is laid.
fn random_bomb_tricks(Config { bombs, rules, .. }: &mut Config, dice: &mut Stream) {
    use Collision::*;
    let mut collision = |own| {
        dice.pick(&[Stop, Stop, Rebound, Explode, Left, Right, Random, own, own]).unwrap_or(Stop)
    };
    (bombs.on_wall, bombs.on_bomb, bombs.on_bomber) =
        (collision(Stop), collision(Knock), collision(Through));
    (bombs.stun, bombs.remote_arming) = (dice.below(4) as f64 * 0.4, dice.below(4) as f64 * 0.4);
    let start = &mut rules.start;
    let second_press = dice.below(3);
    (start.throw, start.line) = (second_press == 1, second_press == 2);
    [start.rubber, start.power, start.mine, start.mount] = [(); 4].map(|()| dice.below(4) == 0);
}

fn random_sudden_death(dice: &mut Stream) -> SuddenDeath {
    use Pattern::*;
    SuddenDeath {
        pattern: dice.pick(&[Spiral, Rings, Rows, Columns, Outward, Rain]).unwrap_or(Spiral),
        depth: Some(1 + dice.below(6) as u32).filter(|&depth| depth < 4),
        ..SuddenDeath::default()
    }
}

/// A map of any shape, with or without a border and pillars.
fn random_map(starts: usize, dice: &mut Stream) -> Vec<String> {
    let mut marks = Grid::new(5 + dice.below(15) as i32, 3 + dice.below(12) as i32, '?');
    let (border, pillars, rubble) = (dice.below(4) > 0, dice.below(2) > 0, dice.below(20));
    for cell @ Cell { x, y } in marks.cells() {
        let on_edge = cell.neighbours().iter().any(|&side| !marks.contains(side));
        let hard = (border && on_edge)
            || (pillars && x % 2 == 0 && y % 2 == 0)
            || dice.below(100) < rubble;
        marks[cell] = if hard {
            '#'
        } else {
            dice.pick(&['?', '?', '?', '?', '.', '.', '%', 'x']).unwrap_or('.')
        };
    }
    let mut cells: Vec<Cell> = marks.cells().collect();
    dice.shuffle(&mut cells);
    cells.into_iter().zip(('1'..='9').take(starts)).for_each(|(cell, digit)| marks[cell] = digit);
    marks.rows()
}

/// In three rounds of four, strews the map with some of the floors, timed walls and placed things.
fn add_legend(battle: &mut BattleConfig, dice: &mut Stream) {
    if dice.below(4) == 0 {
        return;
    }
    battle.regrow = (dice.below(3) == 0).then(|| 0.1 + dice.below(50) as f64 / 10.0);
    for character in "ABCEFGHIJK".chars() {
        battle.legend.set(character, random_meaning(dice));
    }
    let mut palette: Vec<char> = battle.legend.characters().collect();
    dice.shuffle(&mut palette);
    palette.truncate(1 + dice.below(palette.len()));
    let share = 5 + dice.below(60);
    let mut strew = |found: char| match "?.%x".contains(found) && dice.below(100) < share {
        true => dice.pick(&palette).unwrap_or(found),
        false => found,
    };
    battle.map = battle.map.iter().map(|row| row.chars().map(&mut strew).collect()).collect();
}

/// A floor with odd figures, or some block and things on one that can hold them.
fn random_meaning(dice: &mut Stream) -> Meaning {
    use FloorKind::*;
    let floor =
        dice.pick(&[Plain, Plain, Plain, Belt, Belt, Arrow, Ice, Warp, Trampoline, Mortar, Hole]);
    let is = |kinds: &[FloorKind]| floor.is_some_and(|floor| kinds.contains(&floor));
    let mut meaning = Meaning { floor, ..Meaning::default() };
    meaning.dir = dice.pick(&Dir::ALL).filter(|_| is(&[Belt, Arrow]));
    meaning.speed = dice.pick(&[0.25, 1.0, 4.0, 9.0, 25.0]).filter(|_| is(&[Belt]));
    meaning.link = dice.pick(&["east", "west"]).filter(|_| is(&[Warp])).map(Into::into);
    meaning.seconds = dice.pick(&[0.02, 0.5, 2.0]).filter(|_| is(&[Warp, Trampoline, Mortar]));
    meaning.distance = dice.pick(&[1, 2, 5, 32]).filter(|_| is(&[Trampoline]));
    meaning.wait = dice.pick(&[0.02, 1.0]).filter(|_| is(&[Mortar]));
    let (first, second) = (dice.below(50) as f64 / 10.0, 5.0 + dice.below(50) as f64 / 10.0);
    (meaning.block, meaning.opens, meaning.closes) = match dice.below(10) {
        0 => (Some(BlockKind::Soft), None, None),
        1 => (Some(BlockKind::Maybe), None, Some(second)),
        2 => (Some(BlockKind::Hard), Some(first), None),
        3 => (Some(BlockKind::Hard), Some(first), Some(second)),
        4 => (None, Some(second), Some(first)),
        5 => (None, None, Some(first)),
        _ => (None, None, None),
    };
    if !is(&[Warp, Trampoline, Hole]) {
        meaning.item = (dice.below(4) == 0).then(|| "fire".into());
        meaning.monster = (dice.below(20) == 0).then(|| "ballom".into());
        meaning.bomb = (dice.below(8) == 0).then_some(2);
    }
    meaning
}

/// Gives the human seats of `game` what a toddler at the keys would.
pub fn mash_buttons(game: &mut Game, dice: &mut Stream) {
    for seat in 1..=game.config().seats.len() as u8 {
        if game.config().seats[usize::from(seat) - 1].is_human() && dice.below(8) == 0 {
            let (dir, older) =
                (Dir::ALL.get(dice.below(5)).copied(), Dir::ALL.get(dice.below(12)).copied());
            game.control(
                seat,
                Intent {
                    older,
                    bomb: dice.below(5) == 0,
                    bomb_held: dice.below(3) > 0,
                    action: dice.below(4) == 0,
                    ..Intent::walk(dir)
                },
            );
        }
    }
}

/// Whether the game can be stored, and is the same once restored.
fn check_snapshot(game: &mut Game) -> Result<(), String> {
    let hash = game.hash();
    let stored = serde_json::to_vec(&game.snapshot());
    let snapshot = stored.and_then(|bytes| serde_json::from_slice(&bytes));
    game.restore(&snapshot.map_err(|error| error.to_string())?)
        .map_err(|error| error.to_string())?;
    if game.hash() == hash { Ok(()) } else { Err("a snapshot changed the hash".into()) }
}

/// Plays one round of `config`, and returns its length in frames or what went wrong.
pub fn play_round(config: Config) -> Result<u64, String> {
    let mut dice = Stream::new(config.seed, "buttons");
    let mut game = Game::new(config).map_err(|error| error.to_string())?;
    game.skip_intro();
    let clock = game.time_left().ok_or("the round has no clock")?;
    for _ in 0..clock + OVERTIME * FPS {
        mash_buttons(&mut game, &mut dice);
        game.step();
        game.drain_events();
        game.check_invariants()
            .map_err(|broken| format!("frame {}: {broken}", game.frame() - 1))?;
        if game.phase() != Phase::Playing {
            return check_snapshot(&mut game).map(|()| game.frame());
        }
    }
    Err("the round outlived its clock".into())
}
