//! Reads types from other crates: through serde, straight from the stack, or through a reader function.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::Value as Json;

use super::cut::top_class;
use super::lists::Items;
use super::maps::Pairs;
use super::node::Node;
use super::{Read, Reader};
use crate::Setting;
use crate::document::Kind;
use crate::report::Diagnostic;
use crate::shape::{Class, Lone, Shape, closest};

const FOREIGN: &Shape = &Shape::Foreign;

/// Reads the current value through its `Deserialize` impl.
pub fn read_serde<T: DeserializeOwned>(reader: &mut Reader<'_>) -> Option<T> {
    // An overridden layer need not be complete, and serde cannot check a part.
    if !reader.scope.live {
        return None;
    }
    T::deserialize(Stack(reader)).map_err(|error| reader.settle(error)).ok()
}

/// A failure in serde's terms. It holds a message until the value that it is about reports it.
#[derive(Debug)]
pub(crate) struct Failure(Option<String>);

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_deref().unwrap_or("invalid value"))
    }
}

impl std::error::Error for Failure {}

impl de::Error for Failure {
    fn custom<T: Display>(message: T) -> Self {
        Failure(Some(message.to_string()))
    }
}

const REPORTED: Failure = Failure(None);

impl<'a> Reader<'a> {
    /// The class of the current value, if it is set.
    pub(crate) fn class(&self) -> Option<Class> {
        top_class(self.entries())
    }

    /// Reads the merged value as free-form data, and hands it to the user's function.
    pub fn custom<T, E: Display>(&mut self, read: fn(&Json) -> Result<T, E>) -> Option<T> {
        let value = Json::read(self).filter(|_| self.scope.live)?;
        read(&value).map_err(|error| self.settle(Failure(Some(error.to_string())))).ok()
    }

    /// Reports a failure at the current value, unless that is done. Its text is left out if it might repeat a secret.
    fn settle(&mut self, failure: Failure) -> Failure {
        match (failure.0, self.entries().last().map(|top| top.node)) {
            (None, _) => {}
            (Some(_), None) => self.missing(),
            (Some(message), Some(top)) => {
                let quotable =
                    !self.scope.secret && (top.kind().is_container() || self.peek_text(top) == top.text());
                let message = if quotable { message } else { "this value is not valid".to_owned() };
                let message = self.substitutions.iter().fold(message, |text, used| used.scrub(text));
                self.report(Diagnostic::error(message).at(top.origin()));
            }
        }
        REPORTED
    }

    /// Reads the current value as one of our own types.
    fn typed<T: Setting>(&mut self) -> Result<T, Failure> {
        self.read().ok_or(REPORTED)
    }
}

/// Runs a seed on the child that `enter` resolves.
fn seeded<'a, 'de, S: DeserializeSeed<'de>>(
    seed: S,
    enter: impl FnOnce(Read<'_, 'a>),
) -> Result<S::Value, Failure> {
    let (mut seed, mut result) = (Some(seed), Err(REPORTED));
    enter(&mut |reader| {
        if let Some(seed) = seed.take_if(|_| reader.scope.live) {
            result = seed.deserialize(Stack(reader)).map_err(|failure| reader.settle(failure));
        }
    });
    result
}

/// The current value, as a serde deserializer.
struct Stack<'r, 'a>(&'r mut Reader<'a>);

macro_rules! by_our_type {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
            visitor.$visit(self.0.typed::<$type>()?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Stack<'_, '_> {
    type Error = Failure;

    by_our_type! {
        deserialize_bool visit_bool bool, deserialize_char visit_char char,
        deserialize_f32 visit_f32 f32, deserialize_f64 visit_f64 f64,
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128,
        deserialize_str visit_string String, deserialize_string visit_string String,
        deserialize_identifier visit_string String,
    }

    serde::forward_to_deserialize_any! { bytes byte_buf unit unit_struct }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        match self.0.class() {
            Some(Class::List) => self.deserialize_seq(visitor),
            Some(Class::Map) => self.deserialize_map(visitor),
            _ => self.0.typed::<Json>()?.deserialize_any(visitor).map_err(de::Error::custom),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        if self.0.is_unset() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        let reader = self.0;
        reader.scope.shape = Vec::<Json>::shape();
        let from_variable = reader.entries().last().is_some_and(|top| top.node.kind() == Kind::Typed);
        let items = reader.items(FOREIGN, if from_variable { Lone::Split } else { Lone::Refused });
        let mut list = List { reader, left: items.count, items };
        let value = visitor.visit_seq(&mut list)?;
        if list.left > 0 {
            return Err(de::Error::custom(format!("this list has {} items too many", list.left)));
        }
        list.reader.end_list(&list.items, list.items.count).then_some(value).ok_or(REPORTED)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Failure> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_map(Map::open(self.0, None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        visitor.visit_map(Map::open(self.0, Some(fields))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        if self.0.class() == Some(Class::Map) {
            return visitor
                .visit_enum(de::value::MapAccessDeserializer::new(Map::open(self.0, Some(words))?));
        }
        let word = self.0.typed::<String>()?;
        visitor.visit_enum(spelling(&word, words, true).unwrap_or(&word).into_deserializer())
    }
}

/// The declared name that `key` spells: exactly, or if `loosely`, in another letter case or without `_` and `-`.
fn spelling(key: &str, names: &'static [&'static str], loosely: bool) -> Option<&'static str> {
    let fold = |name: &str| name.replace(['_', '-'], "").to_lowercase();
    let exact = names.iter().find(|name| **name == key);
    exact.or_else(|| names.iter().find(|name| loosely && fold(name) == fold(key))).copied()
}

struct List<'r, 'a> {
    reader: &'r mut Reader<'a>,
    items: Items,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for List<'_, '_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seeded(seed, |read| self.reader.item(&mut self.items, read)).map(Some)
    }
}

struct Map<'r, 'a> {
    reader: &'r mut Reader<'a>,
    pairs: Pairs,
    /// The declared keys, if this is a struct.
    fields: Option<&'static [&'static str]>,
    key: Option<Node<'a>>,
}

impl<'r, 'a> Map<'r, 'a> {
    fn open(reader: &'r mut Reader<'a>, fields: Option<&'static [&'static str]>) -> Result<Self, Failure> {
        reader.scope.shape = serde_json::Map::<String, Json>::shape();
        let pairs = reader.pairs(FOREIGN);
        if pairs.sound { Ok(Map { reader, pairs, fields, key: None }) } else { Err(REPORTED) }
    }
}

impl<'de> de::MapAccess<'de> for Map<'_, '_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        while let Some(key) = self.reader.next_key(&mut self.pairs) {
            self.key = Some(key);
            let Some(fields) = self.fields else {
                return seeded(seed, |read| self.reader.read_key(key, FOREIGN, read)).map(Some);
            };
            if let Some(name) = spelling(key.text(), fields, key.kind() == Kind::Typed) {
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
            self.reader.unknown_key(closest(key.text(), fields.iter().copied()), key);
            self.reader.skip_value(&mut self.pairs);
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Failure> {
        let key = self.key.take().ok_or_else(|| de::Error::custom("a value was asked for before its key"))?;
        seeded(seed, |read| self.reader.value(&mut self.pairs, key, read))
    }
}
