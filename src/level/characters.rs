//! Who looks like whom.

use crate::sim::config::CHARACTERS;

/// A character for each seat, no two alike. Who has not `chosen` has their seat's own, if it is free.
pub(crate) fn deal_characters(chosen: &[Option<u8>]) -> Vec<u8> {
    let seats = 0..chosen.len();
    let mut characters = vec![None; chosen.len()];
    let usual = seats.clone().map(|index| (index, Some(index as u8 + 1)));
    let any = seats.flat_map(|index| (1..=CHARACTERS).map(move |it| (index, Some(it))));
    for (index, wanted) in chosen.iter().copied().enumerate().chain(usual).chain(any) {
        let exists = wanted.is_some_and(|character| (1..=CHARACTERS).contains(&character));
        if exists && characters[index].is_none() && !characters.contains(&wanted) {
            characters[index] = wanted;
        }
    }
    characters.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_comes_before_a_seats_own_character_and_no_two_are_alike() {
        assert_eq!(deal_characters(&[None, Some(1), Some(1), Some(99), None]), [2, 1, 3, 4, 5]);
    }
}
