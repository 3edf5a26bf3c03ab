//! An agent's `output`, and the JSON Schema that its `fields` stand for.

use config_core::{Context, IndexMap, LayeredConfig, Located, Origin, Value, json};

use super::{Field, Object};

/// The structure of an agent's answers. Give either `schema` or `fields`.
#[derive(Debug, LayeredConfig)]
#[config(finalize = Output::compile)]
pub struct Output {
    /// The title of the schema that `fields` stand for.
    pub name: Option<String>,
    /// The description of the schema that `fields` stand for.
    pub description: Option<String>,
    #[config(default = false)]
    pub strict: bool,
    /// A JSON Schema. After a load it is always set.
    #[merge(deep(concat))]
    pub schema: Option<Located<Object>>,
    /// A short form of `schema`. A name may end in `[]`, `(int)`, `(float)`, `(bool)` or words such as `(a,b)`.
    fields: Option<Located<IndexMap<String, Field>>>,
}

impl Output {
    fn compile(&mut self, cx: &mut Context<'_>) {
        let Some(fields) = self.fields.take() else {
            if self.schema.is_none() {
                cx.error("", "needs either `fields` or `schema`");
            }
            return;
        };
        let has_fields = |layer: &Origin| fields.origins().any(|origin| origin.same_layer(layer));
        if self.schema.iter().flat_map(Located::origins).any(has_fields) {
            cx.error("schema", "cannot stand beside `fields`; keep one of them");
        }
        self.schema = Some(object(self.name.as_deref(), self.description.as_deref(), &fields).into());
    }
}

fn object(title: Option<&str>, description: Option<&str>, fields: &IndexMap<String, Field>) -> Object {
    let (mut properties, mut required) = (Object::new(), Vec::new());
    for (key, field) in fields {
        let (name, schema) = property(key, field);
        if properties.insert(name.to_owned(), schema).is_some() {
            required.retain(|other| *other != name);
        }
        required.extend(field.required.then_some(name));
    }
    let text = |text: Option<&str>| text.filter(|text| !text.is_empty()).map(Value::from);
    let keywords = [
        ("type", Some("object".into())),
        ("title", text(title)),
        ("description", text(description)),
        ("properties", Some(Value::from_iter(properties))),
        ("required", Some(required.into())),
        ("additionalProperties", Some(false.into())),
    ];
    keywords.into_iter().filter_map(|(keyword, value)| Some((keyword.to_owned(), value?))).collect()
}

/// A field's name without its suffix, and its schema.
fn property<'k>(key: &'k str, field: &Field) -> (&'k str, Value) {
    let description = field.description.as_deref().unwrap_or_default();
    let typed = |kind: &str| json!({ "type": kind, "description": description });
    let nested = |description| Value::from_iter(object(None, description, &field.fields));
    if let Some(name) = key.strip_suffix("[]") {
        let items = if field.fields.is_empty() { json!({ "type": "string" }) } else { nested(None) };
        return (name, json!({ "type": "array", "description": description, "items": items }));
    }
    match key.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((name, "int" | "integer")) => (name, typed("integer")),
        Some((name, "float" | "number")) => (name, typed("number")),
        Some((name, "bool" | "boolean")) => (name, typed("boolean")),
        Some((name, words)) if words.contains(',') => {
            let words: Vec<_> = words.split(',').map(str::trim).collect();
            (name, json!({ "type": "string", "description": description, "enum": words }))
        }
        _ if field.fields.is_empty() => (key, typed("string")),
        _ => (key, nested(Some(description))),
    }
}
