//! The plain fields of an object in Ruby's Marshal format. All else is stepped over: nothing that
//! the bytes describe is ever built.

use std::collections::BTreeMap;

const VERSION: [u8; 2] = [4, 8];
/// How deep values may lie inside one another. A profile's go to 4.
const MAX_DEPTH: usize = 32;

/// Text stays where it is in the bytes, so that links to it take no memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plain<'a> {
    Nil,
    Bool(bool),
    Integer(i64),
    /// A string or a symbol.
    Text(&'a [u8]),
    /// Anything that is not plain.
    Other,
}

pub(super) struct Object<'a> {
    pub class: &'a [u8],
    /// By name, with its `@`.
    pub fields: BTreeMap<&'a [u8], Plain<'a>>,
}

/// `None` if the bytes are damaged, nested too deeply, or not an object's.
pub(super) fn read_object(bytes: &[u8]) -> Option<Object<'_>> {
    let bytes = bytes.strip_prefix(&VERSION)?.strip_prefix(b"o")?;
    let mut reader = Reader { bytes, symbols: Vec::new(), objects: vec![Plain::Other], depth: 0 };
    let class = reader.text()?;
    let fields = (0..reader.length()?).map(|_| Some((reader.text()?, reader.value()?)));
    Some(Object { class, fields: fields.collect::<Option<_>>()? })
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// Each in the order met: later values link back to them by number.
    symbols: Vec<Plain<'a>>,
    objects: Vec<Plain<'a>>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn value(&mut self) -> Option<Plain<'a>> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
        let value = match self.byte()? {
            b'0' => Plain::Nil,
            b'T' => Plain::Bool(true),
            b'F' => Plain::Bool(false),
            b'i' => Plain::Integer(self.integer()?),
            b':' => {
                let symbol = Plain::Text(self.counted_bytes()?);
                *self.symbols.push_mut(symbol)
            }
            b'"' => {
                let string = Plain::Text(self.counted_bytes()?);
                *self.objects.push_mut(string)
            }
            b';' => self.length().and_then(|index| self.symbols.get(index).copied())?,
            b'@' => self.length().and_then(|index| self.objects.get(index).copied())?,
            // A value with fields of its own, as a string has its encoding.
            b'I' => {
                let value = self.value()?;
                self.skip_entries(2).map(|()| value)?
            }
            // A module's or a subclass's name, and the value that has it.
            b'e' | b'C' => self.text().and_then(|_| self.value())?,
            tag => {
                self.objects.push(Plain::Other);
                self.skip(tag).map(|()| Plain::Other)?
            }
        };
        self.depth -= 1;
        Some(value)
    }

    fn skip(&mut self, tag: u8) -> Option<()> {
        match tag {
            // A float, a class or a module.
            b'f' | b'c' | b'm' => self.counted_bytes().map(drop),
            // A big number: its sign, and its digits of 16 bits.
            b'l' => {
                let digits = self.byte().and_then(|_| self.length())?;
                self.bytes.split_off(..digits.checked_mul(2)?).map(drop)
            }
            b'/' => self.counted_bytes().and_then(|_| self.byte()).map(drop),
            b'[' => self.skip_entries(1),
            b'{' => self.skip_entries(2),
            // A hash with a default.
            b'}' => self.skip_entries(2).and_then(|()| self.value()).map(drop),
            // An object or a struct.
            b'o' | b'S' => self.text().and_then(|_| self.skip_entries(2)),
            // Objects that write themselves, as bytes or as another value.
            b'u' => self.text().and_then(|_| self.counted_bytes()).map(drop),
            b'U' => self.text().and_then(|_| self.value()).map(drop),
            _ => None,
        }
    }

    /// A count, and that many entries of `values` each.
    fn skip_entries(&mut self, values: usize) -> Option<()> {
        (0..self.length()?.checked_mul(values)?).try_for_each(|_| self.value().map(drop))
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        if let Plain::Text(text) = self.value()? { Some(text) } else { None }
    }

    fn counted_bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.length()?;
        self.bytes.split_off(..length)
    }

    fn length(&mut self) -> Option<usize> {
        self.integer()?.try_into().ok()
    }

    /// A small number is one byte, 5 further from 0. Bytes -4 to 4 say how many follow, low first.
    fn integer(&mut self) -> Option<i64> {
        let first = i64::from(self.byte()?.cast_signed());
        if first.abs() > 4 {
            return Some(first - 5 * first.signum());
        }
        let digits = self.bytes.split_off(..first.unsigned_abs() as usize)?;
        let sign = if first < 0 { -1 } else { 0 };
        Some(digits.iter().rev().fold(sign, |number, &digit| number << 8 | i64::from(digit)))
    }

    fn byte(&mut self) -> Option<u8> {
        self.bytes.split_off_first().copied()
    }
}
