//! What a map has room for, and what on it is unused or out of reach.

use std::{cell::OnceCell, collections::HashSet};

use super::{
    Review, legend,
    reach::{Barrier, Ways},
};
use crate::{
    grid::{Cell, Chance, Grid, Mark, Stream, Tile, cast_blast, distances},
    sim::{
        Pos,
        config::{Attack, BomberSpec, Fight, MapSpec, Rulebook, StageSpec},
        field::blast::meets,
        floor::Mover,
        mechanics::wounds::body,
    },
};

/// A map's counts, taken once however many stages are played on it.
#[derive(Clone)]
pub(super) struct Survey<'a> {
    pub field: String,
    pub template: &'a MapSpec,
    /// Blocks that are always there.
    pub soft: usize,
    pub maybes: usize,
    pub monster_marks: usize,
    /// The kind that starts on each `e`, where that is known.
    marked_kinds: Vec<u16>,
    /// False for a stage that needs none.
    has_exit: bool,
    pub marks_exit: bool,
    pub marks_power_up: bool,
    /// Cells that could hide an exit or a power-up that has no mark.
    pub hiding_places: usize,
    /// The distance that monsters are to keep from the starts, and the most that they can.
    distance: u32,
    farthest: u32,
    /// Cells that far away: sure floor, `?` and sure blocks.
    far_floor: usize,
    far_maybes: usize,
    far_soft: usize,
}

impl<'a> Survey<'a> {
    pub fn new(field: &str, template: &'a MapSpec, distance: u32, some_maybes_open: bool) -> Self {
        let marks = template.marks();
        let is_soft = |mark| matches!(mark, Mark::Soft | Mark::Exit | Mark::PowerUp);
        let is_floor =
            |mark| matches!(mark, Mark::Floor | Mark::Clear | Mark::Start(_) | Mark::Special);
        let gap = |cell: Cell| template.starts().iter().map(|start| start.distance(cell)).min();
        let cells: Vec<(Mark, u32)> =
            marks.cells().map(|cell| (marks[cell], gap(cell).unwrap_or(0))).collect();
        let may_be_open = |mark| {
            is_floor(mark) || mark == Mark::Monster || (mark == Mark::Maybe && some_maybes_open)
        };
        let open = cells.iter().filter(|&&(mark, _)| may_be_open(mark));
        let farthest = open.map(|&(_, gap)| gap).max().unwrap_or(0);
        let kept = farthest.min(distance).max(1);
        let count = |least: u32, wanted: &dyn Fn(Mark) -> bool| {
            cells.iter().filter(|&&(mark, gap)| gap >= least && wanted(mark)).count()
        };
        Self {
            field: field.into(),
            template,
            soft: count(0, &is_soft),
            maybes: count(0, &|mark| mark == Mark::Maybe),
            monster_marks: count(0, &|mark| mark == Mark::Monster),
            marked_kinds: Vec::new(),
            has_exit: true,
            marks_exit: count(0, &|mark| mark == Mark::Exit) > 0,
            marks_power_up: count(0, &|mark| mark == Mark::PowerUp) > 0,
            hiding_places: count(0, &|mark| matches!(mark, Mark::Soft | Mark::Maybe | Mark::Floor)),
            distance,
            farthest,
            far_floor: count(kept, &is_floor),
            far_maybes: count(kept, &|mark| mark == Mark::Maybe),
            far_soft: count(kept, &is_soft),
        }
    }

    /// The map as that of this stage alone.
    pub fn of_stage(self, stage: &StageSpec) -> Self {
        let listed = stage.monsters.iter().flat_map(|&(kind, count)| (0..count).map(move |_| kind));
        let marked_kinds = listed.take(self.monster_marks).collect();
        Self { has_exit: stage.needs_exit, marked_kinds, ..self }
    }

    /// The map as a bonus stage has it.
    pub fn without_blocks(&self) -> Self {
        Self { far_floor: self.far_floor + self.far_soft, far_soft: 0, soft: 0, ..self.clone() }
    }

    /// Warns at the cell that has `mark` for the `nth` time, from 0, if there is one.
    pub fn warn_at(
        &self,
        mark: Mark,
        nth: usize,
        message: String,
        help: &str,
        review: &mut Review,
    ) {
        if let Some(&cell) = self.template.cells_marked(mark).get(nth) {
            self.warn(cell, message, help, review);
        }
    }

    fn warn(&self, cell: Cell, message: String, help: &str, review: &mut Review) {
        let row = format!("{}[{}]", self.field, cell.y);
        review.warn(&row, message, help).column = Some(cell.x as usize);
    }

    pub fn check_monster_marks(&self, monsters: usize, review: &mut Review) {
        let message = match monsters {
            0 => "no `monsters` are given, so this e is plain floor".into(),
            _ => format!(
                "there are {} e marks, and monsters for only {monsters}",
                self.monster_marks
            ),
        };
        let help = "e marks where one of the `monsters` starts: list more, like {\"ballom\": 1}";
        self.warn_at(Mark::Monster, monsters, message, help, review);
    }

    /// `density` is the share of `?` cells that are blocks.
    pub fn check_room(&self, field: &str, monsters: usize, density: f64, review: &mut Review) {
        let open_maybes = (self.far_maybes as f64 * (1.0 - density)).ceil() as usize;
        let room = self.monster_marks + self.far_floor + open_maybes;
        if monsters > room {
            let message = match room {
                0 => "the map has no floor for a monster to start on".into(),
                _ => format!(
                    "{monsters} monsters have room for about {room} away from the starts, so \
                     they will share tiles"
                ),
            };
            review.warn(
                field,
                message,
                "ask for fewer, add floor or e marks, or lower `enemy_distance`",
            );
        }
    }

    /// Warns once, for the first map that is too small.
    pub fn check_distance(&self, review: &mut Review) {
        const FIELD: &str = "enemy_distance";
        if self.farthest < self.distance
            && review.says(FIELD)
            && review.found.iter().all(|told| told.field != FIELD)
        {
            let message = format!(
                "no floor of `{}` is over {} tiles from a start, so monsters start that near",
                self.field, self.farthest
            );
            review.warn(FIELD, message, "lower it, or make the map larger");
        }
    }

    pub fn check_starts(&self, maybes_are_soft: bool, review: &mut Review) {
        let (map, config) = (self.template, review.config);
        let worst = Chance::new(f64::from(u8::from(maybes_are_soft)));
        let tiles = map.roll(worst, &mut Stream::new(0, "worst"));
        for cell in legend::lone_warps(map) {
            let message = "no other warp has this one's link, so it leads nowhere".into();
            self.warn(cell, message, "add a second, with the same `link` or with none", review);
        }
        let rules = review.compiled.clone();
        let ways = Ways::new(map, &rules);
        self.check_starts_meet(&ways, review);
        for (&start, number) in map.starts().iter().zip(1..) {
            if let Some(grave) = ways.early_grave(start) {
                let (fate, help) = match map.floors.at(grave).kills() {
                    Some(_) => ("carried into a hole", "turn the belt, or start off it"),
                    None => ("crushed by a wall", "give a later `closes`, or move the start"),
                };
                let message = format!("who waits on start {number} is {fate} in the first seconds");
                self.warn(start, message, help, review);
            }
            if !can_survive_first_bomb(map, &tiles, start, &rules.bomber) {
                let message =
                    format!("start {number} may have nowhere to hide from its first bomb");
                self.warn(start, message, "clear a tile round a corner, with . or x", review);
            }
        }
        if config.campaign().is_some() {
            self.check_goals(&ways, review);
        }
    }

    /// Warns of each start that is cut off from all the others. Rivals need only come within range.
    fn check_starts_meet(&self, ways: &Ways, review: &mut Review) {
        let (starts, are_rivals) = (self.template.starts(), review.config.battle().is_some());
        if starts.len() < 2 {
            return;
        }
        let cut_off = |minds| {
            let areas: Vec<_> = starts.iter().map(|&start| ways.arrivals(start, minds)).collect();
            let is_alone = |&own: &usize| {
                let others = || (0..starts.len()).filter(|&other| other != own);
                let can_strike = || {
                    let fire = ways.under_fire(&areas[own], minds);
                    others().any(|other| fire.iter().any(|&cell| areas[other][cell].is_some()))
                };
                others().all(|other| areas[own][starts[other]].is_none())
                    && !(are_rivals && can_strike())
            };
            (0..starts.len()).filter(is_alone).collect()
        };
        for (index, barrier) in with_barriers(cut_off) {
            let (how, help) = advice(barrier);
            let message = format!("no other start can reach start {}{how}", index + 1);
            self.warn(starts[index], message, help, review);
        }
    }

    /// Warns if start 1 of a bonus stage cannot get to anywhere that its monsters appear.
    pub fn check_bonus_start(&self, review: &mut Review) {
        let (map, rules) = (self.template, review.compiled.clone());
        let Some(&start) = map.starts().first() else { return };
        let ways = Ways::new(map, &rules);
        let kept = self.farthest.min(self.distance);
        let is_far = |cell| map.starts().iter().all(|start| start.distance(cell) >= kept);
        let cut_off = |minds| {
            let area = ways.arrivals(start, minds).cells_where(Option::is_some);
            let meets = area.iter().any(|&cell| is_far(cell) || map.marks()[cell] == Mark::Monster);
            if meets { Vec::new() } else { vec![0] }
        };
        for (_, barrier) in with_barriers(cut_off) {
            let (how, help) = advice(barrier);
            self.warn(start, format!("start 1 cannot reach the monsters{how}"), help, review);
        }
    }

    /// The exit, the power-up and the monsters. It is enough that a monster leaps to the bomber, or
    /// that flames reach its body.
    fn goals(&self, rules: &Rulebook) -> Vec<(Cell, Option<Fight>)> {
        let map = self.template;
        let fight = |kind: u16| rules.monsters[usize::from(kind)].fight.clone();
        let things = [Mark::Exit, Mark::PowerUp].map(|mark| map.cells_marked(mark)).concat();
        let mut goals: Vec<_> = things.into_iter().map(|cell| (cell, None)).collect();
        let mut marked = self.marked_kinds.iter().copied().map(fight);
        for cell in map.cells_marked(Mark::Monster) {
            goals.push((cell, Some(marked.next().unwrap_or_default())));
        }
        // A monster under a block keeps no exit shut.
        let placed = map.contents.iter().filter(|&&(cell, _)| map.marks()[cell] == Mark::Special);
        goals.extend(placed.filter_map(|&(cell, held)| Some((cell, Some(fight(held.monster?))))));
        goals
    }

    /// Warns of what a stage needs its bomber to get to, and start 1 cannot.
    fn check_goals(&self, ways: &Ways, review: &mut Review) {
        const MOST_WARNINGS: usize = 5;
        let map = self.template;
        let Some(&start) = map.starts().first() else { return };
        let rules = review.compiled.clone();
        let goals = self.goals(&rules);
        let cut_off = |minds| {
            let arrivals = ways.arrivals(start, minds);
            let fire = OnceCell::new();
            let burns = |cell: Cell| {
                fire.get_or_init(|| HashSet::<Cell>::from_iter(ways.under_fire(&arrivals, minds)))
                    .contains(&cell)
            };
            let is_met = |(cell, fight): &(Cell, Option<Fight>)| {
                arrivals[*cell].is_some()
                    || fight.as_ref().is_some_and(|fight| {
                        fight.moves.iter().any(|it| it.attack == Attack::Leap)
                            || body(Pos::centre(*cell), fight).any(burns)
                    })
            };
            (0..goals.len()).filter(|&goal| !is_met(&goals[goal])).collect()
        };
        for (index, barrier) in with_barriers(cut_off).into_iter().take(MOST_WARNINGS) {
            let (how, help) = advice(barrier);
            self.warn(goals[index].0, format!("start 1 cannot reach this{how}"), help, review);
        }
        if self.has_exit && !self.marks_exit && !map.walls.coming().is_empty() {
            let ever = ways.arrivals(start, Barrier::Gap);
            let in_time = ways.arrivals(start, Barrier::ClosingWall);
            let may_hide = |cell| match map.marks()[cell] {
                Mark::Soft | Mark::Maybe => map.can_hide(cell),
                mark => mark == Mark::Floor && !map.may_have_blocks(),
            };
            let is_sealed = |cell| ever[cell].is_some() && in_time[cell].is_none();
            if let Some(cell) = ever.cells().find(|&cell| may_hide(cell) && is_sealed(cell)) {
                let message = "the exit may be hidden here, behind a wall that closes too soon";
                self.warn(
                    cell,
                    message.into(),
                    "mark the exit with D, or give a later `closes`",
                    review,
                );
            }
        }
    }
}

/// Those that are `cut_off` when every barrier is minded, each with the first that is enough.
fn with_barriers(cut_off: impl Fn(Barrier) -> Vec<usize>) -> Vec<(usize, Barrier)> {
    let all = cut_off(Barrier::ClosingWall);
    if all.is_empty() {
        return Vec::new();
    }
    let lesser = [Barrier::HardBlock, Barrier::Gap].map(|barrier| (barrier, cut_off(barrier)));
    let blame = |index: usize| {
        let enough = lesser.iter().find(|(_, lost)| lost.binary_search(&index).is_ok());
        (index, enough.map_or(Barrier::ClosingWall, |&(barrier, _)| barrier))
    };
    all.into_iter().map(blame).collect()
}

/// How a message about something out of reach ends, and its help.
fn advice(barrier: Barrier) -> (&'static str, &'static str) {
    match barrier {
        Barrier::HardBlock => (", even through soft blocks", "open a way through the hard blocks"),
        Barrier::Gap => {
            (" across the holes or void", "join them with floor, warps or a trampoline")
        }
        Barrier::ClosingWall => {
            (" before a wall closes", "give a later `closes`, or open another way")
        }
    }
}

fn can_survive_first_bomb(
    map: &MapSpec,
    tiles: &Grid<Tile>,
    start: Cell,
    rules: &BomberSpec,
) -> bool {
    let loadout = rules.start;
    let walkable = |cell| {
        let tile = tiles.tile(cell);
        (tile == Tile::Floor || (loadout.wallpass && tile == Tile::Soft))
            && map.floors.admits(cell, Mover::Careful)
    };
    let room = distances(tiles, &[start], walkable).cells_where(Option::is_some);
    let leaves_cover = |&bomb: &Cell| {
        let mut covered = 0;
        let meet = |cell| meets(tiles.tile(cell), false, loadout.pierce);
        cast_blast(bomb, loadout.range, meet, |tile| {
            covered += usize::from(room.contains(&tile.cell))
        });
        covered < room.len()
    };
    // A floor may take the bomber away from the bomb, or the bomb from the bomber.
    let is_parted =
        |&cell: &Cell| map.floors.at(cell).catches() || map.floors.at(cell).stirs_bombs();
    !rules.harm.own
        || loadout.flamepass
        || room.iter().any(is_parted)
        || room.iter().any(leaves_cover)
}
