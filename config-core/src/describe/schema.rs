//! The JSON Schema (2020-12) of one file, as people write it.

use serde_json::{Map, Value as Json, json};

use super::keys::{Key, Name, Scope};
use crate::compose::{EXTENDS, PROFILES};
use crate::document::{Kind, scalar};
use crate::migrate::VERSION_KEY;
use crate::resolve::node::{INCLUDE, REMOVE, REPLACE};
use crate::shape::{Class, Enum, List, Lone, Merge, Number, Root, Scalar, Shape, Tagging, Variant};

const INTEGER: &str = r"^[-+]?(0[xXob][0-9a-fA-F_]+|[0-9][0-9_]*(\.0*)?)$";
const NUMBER: &str = r"^[-+]?(0[xXob][0-9a-fA-F_]+|[0-9_]*\.?[0-9][0-9_]*([eE][-+]?[0-9]+)?)$";
const DURATION: &str = r"^[0-9][0-9a-zA-Zµ._ ]*$";

pub(crate) fn schema(shape: &'static Shape) -> Json {
    let (root, key) = (shape.root(), Key::root(shape));
    let mut writer = Writer { root, defined: Vec::new(), definitions: Map::new() };
    let mut forms = writer.forms(&key, Some(&json!({ "$ref": "#" })));
    for properties in forms.iter_mut().filter_map(|form| form.get_mut("properties")) {
        properties["$schema"] = json!({ "type": "string" });
        if let Some(version) = root.version {
            let about = format!("The version that this file is written for. The current one is {version}.");
            let newest = (!root.allow_newer).then_some(version);
            properties[VERSION_KEY] =
                json!({ "description": about, "type": ["integer", "null"], "minimum": 0 });
            put(&mut properties[VERSION_KEY], "maximum", newest);
        }
        if root.extends {
            properties[EXTENDS] =
                names("The files that this one is laid over.", &["string", "array", "null"]);
        }
        if root.profiles {
            properties[PROFILES] = json!({
                "description": "Keys that apply when their profile is chosen, by its name.",
                "type": ["object", "null"],
                "additionalProperties": { "$ref": "#" },
            });
        }
    }
    let mut schema = json!({ "$schema": "https://json-schema.org/draft/2020-12/schema" });
    let (name, docs) = key.type_name().unzip();
    put(&mut schema, "title", name);
    put(&mut schema, "description", docs.filter(|docs| !docs.is_empty()));
    // An empty file is null.
    allow_null(&mut forms);
    if let (Json::Object(schema), Json::Object(body)) = (&mut schema, any_of(forms)) {
        schema.extend(body);
    }
    put(&mut schema, "$defs", Some(writer.definitions).filter(|definitions| !definitions.is_empty()));
    schema
}

struct Writer {
    root: &'static Root,
    /// Each derived type so far, the scope that it was met in, and the reference to it.
    defined: Vec<(&'static Shape, Scope, Json)>,
    definitions: Map<String, Json>,
}

impl Writer {
    /// All that may be written for a value.
    fn value(&mut self, key: &Key, nullable: bool) -> Json {
        if matches!(key.shape, Shape::Any | Shape::Foreign) {
            return json!({});
        }
        let mut forms = match key.type_name() {
            Some((name, docs)) => vec![self.define(name, docs, key)],
            None => self.forms(key, None),
        };
        if (nullable || key.optional) && !matches!(key.shape, Shape::Struct(_)) {
            allow_null(&mut forms);
        }
        if self.root.include && !key.shape.accepts(Class::Map) {
            forms.push(self.shared(INCLUDE, || only(json!({ INCLUDE: include() }))));
        }
        any_of(forms)
    }

    /// The reference to a derived type. Types of one name, and the instances of a generic type, are numbered.
    fn define(&mut self, name: &str, docs: &str, key: &Key) -> Json {
        let scope = match key.shape {
            Shape::Struct(_) => key.scope.for_fields(),
            _ => key.scope,
        };
        if let Some((.., known)) = self.defined.iter().find(|d| std::ptr::eq(d.0, key.named) && d.1 == scope)
        {
            return known.clone();
        }
        let stem = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let (mut name, mut count) = (stem.clone(), 1);
        while self.definitions.contains_key(&name) {
            count += 1;
            name = format!("{stem}-{count}");
        }
        let own = reference(&name);
        self.defined.push((key.named, scope, own.clone()));
        self.definitions.insert(name.clone(), Json::Null);
        let mut forms = self.forms(&key.without_default(), Some(&own));
        // With no `anyOf` around a section, a validator names the key inside that is wrong.
        if matches!(key.shape, Shape::Struct(_)) {
            allow_null(&mut forms);
        }
        let mut definition = any_of(forms);
        put(&mut definition, "description", Some(docs).filter(|docs| !docs.is_empty()));
        self.definitions.insert(name, definition);
        own
    }

    /// The reference to a definition of our own. Its name starts with `$`, as no type's does.
    fn shared(&mut self, name: &str, make: impl FnOnce() -> Json) -> Json {
        self.definitions.entry(name).or_insert_with(make);
        reference(name)
    }

    /// `${VAR}`, if it is on.
    fn variable(&mut self) -> Option<Json> {
        self.root.interpolation.map(|_| self.shared("$variable", || text(r"\$\{[^}]+\}")))
    }

    /// The ways to write a value, the usual one first. `own` refers to all of them, if the type has a definition.
    fn forms(&mut self, key: &Key, own: Option<&Json>) -> Vec<Json> {
        let mut forms = match key.shape {
            Shape::Scalar(kind) => self.scalar(key, *kind),
            Shape::List(list) => self.list(key, list),
            Shape::Map(..) | Shape::Struct(_) => vec![self.object(key, key.children(), own)],
            Shape::Enum(choice) => self.choice(key, choice, own),
            _ => vec![json!({})],
        };
        forms.extend(key.alternatives().iter().map(|alternative| self.value(alternative, false)));
        forms
    }

    fn scalar(&mut self, key: &Key, kind: Scalar) -> Vec<Json> {
        let mut forms = match kind {
            Scalar::Bool => {
                let words = any_case(["true", "false", "yes", "no", "on", "off", "1", "0"]);
                let others = self.shared("$boolean", || json!({ "anyOf": [words, { "enum": [0, 1] }] }));
                vec![json!({ "type": "boolean" }), others]
            }
            Scalar::Integer { .. } => {
                vec![bounded("integer", key), self.shared("$integer", || text(INTEGER))]
            }
            Scalar::Float => vec![bounded("number", key), self.shared("$number", || text(NUMBER))],
            Scalar::Duration if key.scope.unit.is_some() => {
                vec![text(DURATION), json!({ "type": "number", "minimum": 0 })]
            }
            Scalar::Duration => vec![text(DURATION), json!({ "const": 0 })],
            Scalar::String | Scalar::Path | Scalar::Parsed(_) => {
                // A text field keeps `1.10` as it is written.
                let mut form = json!({ "type": ["string", "number"] });
                put(&mut form, "minLength", key.scope.min_len);
                put(&mut form, "maxLength", key.scope.max_len);
                put(&mut form, "pattern", key.scope.pattern.filter(|pattern| is_portable(pattern)));
                if form.as_object().is_some_and(|keywords| keywords.len() == 1) {
                    return vec![form];
                }
                vec![form]
            }
        };
        forms.extend(self.variable());
        forms
    }

    fn list(&mut self, key: &Key, list: &List) -> Vec<Json> {
        let joins = key.scope.merge.joins_lists() || key.scope.merge == Merge::With;
        let mut array = json!({ "type": "array", "items": self.value(&key.item((list.item)()), false) });
        // Other layers may bring the rest of the items.
        put(&mut array, "minItems", key.scope.min_len.filter(|_| !joins));
        put(&mut array, "maxItems", key.scope.max_len);
        let mut forms = vec![array];
        forms.extend((list.lone == Lone::Split).then(|| json!({ "type": "string" })));
        if joins {
            let remove = json!({ "description": "Items to take out of what the layers beneath hold." });
            forms.push(only(json!({ REPLACE: any_of(forms.clone()), REMOVE: remove })));
        }
        forms
    }

    /// A map with these keys. None is required, as another layer may set it.
    fn object(&mut self, key: &Key, children: Vec<Key>, own: Option<&Json>) -> Json {
        let mut object =
            json!({ "type": "object", "properties": {}, "additionalProperties": key.scope.open });
        for child in children {
            let mut value = match child.name {
                Name::Tag(_, choice) => any_of(self.words(choice.variants.iter())),
                _ => self.value(&child, true),
            };
            put(&mut value, "description", Some(child.docs).filter(|docs| !docs.is_empty()));
            put(&mut value, "default", child.default().cloned());
            put(&mut value, "writeOnly", child.scope.secret.then_some(true));
            put(&mut value, "deprecated", child.rules.deprecated.map(|_| true));
            put(&mut value, "deprecationMessage", child.rules.deprecated.filter(|advice| !advice.is_empty()));
            match child.name {
                Name::Declared(name) | Name::Tag(name, _) => {
                    for name in std::iter::once(&name).chain(child.rules.aliases) {
                        // Two variants of a flattened enum may share a key.
                        let slot = &mut object["properties"][*name];
                        *slot = any_of(
                            [slot.take(), value.clone()].into_iter().filter(|v| !v.is_null()).collect(),
                        );
                    }
                }
                Name::Entry(keys) if matches!(key.shape, Shape::Map(..)) => {
                    put(&mut object, "propertyNames", self.key_names(keys));
                    object["additionalProperties"] = value;
                }
                Name::Entry(_) | Name::Item => object["additionalProperties"] = value,
            }
        }
        let whole = own.cloned().unwrap_or_else(|| object.clone());
        object["properties"][REPLACE] = whole;
        object["properties"][REMOVE] = self.shared(REMOVE, || {
            names("Keys to take out of what the layers beneath hold.", &["string", "array"])
        });
        if self.root.include {
            object["properties"][INCLUDE] = self.shared("$files", include);
        }
        object
    }

    /// What the keys of a map must look like, unless any text will do.
    fn key_names(&mut self, shape: &'static Shape) -> Option<Json> {
        let key = Key::root(shape);
        let is_text = matches!(key.shape, Shape::Scalar(Scalar::String | Scalar::Path | Scalar::Parsed(_)));
        (!is_text)
            .then(|| json!({ "anyOf": [self.value(&key, false), { "enum": [REPLACE, REMOVE, INCLUDE] }] }))
    }

    fn choice(&mut self, key: &Key, choice: &'static Enum, own: Option<&Json>) -> Vec<Json> {
        // A section's word alone stands for its defaults.
        let stands_alone = |variant: &&Variant| {
            variant
                .content
                .is_none_or(|content| choice.tagging != Tagging::Untagged && content().accepts(Class::Map))
        };
        let mut forms = Vec::new();
        match choice.tagging {
            Tagging::Internal(tag) => {
                for variant in choice.variants {
                    let content = variant.content.map(|content| key.content(content()));
                    let children = content.as_ref().map_or_else(Vec::new, Key::children);
                    let mut object = self.object(content.as_ref().unwrap_or(key), children, own);
                    let mut words = self.words(std::iter::once(variant));
                    allow_null(&mut words);
                    object["properties"][tag] = any_of(words);
                    forms.push(object);
                }
            }
            Tagging::External if choice.contents().next().is_some() => {
                let mut object = self.object(key, key.children(), own);
                for variant in choice.variants {
                    let content = object["properties"].get(variant.word).cloned();
                    variant
                        .aliases
                        .iter()
                        .for_each(|alias| put(&mut object["properties"], alias, content.clone()));
                }
                object["additionalProperties"] = false.into();
                put(&mut object, "maxProperties", (!self.root.include).then_some(1));
                forms.push(object);
            }
            _ => {}
        }
        forms.extend(self.words(choice.variants.iter().filter(stands_alone)));
        forms
    }

    /// The words of these variants: as declared, for an editor to offer, then in any letter case and by alias.
    fn words(&mut self, variants: impl Iterator<Item = &'static Variant>) -> Vec<Json> {
        let (mut forms, mut plain, mut spellings) = (Vec::new(), Vec::new(), Vec::new());
        for variant in variants {
            match variant.docs {
                "" => plain.push(Json::from(variant.word)),
                docs => forms.push(json!({ "const": variant.word, "description": docs })),
            }
            spellings.extend(std::iter::once(&variant.word).chain(variant.aliases).copied());
        }
        // A word such as `true` or `1` need not be quoted.
        let typed = spellings.iter().filter_map(|word| scalar::free_form(Kind::Plain, word).ok());
        plain.extend(typed.filter(|value| !value.is_string()));
        forms.extend((!plain.is_empty()).then(|| json!({ "enum": plain })));
        if !spellings.is_empty() {
            forms.push(any_case(spellings));
            forms.extend(self.variable());
        }
        forms
    }
}

fn put(schema: &mut Json, keyword: &str, value: Option<impl Into<Json>>) {
    if let Some(value) = value {
        schema[keyword] = value.into();
    }
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn any_of(mut forms: Vec<Json>) -> Json {
    match forms.len() {
        0 => json!({ "not": {} }),
        1 => forms.remove(0),
        _ => json!({ "anyOf": forms }),
    }
}

fn allow_null(forms: &mut Vec<Json>) {
    match forms.first_mut().and_then(|form| form.get_mut("type")) {
        Some(Json::Array(types)) => types.push("null".into()),
        Some(single) => *single = json!([single.take(), "null"]),
        None => forms.push(json!({ "type": "null" })),
    }
}

/// A map with one or more of these keys, and no others.
fn only(properties: Json) -> Json {
    json!({ "type": "object", "properties": properties, "additionalProperties": false, "minProperties": 1 })
}

/// One name, or a list of them.
fn names(description: &str, types: &[&str]) -> Json {
    json!({ "description": description, "type": types, "items": { "type": ["string", "number"] } })
}

fn include() -> Json {
    names("The files whose content stands here.", &["string", "array"])
}

fn text(pattern: &str) -> Json {
    json!({ "type": "string", "pattern": pattern })
}

fn bounded(kind: &str, key: &Key) -> Json {
    let mut form = json!({ "type": kind });
    let keywords = [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")];
    for (bound, (inclusive, exclusive)) in key.bounds().into_iter().zip(keywords) {
        let Some(bound) = bound else { continue };
        let limit = match bound.limit {
            Number::Integer(integer) => serde_json::Number::from_i128(integer),
            Number::Float(float) => serde_json::Number::from_f64(float),
        };
        put(&mut form, if bound.inclusive { inclusive } else { exclusive }, limit);
    }
    form
}

/// Text that is one of `words`, in any letter case.
fn any_case<'w>(words: impl IntoIterator<Item = &'w str>) -> Json {
    let letter = |c: char| match c {
        _ if c.is_ascii_alphabetic() => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        _ if r"\^$.|?*+()[]{}".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    let words: Vec<String> = words.into_iter().map(|word| word.chars().map(letter).collect()).collect();
    text(&format!("^({})$", words.join("|")))
}

/// Whether a pattern means the same to JSON Schema, whose patterns are JavaScript's.
fn is_portable(pattern: &str) -> bool {
    let mut escapes = pattern.split("\\\\").flat_map(|part| part.split('\\').skip(1));
    escapes.all(|after| {
        after.starts_with(|c| r"dDwWsSbBnrt^$.|?*+()[]{}/".contains(c)) && !after.starts_with("b{")
    }) && !pattern.replace("(?:", "").contains("(?")
        && !pattern.contains("[:")
}
