//! Turns typed values back into data.

use serde_json::{Map, Value as Json};

use super::Setting;
use crate::report::MASK;
use crate::shape::{Field, Literal, Role, Shape, Tagging};

/// Prints values as data, with secrets masked or revealed. Generated code passes it along.
pub struct Printer {
    pub(crate) reveal: bool,
}

impl Printer {
    /// Prints secrets as they are.
    pub const REVEALING: Printer = Printer { reveal: true };

    /// Prints a struct from the values of its fields, in order.
    pub fn fields(&self, shape: &'static Shape, values: &[&dyn Setting]) -> Json {
        let Shape::Struct(section) = shape else { return Json::Null };
        let mut map = Map::with_capacity(values.len());
        for (field, value) in section.fields.iter().zip(values) {
            let value = if field.rules().secret { self.secret(*value) } else { value.print(self) };
            match (field.rules().role, value) {
                (Role::Whole, value) => return value,
                // A key with a default is always shown: leaving it out would bring that default back.
                (Role::Key, Json::Null) if matches!(field.default, Literal::Unset) => {}
                (Role::Key, value) => drop(map.insert(field.key.to_owned(), value)),
                (_, Json::Object(inner)) => map.extend(inner),
                _ => {}
            }
        }
        Json::Object(map)
    }

    /// Prints what serde takes from a struct's default: its own keys that have no default themselves.
    pub fn lacking_defaults<T: Setting>(&self, value: &T) -> Json {
        let mut printed = value.print(self);
        if let (Shape::Struct(section), Json::Object(map)) = (T::shape(), &mut printed)
            && section.whole().is_none()
        {
            let lacks =
                |field: &Field| field.rules().role == Role::Key && matches!(field.default, Literal::Unset);
            map.retain(|key, _| section.fields.iter().any(|field| field.key == key && lacks(field)));
        }
        printed
    }

    /// Prints the variant at a position, from its printed content.
    pub fn variant(&self, shape: &'static Shape, index: usize, content: Option<Json>) -> Json {
        let Shape::Enum(choice) = shape else { return Json::Null };
        let word = choice.variants.get(index).map_or("", |variant| variant.word);
        match (choice.tagging, content) {
            (Tagging::Internal(tag), content) => {
                let mut map = Map::from_iter([(tag.to_owned(), word.into())]);
                if let Some(Json::Object(inner)) = content {
                    map.extend(inner);
                }
                Json::Object(map)
            }
            (_, None) => word.into(),
            (Tagging::External, Some(content)) => Json::from_iter([(word, content)]),
            (Tagging::Untagged, Some(content)) => content,
        }
    }

    /// Prints a value through its `Serialize` impl.
    pub fn serde<T: serde::Serialize>(&self, value: &T) -> Json {
        serde_json::to_value(value).unwrap_or(Json::Null)
    }

    /// Prints a value, with its secrets revealed if `public`.
    pub fn reveal_if(&self, public: bool, value: &dyn Setting) -> Json {
        value.print(&Printer { reveal: self.reveal || public })
    }

    /// Prints a secret. Masked, it keeps its keys and the number of its items, and stays empty if it is.
    pub(crate) fn secret(&self, value: &dyn Setting) -> Json {
        let mut printed = value.print(self);
        if !self.reveal {
            mask(&mut printed);
        }
        printed
    }
}

fn mask(value: &mut Json) {
    match value {
        Json::Null => {}
        Json::String(text) if text.is_empty() => {}
        Json::Array(items) => items.iter_mut().for_each(mask),
        Json::Object(map) => map.values_mut().for_each(mask),
        _ => *value = MASK.into(),
    }
}
