//! What a bot is shown of the round's goal and of the carts. The window shows people the same.

use bevy_ecs::world::World;

use crate::{
    grid::Cell,
    sim::{
        Cart, Crown,
        actors::Roster,
        config::{Goal, GoalSpec, Revenge, Rulebook},
        mechanics::{crown::TheCrown, paint::Paintwork},
    },
};

#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub goal: Goal,
    pub figures: GoalSpec,
    pub crown: Option<Crown>,
    /// Each painted tile, with its seat.
    pub paint: Vec<(Cell, u8)>,
    /// Each cart, after its seat.
    pub carts: Vec<(u8, Cart)>,
}

impl Standing {
    /// `None` in a campaign, and in survival without carts.
    pub fn of(world: &World, rules: &Rulebook) -> Option<Self> {
        let battle = rules.battle()?;
        let seats = (1..).zip(&world.resource::<Roster>().bombers);
        let carts = seats.filter_map(|(seat, &entity)| Some((seat, *world.get(entity)?)));
        (battle.goal != Goal::Survival || battle.revenge != Revenge::Off).then(|| Self {
            goal: battle.goal,
            figures: battle.goal_rules,
            crown: world.resource::<TheCrown>().0,
            paint: world.resource::<Paintwork>().on_floor(world.resource()).collect(),
            carts: carts.collect(),
        })
    }

    pub fn cart(&self, seat: u8) -> Option<Cart> {
        self.carts.iter().find(|&&(rider, _)| rider == seat).map(|&(_, cart)| cart)
    }
}
