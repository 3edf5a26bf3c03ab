//! Sequences, sets and maps.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::ops::{Deref, DerefMut};

use indexmap::{IndexMap, IndexSet};
use serde_json::Value as Json;

use super::{Printer, Setting};
use crate::checks::Outlined;
use crate::resolve::Reader;
use crate::shape::{List, Lone, Shape};

macro_rules! list_wrapper {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name<T>(pub Vec<T>);

        impl<T> Default for $name<T> {
            fn default() -> Self {
                $name(Vec::new())
            }
        }

        impl<T> Deref for $name<T> {
            type Target = Vec<T>;

            fn deref(&self) -> &Vec<T> {
                &self.0
            }
        }

        impl<T> DerefMut for $name<T> {
            fn deref_mut(&mut self) -> &mut Vec<T> {
                &mut self.0
            }
        }

        impl<T> FromIterator<T> for $name<T> {
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
                $name(items.into_iter().collect())
            }
        }

        impl<'l, T> IntoIterator for &'l $name<T> {
            type Item = &'l T;
            type IntoIter = std::slice::Iter<'l, T>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }
    };
}

list_wrapper! {
    /// A list whose only item may be written without the brackets: `a` is `[a]`.
    OneOrMany
}

list_wrapper! {
    /// A list that may be written as one text with commas: `a, b` is `[a, b]`. The items of a real list are never split.
    CommaList
}

macro_rules! lists {
    ($([$($generics:tt)*] $type:ty, $lone:ident like $like:ident, sorted: $sorted:literal;)*) => {$(
        impl<$($generics)*> Setting for $type {
            type Outline = $like<T>;

            fn shape() -> &'static Shape {
                const { &Shape::List(List { item: T::shape, lone: Lone::$lone }) }
            }

            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                let items = reader.list::<T>(Lone::$lone)?;
                let (written, list) = (items.len(), Self::from_iter(items));
                // A set drops repeats, which can leave it too short.
                (list.len() == written || reader.check_length(list.len(), "distinct item")).then_some(list)
            }

            fn print(&self, printer: &Printer) -> Json {
                let mut items: Vec<Json> = self.iter().map(|item| item.print(printer)).collect();
                if $sorted {
                    items.sort_by_cached_key(Json::to_string);
                }
                Json::Array(items)
            }
        }
    )*};
}

// Hashed collections print sorted, so that equal values print alike.
lists! {
    [T: Setting] Vec<T>, Refused like Vec, sorted: false;
    [T: Setting] Box<[T]>, Refused like Vec, sorted: false;
    [T: Setting] VecDeque<T>, Refused like Vec, sorted: false;
    [T: Setting] OneOrMany<T>, Item like OneOrMany, sorted: false;
    [T: Setting] CommaList<T>, Split like OneOrMany, sorted: false;
    [T: Setting + Ord] BTreeSet<T>, Refused like Vec, sorted: false;
    [T: Setting + Eq + Hash, S: BuildHasher + Default] IndexSet<T, S>, Refused like Vec, sorted: false;
    [T: Setting + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>, Refused like Vec, sorted: true;
}

macro_rules! maps {
    ($([$($generics:tt)*] $type:ty, $key:ty, $value:ty, sorted: $sorted:literal;)*) => {$(
        impl<$($generics)*> Setting for $type {
            type Outline = BTreeMap<$key, $value>;

            fn shape() -> &'static Shape {
                const {
                    <$key as Setting>::Outline::NEAR.as_key();
                    &Shape::Map(<$key>::shape, <$value>::shape)
                }
            }

            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                let mut map = Self::default();
                reader.map(|key, value| drop(map.insert(key, value)))?;
                Some(map)
            }

            fn print(&self, printer: &Printer) -> Json {
                let mut map: serde_json::Map<_, _> =
                    self.iter().map(|(key, value)| (key_text(key.print(printer)), value.print(printer))).collect();
                if $sorted {
                    map.sort_keys();
                }
                Json::Object(map)
            }
        }
    )*};
}

maps! {
    [K: Setting + Ord, V: Setting] BTreeMap<K, V>, K, V, sorted: false;
    [K: Setting + Eq + Hash, V: Setting, S: BuildHasher + Default] IndexMap<K, V, S>, K, V, sorted: false;
    [K: Setting + Eq + Hash, V: Setting, S: BuildHasher + Default] HashMap<K, V, S>, K, V, sorted: true;
    [] serde_json::Map<String, Json>, String, Json, sorted: false;
}

fn key_text(key: Json) -> String {
    match key {
        Json::String(text) => text,
        other => other.to_string(),
    }
}
