//! What can be read of a round's goal and of its carts.

use super::Game;
use crate::{
    grid::Cell,
    sim::{
        Cart, Crown,
        actors::Roster,
        config::Goal,
        mechanics::{crown::TheCrown, holdout, paint::Paintwork, points::Points},
        phase::Clock,
    },
};

impl Game {
    /// What `seat` has scored in this round, or the last one played.
    ///
    /// That is kills in `deathmatch`, tiles in `paint`, whole seconds in `crown`, monsters in
    /// `holdout`, and 0 otherwise.
    pub fn points(&self, seat: u8) -> i32 {
        self.points_together([seat])
    }

    /// The same for several seats. Parts of a second are added up too.
    pub(crate) fn points_together(&self, seats: impl IntoIterator<Item = u8>) -> i32 {
        let points = self.world.resource::<Points>();
        let sum = seats.into_iter().fold(0i32, |sum, seat| sum.saturating_add(points.of(seat)));
        sum / self.rules().goal().map_or(1, Points::unit)
    }

    /// Where the crown is, in that goal.
    pub fn crown(&self) -> Option<Crown> {
        self.world.resource::<TheCrown>().0
    }

    /// Each painted tile of floor, with the seat whose paint it has.
    pub fn paint(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.world.resource::<Paintwork>().on_floor(self.world.resource())
    }

    /// The cart that `seat` rides.
    pub fn cart(&self, seat: u8) -> Option<Cart> {
        self.world.get(self.world.resource::<Roster>().seat(seat)?).copied()
    }

    /// Once a tie has outlasted the clock: the frames until it is a draw.
    pub fn overtime_left(&self) -> Option<u32> {
        let battle = self.rules().battle().filter(|battle| battle.goal.is_for_points())?;
        let over = self.world.resource::<Clock>().played.checked_sub(battle.clock?)?;
        let is_playing = self.phase() == crate::sim::Phase::Playing;
        is_playing.then(|| battle.goal_rules.overtime.saturating_sub(over))
    }

    /// In `holdout`, the waves that have come in this round.
    pub fn waves(&self) -> Option<u32> {
        let played = self.world.resource::<Clock>().played;
        (self.rules().goal()? == Goal::Holdout).then(|| holdout::waves_so_far(self.rules(), played))
    }
}
