//! A room's code, and the ways to reach a room.

use std::{fmt, net::SocketAddr, str::FromStr};

use crate::level::text::printable;

/// Crockford's base 32. It has no I, L, O or U, so nothing in it looks like anything else.
const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const SECRET_DIGITS: usize = 10;
/// The secret, one digit for the way, and one to check.
const LENGTH: usize = SECRET_DIGITS + 2;
const LONGEST_PLACE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Code {
    /// 50 random bits, from which the host's key is derived.
    pub(super) secret: u64,
    pub way: Way,
}

/// How a guest finds the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Way {
    Lan,
    Address,
    OwnRelay,
    /// With its place in the list of them.
    PublicRelay(u8),
}

/// What a code cannot hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    Address(SocketAddr),
    /// A relay's URL.
    Relay(String),
}

/// Where a host opens its room.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reach {
    PublicRelays,
    Lan,
    At(Place),
}

/// All that it takes to join: `CODE`, or `CODE@PLACE`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invitation {
    pub code: Code,
    pub place: Option<Place>,
}

impl Code {
    pub const LETTERS: &str = ALPHABET;
    pub const LENGTH: usize = LENGTH;

    pub(super) fn new(random: u64, way: Way) -> Self {
        Self { secret: random % (1 << (5 * SECRET_DIGITS)), way }
    }
}

/// A 5-bit CRC. It catches every wrong digit, and every swap of two neighbours.
fn check_digit(digits: &[u8]) -> u8 {
    digits.iter().fold(0, |sum, digit| {
        let shifted = (sum ^ digit) << 1;
        if shifted < 32 { shifted } else { shifted ^ 0b10_0101 }
    })
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let secret = (0..SECRET_DIGITS).rev().map(|place| (self.secret >> (5 * place)) as u8 % 32);
        let way = match self.way {
            Way::Lan => 0,
            Way::Address => 1,
            Way::OwnRelay => 2,
            Way::PublicRelay(index) => 3 + index,
        };
        let mut digits: Vec<u8> = secret.chain([way]).collect();
        digits.push(check_digit(&digits));
        let letter = |&digit: &u8| char::from(ALPHABET.as_bytes()[usize::from(digit)]);
        let groups = digits.chunks(4).map(|group| String::from_iter(group.iter().map(letter)));
        out.write_str(&Vec::from_iter(groups).join("-"))
    }
}

impl FromStr for Code {
    type Err = String;

    /// Case, spaces and punctuation do not matter, as chat programs change dashes and add quotes.
    fn from_str(text: &str) -> Result<Self, String> {
        let digit = |letter: char| {
            let meant = match letter.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                other => other,
            };
            let digit = ALPHABET.find(meant).map(|digit| digit as u8);
            digit.ok_or_else(|| format!("a code has no `{letter}` in it"))
        };
        let letters = text.chars().filter(|letter| letter.is_alphanumeric());
        let digits = letters.map(digit).collect::<Result<Vec<u8>, _>>()?;
        if digits.len() != LENGTH {
            return Err(format!("a code has {LENGTH} letters and digits, not {}", digits.len()));
        } else if check_digit(&digits[..LENGTH - 1]) != digits[LENGTH - 1] {
            return Err("this code has a typing mistake in it".into());
        }
        let way = match digits[SECRET_DIGITS] {
            0 => Way::Lan,
            1 => Way::Address,
            2 => Way::OwnRelay,
            digit => Way::PublicRelay(digit - 3),
        };
        let secret = digits[..SECRET_DIGITS].iter().fold(0, |sum, &it| sum << 5 | u64::from(it));
        Ok(Self { secret, way })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(out),
            Self::Relay(url) => out.write_str(&printable(url)),
        }
    }
}

impl Place {
    pub fn relay(url: &str) -> Result<Self, String> {
        let url = url.trim();
        let scheme = url.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
        if !matches!(scheme.as_deref(), Some("http" | "https")) {
            Err("a relay's URL begins with https:// or http://".into())
        } else if url.len() > LONGEST_PLACE {
            Err(format!("a relay's URL has at most {LONGEST_PLACE} characters"))
        } else {
            Ok(Self::Relay(url.into()))
        }
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse() {
            Ok(address) => Ok(Self::Address(address)),
            Err(_) if text.contains("://") => Self::relay(text),
            Err(_) => Err("write an address as IP:PORT, like 192.168.1.5:4000".into()),
        }
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.code.fmt(out)?;
        self.place.iter().try_for_each(|place| write!(out, "@{place}"))
    }
}

impl FromStr for Invitation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('@') {
            Some((code, place)) => Ok(Self { code: code.parse()?, place: Some(place.parse()?) }),
            None => Ok(Self { code: text.parse()?, place: None }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_its_secret_its_way_and_a_check() {
        // The CRC doubles the last digit but one twice, and the last once: 1 * 4 ^ 1 * 2 = 6.
        assert_eq!(Code::new(1, Way::Address).to_string(), "0000-0000-0116");
    }

    #[test]
    fn a_code_is_read_however_it_is_typed_or_pasted() {
        for text in
            ["0000-0000-0116", " oooo OOOO oIl6\n", "\u{201c}0000\u{2013}0000\u{2013}0116.\u{201d}"]
        {
            assert_eq!(text.parse(), Ok(Code::new(1, Way::Address)), "{text}");
        }
        for (text, cause) in [("0000-0000-011", "not 11"), ("U000-0000-0116", "no `U`")] {
            assert!(text.parse::<Code>().unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn every_wrong_letter_and_every_swap_of_neighbours_is_caught() {
        let code = Code::new(0x2_9E37_79B9_7F4A, Way::PublicRelay(2));
        let letters = code.to_string().replace('-', "").into_bytes();
        let mut typos = Vec::new();
        for place in 0..LENGTH {
            for wrong in ALPHABET.bytes() {
                typos.push_mut(letters.clone())[place] = wrong;
            }
            typos.push_mut(letters.clone()).swap(place, place.saturating_sub(1));
        }
        for typo in typos {
            let read = str::from_utf8(&typo).unwrap().parse::<Code>();
            assert_eq!(read.ok(), (typo == letters).then_some(code));
        }
    }

    #[test]
    fn an_invitation_may_name_an_address_or_a_relay() {
        for text in ["0000-0000-0116@[::1]:4000", "0000-0000-0116@https://relay.example"] {
            assert_eq!(text.parse::<Invitation>().unwrap().to_string(), text);
        }
        assert!("0000-0000-0116@10.0.0.1".parse::<Invitation>().unwrap_err().contains("IP:PORT"));
    }
}
