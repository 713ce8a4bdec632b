//! All that a bot is shown.

use bevy_ecs::world::World;

use super::standing::Standing;
use crate::{
    grid::Cell,
    sim::{
        BomberView, FPS, Menace, MonsterView, TILE, Walker, bomber,
        campaign::CampaignState,
        config::{Effect, Harm, Id, ItemSpec, RemoteMode, Rulebook},
        field::{Board, Field},
        mechanics, monster,
        units::TOP_SPEED,
        world::time_left,
    },
};

/// With less than this on the clock, and as much again for each monster, a bot gives the power-up up.
const LAST_CALL: u32 = 25 * FPS;

/// One frame as a player sees it: never what a block hides, never a random stream.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The field.
    pub board: Board,
    /// Every bomber, the bot's own included.
    pub bombers: Vec<BomberView>,
    /// The living monsters.
    pub monsters: Vec<MonsterView<'a>>,
    /// A tile to go to: the open exit.
    pub goal: Option<Cell>,
    /// Kinds not worth the default of 1. At 0 a kind is ignored; below, avoided and never bombed.
    pub item_values: Vec<(&'a Id, f32)>,
    /// Whether every item must be kept from flames, as in the campaign.
    pub spare_items: bool,
    /// Whether blocks may still hide something that is wanted.
    pub worth_digging: bool,
    /// Tiles that turn deadly for good, each with the frames until it does.
    pub doomed: Vec<(Cell, u32)>,
    /// Whose flames harm whom.
    pub harm: Harm,
    /// Which remote bombs a press fires.
    pub remote_mode: RemoteMode,
    /// How near, in units, a monster kills.
    pub touch: i32,
    /// What monsters' moves and shots are about to hit.
    pub(crate) menaces: Vec<Menace>,
    pub(crate) standing: Option<Standing>,
    /// The seat of a campaign's rival, while it lives.
    pub(crate) rival: Option<u8>,
    /// Whether monsters are there to be killed, and not only to be kept away from.
    pub(crate) hunts_monsters: bool,
    /// Where the others were, by seat, when the bot last saw them. `bombers` has its guess at now.
    pub(crate) seen: Vec<(u8, Walker)>,
    /// What each kind of item does, where that is known.
    item_kinds: &'a [ItemSpec],
}

impl<'a> View<'a> {
    /// A board with these bombers and nothing else, under the usual rules.
    pub fn new(board: Board, bombers: Vec<BomberView>) -> Self {
        Self {
            board,
            bombers,
            monsters: Vec::new(),
            goal: None,
            item_values: Vec::new(),
            spare_items: false,
            worth_digging: true,
            doomed: Vec::new(),
            harm: Harm { own: true, team: false },
            remote_mode: RemoteMode::Oldest,
            touch: TILE * 6 / 10,
            menaces: Vec::new(),
            standing: None,
            rival: None,
            hunts_monsters: true,
            seen: Vec::new(),
            item_kinds: &[],
        }
    }

    pub(in crate::game) fn of(world: &World, rules: &'a Rulebook) -> Self {
        let mut view = Self::new(Field::of(world).board(), bomber::views(world).collect());
        view.monsters.extend(monster::views(world, rules).filter(|m| m.dead_for.is_none()));
        mechanics::each(|mechanic| mechanic.foretell_doom(world, &mut view.doomed));
        view.item_values.extend(rules.items.iter().filter_map(|item| match item.effect {
            Effect::Exit => Some((&item.traits.kind, 0.0)),
            Effect::Skull => Some((&item.traits.kind, -1.0)),
            _ => None,
        }));
        (view.harm, view.remote_mode) = (rules.bomber.harm, rules.bomber.remote_mode);
        view.touch = rules.bomber.touch;
        view.item_kinds = &rules.items;
        view.menaces = mechanics::attacks::menaces(world, rules);
        view.standing = Standing::of(world, rules);
        view.rival = rules.rival().filter(|&seat| view.bomber(seat).is_some_and(BomberView::alive));
        if let Some(state @ CampaignState { attempt, .. }) = world.get_resource() {
            let needs_no_exit = attempt.exit.is_none() && !state.bonus;
            let exit_seen = view.board.items.iter().any(|item| Some(item.cell) == attempt.exit);
            let time_to_look = time_left(world)
                .is_none_or(|left| left > LAST_CALL * (1 + view.monsters.len() as u32));
            view.spare_items = true;
            view.worth_digging =
                !(exit_seen || needs_no_exit) || (attempt.power_up_hidden && time_to_look);
            view.goal = attempt.exit.filter(|_| attempt.door_open);
        }
        view
    }

    /// A copy for the rival, who is after the players alone, and digs only to get at them.
    pub(crate) fn for_the_rival(&self) -> Self {
        Self { goal: None, worth_digging: true, hunts_monsters: false, ..self.clone() }
    }

    /// The monsters that are there to be killed.
    pub(crate) fn hunted(&self) -> impl Iterator<Item = &MonsterView<'a>> {
        self.monsters.iter().filter(|_| self.hunts_monsters)
    }

    /// Whether it has a boss to beat.
    pub(crate) fn has_a_boss(&self) -> bool {
        self.hunted().any(|monster| monster.species.fight.is_boss)
    }

    /// A copy without what someone else's game may have, and ours never does.
    pub(crate) fn made_sound(&self) -> Self {
        let mut view = self.clone();
        let is_on_map = |cell| self.board.tiles.contains(cell);
        view.bombers.retain(|bomber| is_on_map(bomber.cell()));
        view.monsters.retain(|monster| is_on_map(monster.walker.cell()));
        for monster in &mut view.monsters {
            monster.deed = monster.deed.filter(|deed| deed.to.is_none_or(is_on_map));
        }
        view.doomed.retain(|&(cell, _)| is_on_map(cell));
        view.goal = view.goal.filter(|&cell| is_on_map(cell));
        view.touch = view.touch.clamp(0, TILE);
        for bomber in &mut view.bombers {
            bomber.speed = bomber.speed.clamp(1, TOP_SPEED);
        }
        view
    }

    pub(crate) fn bomber(&self, seat: u8) -> Option<&BomberView> {
        self.bombers.iter().find(|bomber| bomber.seat == seat)
    }

    pub(crate) fn last_seen(&self, bomber: &BomberView) -> Walker {
        let seen = self.seen.iter().find(|&&(seat, _)| seat == bomber.seat);
        seen.map_or(bomber.walker, |&(_, walker)| walker)
    }

    /// How many tiles have the paint of `seat`.
    pub(crate) fn painted_by(&self, seat: u8) -> usize {
        let paint = self.standing.iter().flat_map(|standing| &standing.paint);
        paint.filter(|&&(_, painter)| painter == seat).count()
    }

    pub(crate) fn value(&self, kind: &Id) -> f32 {
        self.item_values.iter().find(|(known, _)| *known == kind).map_or(1.0, |&(_, value)| value)
    }

    /// Whether an item of this kind gives a way to move bombs.
    pub(crate) fn gives_a_trick(&self, kind: &Id) -> bool {
        let known = self.item_kinds.iter().find(|item| item.traits.kind == *kind);
        known.is_some_and(|item| {
            matches!(item.effect, Effect::Kick | Effect::Punch | Effect::Throw | Effect::Line)
        })
    }

    /// Whether a flame from `owner`'s bomb would harm `bomber`, invincibility aside.
    pub(crate) fn harms(&self, owner: Option<u8>, bomber: &BomberView) -> bool {
        let team = |seat| self.bomber(seat).map(|other| other.team);
        !bomber.loadout.flamepass && self.harm.applies(owner, bomber.seat, team)
    }
}
