//! Free-form values, typed by their format.

use serde_json::{Map, Value as Json};

use super::{Printer, Setting};
use crate::document::scalar;
use crate::resolve::Reader;
use crate::shape::{Class, Shape};

impl Setting for Json {
    type Outline = Self;

    fn shape() -> &'static Shape {
        &Shape::Any
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        match reader.class() {
            None => Some(Json::Null),
            Some(Class::List) => Vec::read(reader).map(Json::Array),
            Some(Class::Map) => Map::read(reader).map(Json::Object),
            Some(Class::Scalar) => {
                let text = reader.text()?;
                scalar::free_form(text.kind(), &text.text)
                    .map_or_else(|why| reader.not_number(&text, why), Some)
            }
        }
    }

    fn print(&self, _: &Printer) -> Json {
        self.clone()
    }
}
