//! The names that a prefix gives to keys, and the keys that a name can mean.

use crate::key::{KeyPath, Step, parse_index};
use crate::shape::{Field, Role, Shape, Tagging, Variant};

/// The characters that stand for a key in a variable's name: `maxTurns` and `max-turns` are `MAX_TURNS`.
pub(crate) fn spell(key: &str) -> impl Iterator<Item = char> {
    let previous = std::iter::once('_').chain(key.chars());
    key.chars().zip(previous).flat_map(|(c, previous)| {
        let starts_word = c.is_uppercase() && (previous.is_lowercase() || previous.is_ascii_digit());
        starts_word.then_some('_').into_iter().chain([if c.is_alphanumeric() {
            c.to_ascii_uppercase()
        } else {
            '_'
        }])
    })
}

/// The variable that sets the key at `path`.
pub(crate) fn name_of(prefix: &str, path: &[&str]) -> String {
    let parts = path.iter().flat_map(|key| std::iter::once('_').chain(spell(key)));
    prefix.chars().chain(parts).collect()
}

/// What follows `key` at the start of `name`, if a joint or the end does.
fn after<'n>(name: &'n str, key: &str) -> Option<&'n str> {
    if key.as_bytes().first().is_some_and(|first| {
        first.is_ascii_alphanumeric() && name.as_bytes().first() != Some(&first.to_ascii_uppercase())
    }) {
        return None;
    }
    let rest = spell(key).try_fold(name, |rest, c| rest.strip_prefix(c))?;
    (rest.is_empty() || rest.starts_with('_')).then_some(rest)
}

/// Adds each key beneath `path` that `rest` spells. `rest` is empty, or starts with a joint.
pub(crate) fn keys_named(shape: &'static Shape, rest: &str, path: &mut Vec<Step>, found: &mut Vec<KeyPath>) {
    /// Recursive and free-form shapes take names of any length.
    const DEEPEST: usize = 64;
    if rest.is_empty() {
        if !found.iter().any(|known| known.steps() == path.as_slice()) {
            found.push(path.as_slice().into());
        }
        return;
    }
    let Some(name) = rest.strip_prefix("__").or(rest.strip_prefix('_')).filter(|_| path.len() < DEEPEST)
    else {
        return;
    };
    let known = found.len();
    let mut descend = |step: Step, child: &'static Shape, rest: &str, found: &mut Vec<KeyPath>| {
        path.push(step);
        keys_named(child, rest, path, found);
        path.pop();
    };
    shape.each_key(&mut |key, child, field| {
        let aliases = field.map_or(&[][..], |field| field.rules().aliases);
        for rest in std::iter::once(&key).chain(aliases).filter_map(|spelling| after(name, spelling)) {
            descend(key.into(), child, rest, found);
        }
    });
    // A key that the type does not declare is set off by `__`. Another crate's struct starts at a plain joint too.
    if found.len() == known && (rest.starts_with("__") || matches!(shape.bare().shape, Shape::Foreign)) {
        let (key, rest) = name.split_at(name.find("__").unwrap_or(name.len()));
        let step = parse_index(key).map_or_else(|| key.to_lowercase().into(), Step::Index);
        for child in shape.children(&step).into_iter().filter(|_| !key.is_empty()) {
            descend(step.clone(), child.shape, rest, found);
        }
    }
}

/// A field outside every list and map.
pub(crate) struct Fixed<'p> {
    /// Its path; for a catch-all or a newtype's content, the path of the struct that has it.
    pub(crate) path: &'p [&'static str],
    pub(crate) field: &'static Field,
    /// The struct that has it.
    pub(crate) parent: &'static Shape,
    /// Whether it, or something around it, is marked secret.
    pub(crate) secret: bool,
    /// The variants that it is inside.
    pub(crate) variants: &'p [&'static Variant],
}

/// Visits every field that is outside every list and map. A recursive type is entered once.
pub(crate) fn each_fixed(root: &'static Shape, visit: &mut dyn FnMut(Fixed<'_>)) {
    Walk { path: Vec::with_capacity(8), open: Vec::with_capacity(8), variants: Vec::new(), visit }
        .enter(root, false);
}

struct Walk<'v> {
    path: Vec<&'static str>,
    open: Vec<*const Shape>,
    variants: Vec<&'static Variant>,
    visit: &'v mut dyn FnMut(Fixed<'_>),
}

impl Walk<'_> {
    fn enter(&mut self, shape: &'static Shape, secret: bool) {
        let (shape, secret) = (shape.core().shape, secret || shape.core().secret);
        if self.open.contains(&std::ptr::from_ref(shape)) || self.open.len() > 32 {
            return;
        }
        self.open.push(shape);
        let depth = self.path.len();
        match shape {
            Shape::Struct(section) => {
                for field in section.fields {
                    self.path.extend((field.rules().role == Role::Key).then_some(field.key));
                    let secret = secret || field.rules().secret;
                    (self.visit)(Fixed {
                        path: &self.path,
                        field,
                        parent: shape,
                        secret,
                        variants: &self.variants,
                    });
                    let child = (field.shape)();
                    if !matches!(child, Shape::Scalar(_)) {
                        self.enter(child, secret);
                    }
                    self.path.truncate(depth);
                }
            }
            Shape::Enum(choice) => {
                for variant in choice.variants {
                    let Some(content) = variant.content else { continue };
                    self.path.extend((choice.tagging == Tagging::External).then_some(variant.word));
                    self.variants.push(variant);
                    self.enter(content(), secret);
                    self.variants.pop();
                    self.path.truncate(depth);
                }
            }
            _ => {}
        }
        self.open.pop();
    }
}

impl Fixed<'_> {
    pub(crate) fn key(&self) -> KeyPath {
        KeyPath(self.path.iter().map(|&key| key.into()).collect())
    }
}
