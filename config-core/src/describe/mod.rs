//! Describes a config type to people and editors.

use serde_json::{Value as Json, json};

use crate::shape::Shape;

pub(crate) fn schema(shape: &'static Shape) -> Json {
    json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "description": shape.expected() })
}
