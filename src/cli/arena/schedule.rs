//! Which games are played, and what each is called in a file's name.

/// One game of a schedule.
pub(super) struct Game {
    pub seed: u64,
    /// The number of each seat's bot, from 0.
    pub seating: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub first_seed: u64,
    pub seeds: u32,
    pub bots: usize,
    /// Whether each pair plays each seed from both seats. If not, all play it together.
    pub in_pairs: bool,
}

impl Schedule {
    pub fn seats(&self) -> usize {
        if self.in_pairs { 2 } else { self.bots }
    }

    pub fn count(&self) -> u64 {
        let each_seed = if self.in_pairs { self.bots * (self.bots - 1) } else { 1 };
        u64::from(self.seeds).saturating_mul(each_seed as u64)
    }

    pub fn games(&self) -> impl Iterator<Item = Game> {
        let seeds = (0..self.seeds).map(|nth| self.first_seed.wrapping_add(nth.into()));
        seeds.flat_map(|seed| self.seatings().map(move |seating| Game { seed, seating }))
    }

    /// The seed; in pairs, also who sat where, as in `7-2v1`. Bots count from 1.
    pub fn tag(&self, Game { seed, seating }: &Game) -> String {
        match self.in_pairs {
            true => format!("{seed}-{}v{}", seating[0] + 1, seating[1] + 1),
            false => seed.to_string(),
        }
    }

    /// The tags of the scheduled games that the numbers in a file's name could stand for.
    pub fn tags_in(&self, name: &str) -> Vec<String> {
        let numbers = name.split(|ch: char| !ch.is_ascii_digit()).flat_map(str::parse);
        let numbers: Vec<u64> = numbers.collect();
        let bot = |number: u64| (number as usize).checked_sub(1).filter(|&bot| bot < self.bots);
        let game = |numbers: &[u64]| {
            let seating = match *numbers {
                [_, one, other] if one != other => vec![bot(one)?, bot(other)?],
                [_] => (0..self.bots).collect(),
                _ => return None,
            };
            let is_played = numbers[0].wrapping_sub(self.first_seed) < self.seeds.into();
            is_played.then_some(Game { seed: numbers[0], seating })
        };
        let games = numbers.windows(if self.in_pairs { 3 } else { 1 }).filter_map(game);
        games.map(|game| self.tag(&game)).collect()
    }

    fn seatings(&self) -> impl Iterator<Item = Vec<usize>> + use<> {
        let (together, paired) = match self.in_pairs {
            true => (None, self.bots),
            false => (Some((0..self.bots).collect()), 0),
        };
        let both_ways = move |a| (a + 1..paired).flat_map(move |b| [vec![a, b], vec![b, a]]);
        together.into_iter().chain((0..paired).flat_map(both_ways))
    }
}
