//! Our bot and our monsters in a game of someone else's: `cargo run --example own_game --no-default-features`
//!
//! This program owns the actors and decides what harms them. The library gives it a bomb field, the
//! walking, a monster's brain and a bot, which is stored and loaded again halfway through.

use blastgrid::{
    game::bot::{Bot, View},
    grid::{Chance, Mark, Stream, Template},
    level,
    sim::{
        BomberView, FPS, Gait, MonsterView, Senses, TILE, Walker,
        config::{Difficulty, DifficultyLevel, MonsterKind},
        field::{BombField, FieldRef},
    },
};

const MAP: [&str; 5] = ["1..%.%...", ".#.#%#.#.", "..%.%...e", ".#%#.#.#.", "%...%...."];
const SPEED: i32 = 4 * TILE / FPS as i32;

fn is_burning(field: FieldRef, walker: Walker) -> bool {
    field.flames_at(walker.cell()).next().is_some()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut dice = Stream::new(7, "own game");
    let map = Template::parse(&MAP).map_err(|errors| errors[0].clone())?;
    let mut field = BombField::new(map.roll(Chance::default(), &mut dice));

    let skill = level::profile("arcade").ok_or("there is no such bot")?.validate()?;
    let mut bot = Bot::new(1, skill, 7);
    let mut hero = Walker::at(map.starts()[0]);
    let loadout = level::battle().rules.start;
    println!("the bot plans every {} s", bot.profile().think);

    let mut mole = MonsterKind::new("mole", 100, 2.0);
    (mole.brain.chase, mole.brain.range) = (0.5, 5);
    let species = mole.scaled(&Difficulty::Level(DifficultyLevel::Easy).multipliers())?;
    let mut monster = Walker::at(map.cells_marked(Mark::Monster)[0]);

    for frame in 0..120 * FPS {
        if frame == 5 * FPS {
            let stored = serde_json::to_string(bot.memory())?;
            bot = Bot::new(1, skill, 0);
            bot.recall(serde_json::from_str(&stored)?);
            println!("frame {frame}: the bot carries on from {} bytes of JSON", stored.len());
        }

        // Show the bot what a player would see, and do what it asks.
        let board = field.board();
        let me = BomberView::new(1, hero, loadout, SPEED, &board);
        let mut view = View::new(board, vec![me]);
        view.monsters.push(MonsterView::new(2, &species, monster));
        let intent = bot.intent(&view);
        if intent.bomb && me.spare_bombs > 0 {
            field.place(me.next_bomb);
        }
        let passage = |cell| field.passage(cell, loadout.passes());
        hero.walk(intent.dir, intent.older, Gait::new(SPEED), passage);

        let prey = [hero.cell()];
        let has_bomb = |cell| field.bomb_at(cell).is_some();
        let mut senses = Senses::new(field.tiles(), &prey);
        senses.has_bomb = &has_bomb;
        senses.floors = field.floors();
        species.roam(&mut monster, &senses, &mut dice);

        field.set_actors([hero.pos, monster.pos]);
        field.step();
        field.drain_events();
        if is_burning(field.by_ref(), hero) || hero.cell() == monster.cell() {
            println!("frame {frame}: the bot is down");
            return Ok(());
        } else if is_burning(field.by_ref(), monster) {
            println!("frame {frame}: the bot has caught the {}", species.id());
            return Ok(());
        }
    }
    println!("time is up");
    Ok(())
}
