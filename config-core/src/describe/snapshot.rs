//! The upgrade guard's file: what each version of a type has let people write.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::keys::{Key, Name};
use super::outline::{outline, words};
use crate::key::{KeyPath, parse_prefix};
use crate::shape::{Bound, Number, Scalar, Shape, Tagging, Variant};

const HEAD: &str = "# What users' files may hold, by version. The upgrade guard keeps this file: commit it.\n\
                    # To break such files on purpose, delete the lines that the guard names.\n";
const UNVERSIONED: &str = "[no version]";

/// One key, and the ways to write its value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub(super) path: KeyPath,
    pub(super) forms: Vec<String>,
    /// The tags that choose the variants around it, each with its word.
    pub(super) tags: Vec<(KeyPath, String)>,
}

#[derive(Default)]
pub(super) struct Snapshot(pub(super) BTreeMap<Option<u32>, IndexSet<Line>>);

/// The lines of a type as it is now. An alias has a line of its own, and shares those beneath its key.
pub(super) fn lines(shape: &'static Shape) -> IndexSet<Line> {
    let mut lines = IndexSet::new();
    outline(shape).each(&mut |topic| {
        let tags: Vec<_> = topic.tags.iter().map(|(tag, word)| (tag.clone(), (*word).to_owned())).collect();
        let all = forms(&topic.key);
        // The lines beneath a list or a map stand for it.
        let own =
            all.iter().filter(|form| topic.children.is_empty() || !matches!(form.as_str(), "list" | "map"));
        let parent = topic.path.parent().unwrap_or_default();
        let aliases = topic.key.rules.aliases.iter().map(|&alias| (parent.join(alias), all.clone()));
        for (path, forms) in std::iter::once((topic.path.clone(), own.cloned().collect())).chain(aliases) {
            lines.extend((!forms.is_empty()).then(|| Line { path, forms, tags: tags.clone() }));
        }
    });
    lines
}

/// The ways to write a value. A listed word starts with `=`.
pub(super) fn forms(key: &Key) -> Vec<String> {
    let spell = |variant: &Variant| {
        std::iter::once(&variant.word)
            .chain(variant.aliases)
            .map(|word| format!("={word}"))
            .collect::<Vec<_>>()
    };
    if let Name::Tag(_, choice) = key.name {
        return choice.variants.iter().flat_map(spell).collect();
    }
    let mut forms = IndexSet::<String>::new();
    for key in key.spellings() {
        let form = match key.shape {
            Shape::Scalar(Scalar::Bool) => "boolean".into(),
            Shape::Scalar(Scalar::Integer { min, max }) => {
                let max = i128::try_from(*max).unwrap_or(i128::MAX);
                let end = |bound: Option<Bound>, inward: i128| match bound? {
                    Bound { limit: Number::Integer(limit), inclusive } => {
                        Some(limit.saturating_add(if inclusive { 0 } else { inward }))
                    }
                    _ => None,
                };
                format!(
                    "integer {}..={}",
                    end(key.scope.min, 1).unwrap_or(*min),
                    end(key.scope.max, -1).unwrap_or(max)
                )
            }
            Shape::Scalar(Scalar::Float) => "number".into(),
            Shape::Scalar(Scalar::String | Scalar::Path) => "text".into(),
            Shape::Scalar(Scalar::Duration) => {
                forms.extend(key.scope.unit.map(|unit| format!("number of {unit}")));
                "duration".into()
            }
            Shape::Scalar(Scalar::Parsed(what)) => (*what).into(),
            Shape::List(_) => "list".into(),
            Shape::Map(..) | Shape::Struct(_) => "map".into(),
            Shape::Enum(choice) => {
                forms.extend(words(choice).flat_map(spell));
                if choice.tagging == Tagging::Untagged || key.children().is_empty() {
                    continue;
                }
                "map".into()
            }
            Shape::Foreign => "another crate's type".into(),
            _ => "any value".into(),
        };
        forms.insert(form);
    }
    forms.into_iter().collect()
}

impl Snapshot {
    /// Reads a snapshot, or gives the number of the line that is wrong.
    pub(super) fn parse(text: &str) -> Result<Snapshot, usize> {
        let (mut snapshot, mut version) = (Snapshot::default(), None);
        for (line, number) in text.lines().map(str::trim).zip(1_usize..) {
            if let Some(digits) = line.strip_prefix("[version ").and_then(|rest| rest.strip_suffix(']')) {
                version = Some(digits.parse().map_err(|_| number)?);
            } else if line == UNVERSIONED {
                version = None;
            } else if !line.is_empty() && !line.starts_with("# ") || line.starts_with("# = ") {
                snapshot.0.entry(version).or_default().insert(Line::parse(line).ok_or(number)?);
            }
        }
        Ok(snapshot)
    }
}

impl Line {
    fn parse(text: &str) -> Option<Line> {
        let (path, rest) = parse_prefix(text, &[" = "]).ok()?;
        let mut values = serde_json::Deserializer::from_str(rest.strip_prefix(" = ")?).into_iter::<Json>();
        let forms = serde_json::from_value(values.next()?.ok()?).ok()?;
        let tags: BTreeMap<String, String> =
            values.next().map_or(Ok(BTreeMap::new()), |tags| serde_json::from_value(tags?)).ok()?;
        let mut tags: Vec<(KeyPath, String)> =
            tags.into_iter().map(|(tag, word)| (tag.as_str().into(), word)).collect();
        tags.sort_by_key(|(tag, _)| tag.steps().len());
        Some(Line { path, forms, tags })
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(HEAD)?;
        for (version, lines) in self.0.iter().rev().filter(|(_, lines)| !lines.is_empty()) {
            match version {
                Some(version) => writeln!(f, "\n[version {version}]")?,
                None => writeln!(f, "\n{UNVERSIONED}")?,
            }
            for Line { path, forms, tags } in lines {
                write!(f, "{path} = {}", Json::from(forms.as_slice()))?;
                if !tags.is_empty() {
                    write!(
                        f,
                        " {}",
                        tags.iter().map(|(tag, word)| (tag.to_string(), word.as_str())).collect::<Json>()
                    )?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
