//! Reads types from other crates: through serde, straight from the stack, or through a reader function.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::Value as Json;

use super::cut::top_class;
use super::failure::Failure;
use super::lists::Items;
use super::maps::Pairs;
use super::node::Node;
use super::{Read, Reader};
use crate::Setting;
use crate::document::Kind;
use crate::key::KeyPath;
use crate::report::Diagnostic;
use crate::shape::{Class, Lone, Shape, closest};

const FOREIGN: &Shape = &Shape::Foreign;

/// Serde stops at the first error, so a value is read again without each key that failed, this many times at most.
const RETRIES: usize = 32;

/// Reads the current value through its `Deserialize` impl.
pub fn read_serde<T: DeserializeOwned>(reader: &mut Reader<'_>) -> Option<T> {
    let mut value = None;
    let sound = reader.foreign(&mut |stack| T::deserialize(stack).map(|read| value = Some(read)));
    value.filter(|_| sound)
}

/// What the attempts at one value have in common.
#[derive(Default)]
struct Attempts {
    /// Whether a variable is text wherever serde does not ask for a type, as under `flatten` or a tag.
    as_text: bool,
    /// Whether a variable was taken there for a number or a boolean.
    guessed: Cell<bool>,
    /// The keys whose values have failed, which later attempts leave out.
    failed: RefCell<Vec<KeyPath>>,
}

impl<'a> Reader<'a> {
    /// The class of the current value, if it is set.
    pub(crate) fn class(&self) -> Option<Class> {
        top_class(self.entries())
    }

    /// Runs `deserialize` on the current value, and says whether it succeeded. If not, reports all that it can.
    fn foreign(&mut self, deserialize: &mut dyn FnMut(Stack<'_, 'a>) -> Result<(), Failure>) -> bool {
        // An overridden layer need not be complete, and serde cannot check a part.
        if !self.scope.live {
            return false;
        }
        let (scope, known) = (self.scope, self.problems.len());
        let mut attempt = |reader: &mut Self, attempts: &Attempts| {
            reader.scope = scope;
            let result = deserialize(Stack(reader, attempts));
            result.map_err(|failure| reader.settle(failure, attempts)).is_ok()
        };
        let attempts = Attempts::default();
        if attempt(self, &attempts) {
            return true;
        }
        if attempts.guessed.get() {
            let first = self.problems.split_off(known);
            if attempt(self, &Attempts { as_text: true, ..Attempts::default() }) {
                return true;
            }
            self.problems.splice(known.., first);
        }
        for left_out in 0..RETRIES {
            if attempts.failed.borrow().len() <= left_out || attempt(self, &attempts) {
                break;
            }
        }
        false
    }

    /// Reads the merged value as free-form data, and hands it to the user's function.
    pub fn custom<T, E: Display>(&mut self, read: fn(&Json) -> Result<T, E>) -> Option<T> {
        let value = Json::read(self).filter(|_| self.scope.live)?;
        read(&value).map_err(|error| self.settle(de::Error::custom(error), &Attempts::default())).ok()
    }

    /// Reports a failure at the current value, unless that is done. Its text is left out if it might repeat a secret.
    fn settle(&mut self, failure: Failure, attempts: &Attempts) -> Failure {
        match (failure, self.entries().last().map(|top| top.node)) {
            (Failure::Reported, _) => {}
            (Failure::Missing(name), _) => {
                let (own, failed) = (self.key(), attempts.failed.borrow());
                // A key that was left out may have been written under an alias.
                if !self.mode.partial && !failed.iter().any(|key| key.parent().as_ref() == Some(&own)) {
                    self.report(Diagnostic::error("a value is required").on(KeyPath::default().join(name)));
                }
            }
            (_, None) => self.missing(),
            (Failure::Ours(message), Some(top)) => self.report(Diagnostic::error(message).at(top.origin())),
            (Failure::Theirs(message), Some(top)) => {
                let is_as_written = self.peek_text(top) == top.text() && !top.is_secret();
                let quotable = !self.scope.secret && is_as_written;
                let message = if quotable { message } else { "this value is not valid".to_owned() };
                self.report(Diagnostic::error(self.scrubbed(message)).at(top.origin()));
            }
        }
        Failure::Reported
    }

    fn is_from_variable(&self) -> bool {
        self.entries().last().is_some_and(|top| top.node.kind() == Kind::Typed)
    }

    /// Reads the current value as one of our own types.
    fn typed<T: Setting>(&mut self) -> Result<T, Failure> {
        self.read().ok_or(Failure::Reported)
    }
}

/// Runs a seed on the child that `enter` resolves.
fn seeded<'a, 'de, S: DeserializeSeed<'de>>(
    seed: S,
    attempts: &Attempts,
    enter: impl FnOnce(Read<'_, 'a>),
) -> Result<S::Value, Failure> {
    let (mut seed, mut result) = (Some(seed), Err(Failure::Reported));
    enter(&mut |reader| {
        if let Some(seed) = seed.take_if(|_| reader.scope.live) {
            result =
                seed.deserialize(Stack(reader, attempts)).map_err(|failure| reader.settle(failure, attempts));
        }
    });
    result
}

/// The current value, as a serde deserializer.
struct Stack<'r, 'a>(&'r mut Reader<'a>, &'r Attempts);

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
        let is_variable = self.0.is_from_variable() && !self.0.scope.is_key;
        match self.0.class() {
            Some(Class::List) => self.deserialize_seq(visitor),
            Some(Class::Map) => self.deserialize_map(visitor),
            _ if is_variable && self.1.as_text => self.deserialize_string(visitor),
            _ => {
                let value = self.0.typed::<Json>();
                self.1
                    .guessed
                    .set(self.1.guessed.get() || (is_variable && !matches!(value, Ok(Json::String(_)))));
                match value? {
                    Json::String(text) => visitor.visit_string(text),
                    Json::Bool(value) => visitor.visit_bool(value),
                    Json::Number(number) => match (number.as_u64(), number.as_i64()) {
                        (Some(whole), _) => visitor.visit_u64(whole),
                        (_, Some(whole)) => visitor.visit_i64(whole),
                        _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
                    },
                    _ => visitor.visit_unit(),
                }
            }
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
        let Stack(reader, attempts) = self;
        reader.scope.shape = Vec::<Json>::shape();
        let items =
            reader.items(FOREIGN, if reader.is_from_variable() { Lone::Split } else { Lone::Refused });
        let mut list = List { reader, attempts, left: items.count, items };
        let value = visitor.visit_seq(&mut list)?;
        if list.left > 0 {
            return Err(Failure::Ours(format!("this list must have {} items", list.items.count - list.left)));
        }
        list.reader.end_list(&list.items, list.items.count).then_some(value).ok_or(Failure::Reported)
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
        visitor.visit_map(Map::open(self, None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        visitor.visit_map(Map::open(self, Some(fields))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        if self.0.class() == Some(Class::Map) {
            let mut map = Map::open(self, Some(words))?;
            map.skip_to_variant(words)?;
            return visitor.visit_enum(de::value::MapAccessDeserializer::new(map));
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
    attempts: &'r Attempts,
    items: Items,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for List<'_, '_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seeded(seed, self.attempts, |read| self.reader.item(&mut self.items, read)).map(Some)
    }
}

struct Map<'r, 'a> {
    reader: &'r mut Reader<'a>,
    attempts: &'r Attempts,
    pairs: Pairs,
    /// The declared keys, if this is a struct.
    fields: Option<&'static [&'static str]>,
    /// The key whose value is next.
    key: Option<Node<'a>>,
}

impl<'r, 'a> Map<'r, 'a> {
    fn open(
        Stack(reader, attempts): Stack<'r, 'a>,
        fields: Option<&'static [&'static str]>,
    ) -> Result<Self, Failure> {
        reader.scope.shape = serde_json::Map::<String, Json>::shape();
        let pairs = reader.pairs(FOREIGN);
        if pairs.sound {
            Ok(Map { reader, attempts, pairs, fields, key: None })
        } else {
            Err(Failure::Reported)
        }
    }

    /// Moves to the variant that the top layer names, which replaces any other beneath it.
    fn skip_to_variant(&mut self, words: &'static [&'static str]) -> Result<(), Failure> {
        let word = |key: Node<'a>| spelling(key.text(), words, key.kind() == Kind::Typed);
        let top = self.reader.entries().iter().rfind(|entry| entry.keys().next().is_some());
        let named: Vec<_> = top.into_iter().flat_map(|top| top.keys()).map(|(_, key)| word(key)).collect();
        let [Some(chosen)] = named[..] else {
            return Err(Failure::Ours(format!("expected one key, out of `{}`", words.join("`, `"))));
        };
        while self.reader.next_key(&mut self.pairs).is_some_and(|key| word(key) != Some(chosen)) {
            self.reader.skip_value(&mut self.pairs);
        }
        // The variant is all that there is, so it stays even if it is bare or has failed.
        self.key = self.reader.next_key(&mut self.pairs);
        Ok(())
    }

    /// Whether to leave a key out: it is left bare in a struct, or has failed before.
    fn leaves_out(&self, key: Node<'a>) -> bool {
        let failed = self.attempts.failed.borrow();
        (self.fields.is_some() && self.reader.is_left_bare(&self.pairs))
            || (!failed.is_empty() && failed.contains(&self.reader.key().join(key.text())))
    }

    /// Notes a key that failed, unless one beneath it has just been noted.
    fn noting<V>(
        &mut self,
        key: Node<'a>,
        read: impl FnOnce(&mut Self) -> Result<V, Failure>,
    ) -> Result<V, Failure> {
        let known = self.attempts.failed.borrow().len();
        let result = read(self);
        let mut failed = self.attempts.failed.borrow_mut();
        if result.is_err() && failed.len() == known {
            failed.push(self.reader.key().join(key.text()));
        }
        result
    }
}

impl<'de> de::MapAccess<'de> for Map<'_, '_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        while let Some(key) = self.reader.next_key(&mut self.pairs) {
            let is_variant = self.key.take().is_some();
            let name = self.fields.map(|fields| spelling(key.text(), fields, key.kind() == Kind::Typed));
            if let (Some(None), Some(fields)) = (name, self.fields) {
                self.reader.unknown_key(closest(key.text(), fields.iter().copied()), key);
                self.reader.note_unread(self.reader.picked(self.reader.slots[self.pairs.slot]));
            } else if is_variant || !self.leaves_out(key) {
                self.key = Some(key);
                let read = |map: &mut Self| match name.flatten() {
                    Some(name) => seed.deserialize(name.into_deserializer()),
                    None => seeded(seed, map.attempts, |read| map.reader.read_key(key, FOREIGN, read)),
                };
                return self.noting(key, read).map(Some);
            }
            self.reader.skip_value(&mut self.pairs);
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Failure> {
        let key = self.key.take().ok_or_else(|| de::Error::custom("a value was asked for before its key"))?;
        self.noting(key, |map| seeded(seed, map.attempts, |read| map.reader.value(&mut map.pairs, key, read)))
    }
}
