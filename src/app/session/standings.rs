//! Who came where in a match, and in the cup that it is a part of.

use std::{cmp::Reverse, sync::Arc};

use super::{Live, Setup, live::Recipe};
use crate::{
    level::cup::{Cup, Standing},
    sim::config::Goal,
};

/// A cup that is being played.
#[derive(Clone)]
pub(in crate::app) struct CupRun {
    pub standing: Standing,
    /// With the arenas. A guest has none, as the host sends each match.
    pub(super) cup: Option<Arc<Cup>>,
}

impl Setup {
    /// The first match of `cup`.
    pub(crate) fn of_cup(cup: Arc<Cup>, recipe: Recipe) -> Self {
        let (source, level) = cup.arenas[0].clone();
        Self {
            cup: Some(CupRun { standing: Standing::at_the_start(&cup), cup: Some(cup) }),
            ..Self::new(source, level, recipe)
        }
    }
}

/// The place of each of `merits`, from 1. Equals share a place, and `sides` count once each.
fn places<T: Ord>(merits: &[T], sides: &[u8]) -> Vec<usize> {
    let is_first_of_side = |index: usize| !sides[..index].contains(&sides[index]);
    let place = |merit: &T| {
        1 + (0..merits.len())
            .filter(|&other| merits[other] > *merit && is_first_of_side(other))
            .count()
    };
    merits.iter().map(place).collect()
}

impl Live {
    fn teams(&self) -> Vec<u8> {
        self.game.bombers().map(|bomber| bomber.team).collect()
    }

    /// Each seat's place in the match, from 1, which is that of its team.
    ///
    /// Rounds won come first, then the last round's points, then how long it lasted in that round.
    pub fn places(&self) -> Vec<usize> {
        let (game, teams) = (&self.game, self.teams());
        let is_survival =
            game.config().battle().is_some_and(|battle| battle.goal == Goal::Survival);
        let merit = |&team: &u8| {
            let members = || game.bombers().filter(move |bomber| bomber.team == team);
            let wins = members().map(|bomber| bomber.tally.wins).max();
            let points = game.points_together(members().map(|bomber| bomber.seat));
            let dead_for = members().map(|bomber| bomber.dead_for).min().filter(|_| is_survival);
            (wins, points, Reverse(dead_for))
        };
        places(&teams.iter().map(merit).collect::<Vec<_>>(), &teams)
    }

    /// What each seat gets for its place in this match of a cup. A lost holdout gives nothing.
    pub fn cup_gains(&self) -> Option<Vec<u32>> {
        let table = &self.setup.cup.as_ref()?.standing.points;
        let gain = |place: usize| table.get(place - 1).filter(|_| self.game.winner().is_some());
        Some(self.places().into_iter().map(|place| gain(place).copied().unwrap_or(0)).collect())
    }

    /// Each seat's points in the cup, with this match's.
    pub fn cup_points(&self) -> Option<Vec<u32>> {
        let earlier = self.setup.cup.as_ref()?.standing.earlier.iter().chain(std::iter::repeat(&0));
        Some(
            self.cup_gains()?
                .into_iter()
                .zip(earlier)
                .map(|(gain, earlier)| gain + earlier)
                .collect(),
        )
    }

    /// Each seat's place in the cup. A tie goes by this match.
    pub fn cup_places(&self) -> Option<Vec<usize>> {
        let merits: Vec<_> =
            self.cup_points()?.into_iter().zip(self.places().into_iter().map(Reverse)).collect();
        // In a holdout all are one team, but they have not been in the matches before it.
        let seats = self.game.config().seats.iter().zip(1..);
        Some(places(
            &merits,
            &seats.map(|(seat, number)| seat.team.unwrap_or(number)).collect::<Vec<_>>(),
        ))
    }

    /// Whether this match, once over, ends a cup.
    pub fn ends_a_cup(&self) -> bool {
        self.setup.cup.as_ref().is_some_and(|run| run.standing.is_last_match())
    }

    /// The cup's next match, or its first again, or else a rematch.
    pub fn next_match(&self) -> Setup {
        let Some((CupRun { standing, cup: Some(cup) }, points)) =
            self.setup.cup.clone().zip(self.cup_points())
        else {
            return self.setup.clone();
        };
        let (index, earlier) =
            if standing.is_last_match() { (0, Vec::new()) } else { (standing.index + 1, points) };
        let (source, level) = cup.arenas[index].clone();
        let cup =
            Some(CupRun { standing: Standing { index, earlier, ..standing }, cup: Some(cup) });
        Setup { source, level, cup, ..self.setup.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_share_a_place_and_a_team_takes_up_one() {
        assert_eq!(places(&[3, 5, 3, 1], &[1, 2, 3, 4]), [2, 1, 2, 4]);
        assert_eq!(places(&[5, 2, 5, 2, 0], &[1, 2, 1, 2, 3]), [1, 2, 1, 2, 3]);
    }
}
