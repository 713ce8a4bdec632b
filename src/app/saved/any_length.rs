//! For lists that the files have in round brackets, which RON reads only as a tuple, of any length.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{SeqAccess, Visitor, value::SeqAccessDeserializer},
    ser::SerializeTuple,
};

pub(super) fn serialize<S: Serializer>(list: &[impl Serialize], out: S) -> Result<S::Ok, S::Error> {
    let mut tuple = out.serialize_tuple(list.len())?;
    list.iter().try_for_each(|value| tuple.serialize_element(value))?;
    tuple.end()
}

pub(super) fn deserialize<'de, D, T>(file: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    file.deserialize_tuple(usize::MAX, List(PhantomData))
}

struct List<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list in round brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(values))
    }
}
