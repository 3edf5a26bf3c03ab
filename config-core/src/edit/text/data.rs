//! What a text means, apart from how it is laid out. Each edit is checked against it.

use std::rc::Rc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use crate::key::{KeyPath, Step};

/// A value. Clones share their parts.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Data {
    Null,
    /// A number, boolean or date as it is spelt, so that no digit is lost.
    Bare(Rc<str>),
    Text(Rc<str>),
    List(Rc<Vec<Data>>),
    Map(Rc<IndexMap<Rc<str>, Data>>),
}

impl From<&Json> for Data {
    fn from(value: &Json) -> Data {
        match value {
            Json::Null => Data::Null,
            Json::Bool(flag) => Data::Bare(flag.to_string().into()),
            Json::Number(number) => Data::Bare(portable_number(number.to_string()).into()),
            Json::String(text) => Data::Text(text.as_str().into()),
            Json::Array(items) => Data::List(Rc::new(items.iter().map(Data::from).collect())),
            Json::Object(map) => Data::Map(Rc::new(
                map.iter().map(|(key, value)| (key.as_str().into(), value.into())).collect(),
            )),
        }
    }
}

/// YAML 1.1 takes an exponent only after a point and with a sign.
fn portable_number(number: String) -> String {
    let Some((mantissa, exponent)) = number.split_once('e') else { return number };
    let point = if mantissa.contains('.') { "" } else { ".0" };
    let sign = if exponent.starts_with(['+', '-']) { "" } else { "+" };
    format!("{mantissa}{point}e{sign}{exponent}")
}

impl Data {
    pub fn empty_map() -> Data {
        Data::Map(Rc::default())
    }

    /// The steps to this collection's values, and the values.
    fn children(&self) -> Vec<(Step, &Data)> {
        match self {
            Data::List(items) => items.iter().enumerate().map(|(index, item)| (index.into(), item)).collect(),
            Data::Map(map) => map.iter().map(|(key, value)| (Step::from(&**key), value)).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether this is a list or map that holds something.
    pub fn has_children(&self) -> bool {
        match self {
            Data::List(items) => !items.is_empty(),
            Data::Map(map) => !map.is_empty(),
            _ => false,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Data::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Data::Map(_))
    }

    pub fn last_key(&self) -> Option<&str> {
        if let Data::Map(map) = self { map.last().map(|(key, _)| &**key) } else { None }
    }

    pub fn get(&self, path: &[Step]) -> Option<&Data> {
        path.iter().try_fold(self, |data, step| match data {
            Data::List(items) => items.get(step.index()?),
            Data::Map(map) => map.get(&*step.key()),
            _ => None,
        })
    }

    /// A copy with `value` at `path`.
    pub fn with(&self, path: &[Step], value: Data) -> Result<Data, String> {
        let mut root = self.clone();
        *root.slot(path)? = value;
        Ok(root)
    }

    /// A copy with nothing at `path`.
    pub fn without(&self, path: &[Step]) -> Data {
        let mut root = self.clone();
        root.take(path);
        root
    }

    /// The value at `path`, to change. It and its parents are made if need be, and an index one past the end appends.
    pub fn slot(&mut self, path: &[Step]) -> Result<&mut Data, String> {
        let mut place = self;
        for (depth, step) in path.iter().enumerate() {
            let parent = || KeyPath::from(&path[..depth]);
            if *place == Data::Null {
                *place =
                    if let Step::Index(_) = step { Data::List(Rc::default()) } else { Data::empty_map() };
            }
            place = match place {
                Data::Map(map) => Rc::make_mut(map).entry(step.key().into()).or_insert(Data::Null),
                Data::List(items) => {
                    let (items, index) = (Rc::make_mut(items), step.index());
                    let count = items.len();
                    if index == Some(count) {
                        items.push(Data::Null);
                    }
                    let item = index.and_then(|index| items.get_mut(index));
                    item.ok_or_else(|| format!("`{}` is a list, and takes an index up to {count}", parent()))?
                }
                _ => return Err(format!("`{}` holds a single value, not keys", parent())),
            };
        }
        Ok(place)
    }

    /// Takes the value at `path` out of its collection.
    pub fn take(&mut self, path: &[Step]) -> Option<Data> {
        let (last, above) = path.split_last().filter(|_| self.get(path).is_some())?;
        match self.slot(above).ok()? {
            Data::Map(map) => Rc::make_mut(map).shift_remove(&*last.key()),
            Data::List(items) => Some(Rc::make_mut(items).remove(last.index()?)),
            _ => None,
        }
    }

    /// The first place where two unequal values differ.
    pub fn difference(&self, other: &Data) -> KeyPath {
        let differing = self.children().into_iter().find_map(|(step, ours)| {
            let theirs = other.get(std::slice::from_ref(&step));
            (theirs != Some(ours)).then(|| (step, theirs.map(|theirs| ours.difference(theirs))))
        });
        differing
            .map_or_else(KeyPath::default, |(step, rest)| KeyPath(vec![step]).then(rest.unwrap_or_default()))
    }
}
