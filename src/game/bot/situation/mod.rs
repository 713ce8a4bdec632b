//! What one plan works from: the board as the bot believes it, and ways to ask "what if?".

pub(crate) mod pursuit;
mod quarry;
mod rivals;

use self::pursuit::Pursuit;
use super::{
    forecast::{
        doom::Doom,
        halt::body,
        itinerary::is_penned_in,
        outlook::{Outlook, Prowl},
        prowl::Wariness,
    },
    memory::{Memory, Trick, hands::Timing},
    routes::{Routes, Until},
    sight::view::View,
};
use crate::{
    grid::{Cell, Dir, Tile, cast_blast},
    sim::{
        BomberView, DangerMap, DangerOptions, FPS, MonsterView, Senses,
        config::Skill,
        danger::NEVER,
        field::{Bomb, NewBomb, blast::meets},
    },
};

/// How many frames late a misjudged bomb is thought to be.
const MISJUDGED_FUSE: u32 = 40;

/// How long it waits out monsters before it makes a dash. It dodges them for twice as long.
const SIEGE: u32 = 15 * FPS;

// How many frames ahead it guards against monsters, without and with a wall on demand.
const HORIZON: u32 = 80;
const HORIZON_WITH_REMOTE: u32 = 40;

/// The frames, beyond its next plan, for which it wants to be able to stay on a refuge.
const PAUSE: u32 = 15;

/// Frames to get moving again once the flames round it are out.
const GETAWAY: u32 = 10;

pub(crate) struct Situation<'a> {
    pub view: &'a View<'a>,
    pub me: &'a BomberView,
    pub skill: &'a Skill,
    pub pursuit: Pursuit,
    /// The bombs as the bot believes them, with what it has decided in this plan.
    pub bombs: Vec<Bomb>,
    pub danger: DangerMap,
    /// The forecast if its waiting remote bombs were all fired, where it has any.
    pub fired: Option<DangerMap>,
    pub doom: Option<Doom>,
    /// Tiles to keep off if it can: bad items, mines, tough monsters that cannot move and, if it minds
    /// traps, others' remote blasts.
    pub avoid: Vec<Cell>,
    /// How many of those, from the first, are bad items.
    pub bad_items: usize,
    /// Besieged for so long that a dash is better than waiting for ever.
    pub reckless: bool,
    /// It has got nowhere for so long that it will take some risk to.
    pub fed_up: bool,
    /// The kick or punch that it was on its way to.
    pub begun: Option<Trick>,
    /// Whether it leaves opponents alone in this plan.
    pub keeps_the_peace: bool,
    timing: Timing,
    /// The frames until its hands can hold each direction.
    pub held_up: [u32; 4],
}

impl<'a> Situation<'a> {
    pub fn new(view: &'a View, me: &'a BomberView, skill: &'a Skill, memory: &Memory) -> Self {
        let mut bombs = view.board.bombs.clone();
        let is_misjudged = |bomb: &Bomb| Some(bomb.id) == memory.misjudged;
        bombs.retain(|bomb| !(is_misjudged(bomb) && bomb.is_sunk() && bomb.due.is_none()));
        if let Some(bomb) = bombs.iter_mut().find(|bomb| is_misjudged(bomb) && !bomb.mine) {
            bomb.range = 1;
            bomb.due = bomb.due.map(|due| due.saturating_add(MISJUDGED_FUSE));
        }
        let doom = Doom::of(view);
        let shunned = view.board.items.iter().filter(|item| view.value(&item.traits.kind) < 0.0);
        let danger = forecast(view, bombs.clone(), &options(me));
        let mut avoid: Vec<Cell> = shunned.map(|item| item.cell).collect();
        let bad_items = avoid.len();
        // To anyone else, the forecast makes a mine a wall.
        avoid.extend(bombs.iter().filter(|b| b.mine && me.loadout.bombpass).map(|b| b.cell));
        for remote in bombs
            .iter()
            .filter(|bomb| skill.trap && bomb.awaits_button() && bomb.owner != Some(me.seat))
        {
            if view.harms(remote.owner, me) {
                let meet = |cell| meets(view.board.tiles.tile(cell), false, remote.pierce);
                cast_blast(remote.cell, remote.range, meet, |tile| avoid.push(tile.cell));
            }
        }
        // It is no use waiting for a body that cannot move to get out of the way.
        let senses = Senses { floors: &view.board.floors, ..Senses::new(&view.board.tiles, &[]) };
        for monster in view
            .monsters
            .iter()
            .filter(|it| !it.species.fight.is_plain() && is_penned_in(it, &senses))
        {
            avoid.extend(body(monster, monster.walker.cell()));
        }
        let since = |frame| view.board.now - frame;
        let reckless = since(memory.last_progress) > SIEGE
            || (since(memory.last_bomb) > 2 * SIEGE && view.goal.is_none() && !view.has_a_boss());
        let mut situation = Self {
            view,
            me,
            skill,
            pursuit: Pursuit::of(view, me),
            bombs,
            danger,
            fired: None,
            doom,
            avoid,
            bad_items,
            reckless,
            fed_up: memory.is_fed_up(view.board.now),
            begun: memory.trick,
            keeps_the_peace: false,
            timing: memory.hands.timing,
            held_up: Dir::ALL
                .map(|dir| memory.hands.until_key(me.key_for(dir), me, view.board.now, true)),
        };
        situation.imagine_firing();
        situation
    }

    pub fn now(&self) -> u32 {
        self.view.board.now
    }

    /// The forecast with these bombs on the board.
    pub fn what_if(&self, bombs: &[Bomb]) -> DangerMap {
        self.what_if_later(bombs, &[])
    }

    /// The same, with those that are laid or moved on `later` frames of the field.
    pub fn what_if_later(&self, bombs: &[Bomb], later: &[(u32, Bomb)]) -> DangerMap {
        let options = DangerOptions { later: later.to_vec(), ..options(self.me) };
        forecast(self.view, bombs.to_vec(), &options)
    }

    /// Makes a what-if the truth, once the bot has decided to bring it about.
    pub fn adopt(&mut self, bombs: Vec<Bomb>, danger: DangerMap) {
        (self.bombs, self.danger) = (bombs, danger);
        self.imagine_firing();
    }

    fn imagine_firing(&mut self) {
        let waiting = self.bombs.iter().any(|bomb| self.is_my_remote(bomb));
        let options = DangerOptions { own_remote: Some(1), ..options(self.me) };
        self.fired = waiting.then(|| forecast(self.view, self.bombs.clone(), &options));
    }

    pub fn is_my_remote(&self, bomb: &Bomb) -> bool {
        bomb.owner == Some(self.me.seat) && bomb.awaits_button()
    }

    /// The forecast in which every bomb that is out does its work.
    pub fn settled(&self) -> &DangerMap {
        self.fired.as_ref().unwrap_or(&self.danger)
    }

    /// The bombs, and one more laid now. A flame under it sets it off.
    pub fn bombs_with(&self, new: NewBomb) -> Vec<Bomb> {
        let board = &self.view.board;
        let mut bomb = new.laid(u32::MAX, board.now, &board.rules);
        if board.flames.iter().any(|flame| flame.cell == new.cell && flame.until > board.now) {
            bomb.hasten(board.now + board.rules.chain_delay);
        }
        self.bombs.iter().copied().chain([bomb]).collect()
    }

    /// Calls `cover` with each tile that the bot's bomb on `centre` would reach once the others are gone.
    #[inline]
    pub fn blast_from(&self, centre: Cell, mut cover: impl FnMut(Cell)) {
        let (bomb, settled) = (self.me.next_bomb, self.settled());
        let meet = |cell| match self.view.board.tiles.tile(cell) {
            Tile::Soft if settled.opens(cell) != NEVER => meets(Tile::Floor, false, bomb.pierce),
            tile => meets(tile, false, bomb.pierce),
        };
        cast_blast(centre, bomb.range, meet, |tile| cover(tile.cell));
    }

    /// Those tiles, for a bomb where it stands.
    pub fn cross(&self) -> Vec<Cell> {
        let mut cross = Vec::with_capacity(16);
        self.blast_from(self.me.cell(), |cell| cross.push(cell));
        cross
    }

    /// Whether `cell` is a soft block that no bomb is going to break.
    #[inline]
    pub fn is_fresh_block(&self, cell: Cell) -> bool {
        self.view.board.tiles.tile(cell) == Tile::Soft && self.settled().opens(cell) == NEVER
    }

    /// Whether a blast on `cell` could hit an item that must not be bombed.
    pub fn is_fragile(&self, cell: Cell) -> bool {
        let view = self.view;
        let opening = || view.board.tiles.tile(cell) == Tile::Soft && !self.is_fresh_block(cell);
        let mut here = view.board.items.iter().filter(|item| item.cell == cell);
        here.any(|item| view.spare_items || view.value(&item.traits.kind) < 0.0)
            || (view.spare_items && view.worth_digging && opening())
    }

    pub fn opponents(&self) -> impl Iterator<Item = &'a BomberView> + use<'a> {
        let team = self.me.team;
        self.view.bombers.iter().filter(move |other| other.alive() && other.team != team)
    }

    /// The monsters that it hunts and that take more than any one flame to kill.
    pub fn fighters(&self) -> impl Iterator<Item = &'a MonsterView<'a>> + use<'a> {
        self.view.hunted().filter(|monster| !monster.species.fight.is_plain())
    }

    pub fn allies(&self) -> impl Iterator<Item = &'a BomberView> + use<'a> {
        let me = self.me;
        self.view
            .bombers
            .iter()
            .filter(move |b| b.alive() && b.team == me.team && b.seat != me.seat)
    }

    /// Another bomber's outlook: it is credited with perfect timing.
    pub fn outlook_of<'b>(&'b self, who: &'b BomberView, danger: &'b DangerMap) -> Outlook<'b> {
        Outlook::new(self.view, who, danger, self.doom.as_ref().map(|doom| &doom.lands))
    }

    /// The bot's own outlook, with its margin.
    pub fn outlook<'b>(&'b self, danger: &'b DangerMap, prowl: Option<&'b Prowl>) -> Outlook<'b> {
        let mut outlook = self.outlook_of(self.me, danger);
        (outlook.prowl, outlook.margin, outlook.avoid) = (prowl, self.skill.margin, &self.avoid);
        (outlook.timing, outlook.held_up) = (self.timing, self.held_up);
        outlook
    }

    pub fn prowl(&self, danger: &DangerMap, wariness: Wariness) -> Option<Prowl> {
        let clearance = if self.reckless { 0.0 } else { self.skill.enemy_clearance };
        Prowl::new(self.view, self.me, danger, clearance, wariness)
    }

    /// With no clearance, for when only staying alive until `bombs` have burnt out matters.
    pub fn bare_prowl(&self, danger: &DangerMap, bombs: &[Bomb]) -> Option<Prowl> {
        Prowl::new(self.view, self.me, danger, 0.0, Wariness::KeepAway(self.long_horizon(bombs)))
    }

    /// The most wary that it gets, with a bomb just `laid` or not.
    pub fn full_wariness(&self, bombs: &[Bomb], laid: bool) -> Wariness {
        match self.fed_up || self.reckless {
            true => Wariness::KeepAway(self.long_horizon(bombs).min(2 * FPS)),
            false => Wariness::KeepAhead {
                pause: self.skill.think + PAUSE,
                rearmed: self.rearmed(bombs, laid),
            },
        }
    }

    /// Frames until it has a bomb to lay.
    pub fn rearmed(&self, bombs: &[Bomb], laid: bool) -> u32 {
        let own = bombs.iter().filter(|bomb| bomb.owner == Some(self.me.seat));
        let back = own.map(|bomb| bomb.due.map_or(FPS / 3, |due| due.saturating_sub(self.now())));
        if self.me.spare_bombs > u8::from(laid) { 0 } else { back.min().unwrap_or(2 * FPS) }
    }

    /// How many frames ahead it guards against monsters. A remote bomb is a wall on demand.
    pub fn horizon(&self) -> u32 {
        if self.reckless {
            return FPS / 6;
        }
        if self.me.loadout.remote && self.me.spare_bombs > 1 {
            HORIZON_WITH_REMOTE
        } else {
            HORIZON
        }
    }

    /// The same, but until the bombs near it have burnt out, as they may be cutting off its retreat.
    pub fn long_horizon(&self, bombs: &[Bomb]) -> u32 {
        let near = bombs.iter().filter(|bomb| bomb.cell.distance(self.me.cell()) <= 6);
        let last_blast =
            near.filter_map(|bomb| bomb.due).max().map_or(0, |due| due.saturating_sub(self.now()));
        (last_blast + self.view.board.rules.flame + GETAWAY).clamp(self.horizon(), 4 * FPS)
    }

    /// How many refuges `who` could reach, counting no further than `enough`.
    pub fn refuges_of(&self, who: &BomberView, danger: &DangerMap, enough: usize) -> usize {
        Routes::search(&self.outlook_of(who, danger), Until::Refuges(enough)).refuges().min(enough)
    }
}

fn options(me: &BomberView) -> DangerOptions {
    // An item is no shelter: the bot itself may pick it up on the way to hide behind it.
    DangerOptions {
        viewer: Some(me.seat),
        items_stay: false,
        wary: true,
        ..DangerOptions::default()
    }
}

fn forecast(view: &View, bombs: Vec<Bomb>, options: &DangerOptions) -> DangerMap {
    let mut danger = DangerMap::with_bombs(&view.board, bombs, options);
    for menace in view.menaces.iter().filter(|menace| menace.is_deadly()) {
        danger.add_threat(menace.cell, menace.starts, menace.ends);
    }
    danger
}
