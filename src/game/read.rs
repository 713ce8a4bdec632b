//! Everything that can be read from a game.

use bevy_ecs::world::World;

use super::{Game, bot};
use crate::{
    grid::{Cell, Mark, Tile},
    sim::{
        BomberView, Intent, MonsterView, Password, PendingRelease, Phase,
        actors::{Life, Roster},
        battle::BattleState,
        bomber::{self, Control, Picked, Powers},
        campaign::CampaignState,
        config::{Config, Counts, Flood, GameRules, Id, MapSpec, Progress},
        field::{Field, FieldRef, WallChange, Walls},
        invariants,
        mechanics::{sudden_death, survival::DrawWindow},
        monster,
        phase::Clock,
        world,
    },
};

/// Where a campaign stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageView {
    /// The stage, from 1.
    pub number: u32,
    /// Whether this is the bonus stage after it.
    pub bonus: bool,
    /// Lives, the one being played included.
    pub lives: u32,
    /// Stages cleared in this game, bonus stages aside.
    pub cleared: u32,
    /// Whether the exit works.
    pub door_open: bool,
    /// How often the last stage has been cleared in this game.
    pub laps: u32,
    /// Whether the clock has run out and brought [the flood](Game::flood).
    pub flooded: bool,
}

pub(super) fn intents(world: &World) -> impl Iterator<Item = Intent> {
    let bombers = world.resource::<Roster>().bombers.iter();
    bombers.filter_map(|&entity| Some(world.get::<Control>(entity)?.used))
}

impl Game {
    /// The config it was made from.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The frame about to be played. Frame 0 is the first after the first banner.
    pub fn frame(&self) -> u64 {
        self.clock().frame(self.rules())
    }

    /// Calls of [`Game::step`] so far, those of the first banner included.
    pub fn steps(&self) -> u64 {
        self.clock().steps
    }

    /// The step on which frame 0 is played.
    #[cfg(feature = "online")]
    pub(crate) fn first_step_of_play(&self) -> u64 {
        self.rules().intro().into()
    }

    /// Where the game stands.
    pub fn phase(&self) -> Phase {
        self.clock().phase
    }

    /// Frames since this phase began.
    pub fn phase_age(&self) -> u64 {
        self.clock().steps.saturating_sub(self.clock().since)
    }

    /// Frames left on the stage's or round's clock, if it has one.
    pub fn time_left(&self) -> Option<u32> {
        world::time_left(&self.world)
    }

    /// The bomb field.
    pub fn field(&self) -> FieldRef<'_> {
        Field::of(&self.world)
    }

    /// Every bomber, by seat.
    pub fn bombers(&self) -> impl Iterator<Item = BomberView> {
        bomber::views(&self.world)
    }

    /// The bomber in `seat`, counted from 1.
    pub fn bomber(&self, seat: u8) -> Option<BomberView> {
        bomber::view(&self.world, self.world.resource::<Roster>().seat(seat)?)
    }

    /// The items that `seat` has picked up in this round, or this try at a stage, in order.
    pub fn items_picked(&self, seat: u8) -> impl Iterator<Item = &Id> {
        let entity = self.world.resource::<Roster>().seat(seat);
        let picked = entity.and_then(|entity| self.world.get::<Picked>(entity));
        let kinds = picked.into_iter().flat_map(|picked| &picked.0);
        kinds.filter_map(|&kind| Some(&self.rules().items.get(usize::from(kind))?.traits.kind))
    }

    /// The starts of this stage's or round's map, start 1 first.
    pub fn starts(&self) -> &[Cell] {
        self.map().starts()
    }

    /// Whether `cell` holds a hard block that fell or closed there, and was not laid out.
    pub fn has_fallen(&self, cell: Cell) -> bool {
        if self.field().tiles().get(cell) != Some(&Tile::Hard) {
            return false;
        }
        let opens_here = |change: &WallChange| change.cell == cell && change.becomes == Tile::Floor;
        let opens = |walls: &Walls| walls.coming().iter().any(opens_here);
        let map = self.map();
        map.marks().get(cell) != Some(&Mark::Hard)
            || (opens(&map.walls) && !opens(self.field().walls()))
    }

    /// Every monster, oldest first, with those that have just died.
    pub fn monsters(&self) -> impl Iterator<Item = MonsterView<'_>> {
        monster::views(&self.world, self.rules())
    }

    /// The intents that the last frame was played with, by seat.
    pub fn intents(&self) -> impl Iterator<Item = Intent> {
        intents(&self.world)
    }

    /// The bot that plays `seat`.
    pub fn bot(&self, seat: u8) -> Option<&bot::Bot> {
        self.bots.get(seat)
    }

    /// What a bot is shown of this frame.
    pub fn view(&self) -> bot::View<'_> {
        bot::View::of(&self.world, self.rules())
    }

    /// Where the campaign stands; `None` in a battle.
    pub fn stage(&self) -> Option<StageView> {
        let state = self.world.get_resource::<CampaignState>()?;
        let campaign = self.rules().campaign()?;
        let passed = campaign.progress.stage - 1 + state.cleared;
        Some(StageView {
            number: state.stage as u32 + 1,
            bonus: state.bonus,
            lives: state.lives,
            cleared: state.cleared,
            door_open: state.attempt.door_open,
            laps: passed / campaign.stages.len() as u32,
            flooded: !state.bonus && campaign.timeout.is_some() && self.time_left() == Some(0),
        })
    }

    /// The monsters that the end of a stage's clock brings, scaled by the difficulty.
    pub fn flood(&self) -> Option<Flood> {
        let campaign = self.rules().campaign()?;
        let (kind, count) = campaign
            .timeout
            .filter(|_| campaign.stages.iter().any(|stage| stage.clock.is_some()))?;
        Some(Flood { kind: self.rules().monsters[usize::from(kind)].id.clone(), count })
    }

    /// The releases of monsters that have been set off and are still to come, soonest first.
    pub fn pending_releases(&self) -> impl Iterator<Item = PendingRelease> {
        let state = self.world.get_resource::<CampaignState>();
        state.into_iter().flat_map(|state| state.attempt.releases.coming(self.field().now()))
    }

    /// The monsters that stage `number` starts with, scaled by the difficulty.
    pub fn stage_monsters(&self, number: u32) -> Option<Counts> {
        let rules = self.rules();
        let stage = rules.campaign()?.stages.get((number as usize).checked_sub(1)?)?;
        let named = |&(kind, count)| (rules.monsters[usize::from(kind)].id.clone(), count);
        Some(stage.monsters.iter().map(named).collect())
    }

    /// The stage, and the lead's score and items, to carry on from later.
    pub fn progress(&self) -> Option<Progress> {
        let mark_hidden = self.rules().campaign()?.progress.mark_hidden;
        let (stage, score) = (self.stage()?.number, self.bomber(1)?.tally.score);
        Some(Progress { stage, score, items: self.lead_powers()?.items, mark_hidden })
    }

    /// The 1985 game's password for this point; `None` in a battle or beyond stage 50.
    pub fn password(&self) -> Option<Password> {
        let Progress { stage, score, mark_hidden, .. } = self.progress()?;
        let password = Password::new(stage, score, &self.lead_powers()?.loadout).ok()?;
        Some(Password { mark_hidden, ..password })
    }

    /// Each scored round's winner: a team's lowest seat, or `None` for a draw.
    pub fn rounds(&self) -> &[Option<u8>] {
        self.world.get_resource::<BattleState>().map_or(&[], |state| &state.rounds)
    }

    /// The lowest seat of the team that has taken the match.
    pub fn winner(&self) -> Option<u8> {
        self.world.get_resource::<BattleState>()?.champion(self.rules().battle()?)
    }

    /// Once at most one team is left: the frames that it must still survive to take the round.
    pub fn draw_window_left(&self) -> Option<u32> {
        let closes = self.world.resource::<DrawWindow>().closes?;
        (self.phase() == Phase::Playing).then(|| closes.saturating_sub(self.clock().played))
    }

    /// Which arena this round is on: 0 for `map`, then those of `other_maps`.
    pub fn arena_index(&self) -> usize {
        self.world.get_resource::<BattleState>().map_or(0, |state| state.arena)
    }

    /// Once sudden death has begun: the blocks still to fall, each with the frames until it does.
    pub fn coming_blocks(&self) -> impl Iterator<Item = (Cell, u32)> {
        sudden_death::coming_blocks(&self.world)
    }

    /// Frames until sudden death begins, or 0 once it has. `None` in a game that has none.
    #[cfg(feature = "gui")]
    pub(crate) fn frames_to_sudden_death(&self) -> Option<u32> {
        let (timetable, played) = sudden_death::timetable(&self.world)?;
        Some(timetable.hurry.saturating_sub(played))
    }

    /// As [`Game::coming_blocks`], but from the start of the round.
    #[cfg(feature = "gui")]
    pub(crate) fn sudden_death_blocks(&self) -> impl Iterator<Item = (Cell, u32)> {
        let timetable = sudden_death::timetable(&self.world);
        timetable.into_iter().flat_map(|(timetable, played)| timetable.blocks_from(played))
    }

    /// Checks what must always hold, such as that nobody is inside a block. For tests and soaks.
    pub fn check_invariants(&self) -> Result<(), String> {
        invariants::check(&self.world)
    }

    fn map(&self) -> &MapSpec {
        match self.rules().battle() {
            Some(battle) => &battle.arenas[self.arena_index()].map,
            None => self.world.resource::<CampaignState>().map(self.rules()),
        }
    }

    fn clock(&self) -> &Clock {
        self.world.resource()
    }

    /// What the lead will have when play next begins, without what a stage's own rules lend it.
    fn lead_powers(&self) -> Option<Powers> {
        let lead = self.world.resource::<Roster>().seat(1)?;
        let powers = self.world.get::<Powers>(lead)?;
        let alive = self.world.get::<Life>(lead)?.alive();
        let usual = &self.world.resource::<GameRules>().0;
        Some(match alive {
            false => powers.after_death(usual),
            true if usual.is_the_same_as(self.rules()) => powers.clone(),
            true => powers.under(usual),
        })
    }
}
