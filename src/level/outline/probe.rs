//! Learns a type's shape from its `Deserialize`, by noting what that asks for. So a field that is
//! added to a config is in the editor with no more work.

use serde::de::{
    self, DeserializeOwned, IntoDeserializer, Visitor,
    value::{Error, MapDeserializer, SeqDeserializer},
};

#[derive(Default)]
pub(super) enum Asked {
    /// Any of several shapes: an untagged enum.
    #[default]
    Anything,
    Flag,
    Whole,
    Number,
    Text,
    Choice(&'static [&'static str]),
    List(Box<Asked>),
    /// Values by a key of the author's.
    Table(Box<Asked>),
    Group {
        name: &'static str,
        fields: Vec<(&'static str, Asked)>,
    },
}

pub(super) fn asked_by<T: DeserializeOwned>() -> Asked {
    let mut asked = Asked::default();
    T::deserialize(Probe { asked: &mut asked, field: "" }).expect("each answer is one that fits");
    asked
}

/// Answers each question with a value that will do.
struct Probe<'a> {
    asked: &'a mut Asked,
    field: &'static str,
}

impl<'de> IntoDeserializer<'de, Error> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! scalars {
    ($($method:ident: $asked:ident, $visit:ident($answer:expr);)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            *self.asked = Asked::$asked;
            visitor.$visit($answer)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Probe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.field == "difficulty" { visitor.visit_str("easy") } else { visitor.visit_u8(1) }
    }

    scalars! {
        deserialize_bool: Flag, visit_bool(false);
        deserialize_u8: Whole, visit_u8(1);
        deserialize_u16: Whole, visit_u8(1);
        deserialize_u32: Whole, visit_u8(1);
        deserialize_u64: Whole, visit_u8(1);
        deserialize_f64: Number, visit_f64(1.0);
        deserialize_string: Text, visit_str("");
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut element = Asked::default();
        let probe = Probe { asked: &mut element, ..self };
        let list = visitor.visit_seq(SeqDeserializer::new([probe].into_iter()));
        *self.asked = Asked::List(element.into());
        list
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut value = Asked::default();
        let probe = Probe { asked: &mut value, ..self };
        let table = visitor.visit_map(MapDeserializer::new([("key", probe)].into_iter()));
        *self.asked = Asked::Table(value.into());
        table
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut fields = Vec::from_iter(fields.iter().map(|&field| (field, Asked::default())));
        let probes = fields.iter_mut().map(|(field, asked)| (*field, Probe { asked, field }));
        let group = visitor.visit_map(MapDeserializer::new(probes));
        *self.asked = Asked::Group { name, fields };
        group
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.asked = Asked::Choice(choices);
        visitor.visit_enum(choices[0].into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
        identifier ignored_any
    }
}
