//! The options of one field.

use darling::Result;
use syn::Member;

use super::{conflict, names, only, refuse};
use crate::error;
use crate::model::Field;
use crate::parse::{DefaultValue, Limit, Literal, Range};

/// An option, the options that it rules out, and why.
const CONFLICTS: &[(&str, &str, &str)] = &[
    ("default", "required", "a default means that no layer has to set the field"),
    ("flatten", "rest", "`flatten` is for a struct and `rest` for a map"),
    ("flatten", "rename alias deprecated required", "a flattened field has no key of its own"),
    ("flatten", "serde from_str reader", "only a type that derives `LayeredConfig` declares its keys"),
    ("rest", "rename alias deprecated", "a catch-all map has no key of its own"),
    ("rest", "from_str", "a catch-all is a map, not text"),
    ("serde", "from_str reader", "a field is read in one way"),
    ("from_str", "reader", "a field is read in one way"),
    ("reader", "range len pattern path unit", "the reader function alone decides what is valid"),
    ("serde", "range len pattern", "only `validate = function` can check a type that serde reads"),
    ("serde", "unit", "serde reads durations in its own way"),
    ("reveal_if", "secret", "`secret` always masks the field, and `reveal_if` is for a `Secret<T>`"),
    ("reveal_if", "serde from_str reader", "`reveal_if` is for a `Secret<T>`"),
];

pub(super) fn field(field: &Field) -> Result<()> {
    let (attributes, options) = (&field.attributes, field.options());
    if attributes.words.is_empty() {
        return Ok(());
    }
    if let Member::Unnamed(_) = field.member {
        let why = "needs a named field; put it on the field that has this type";
        refuse(attributes, "rename alias deprecated flatten rest skip", why)?;
    }
    if options.skip.0 {
        only(attributes, "skip", "default", "a skipped field is never read")?;
        if let Some(DefaultValue::Literal(Literal::Null | Literal::Map(_), tokens)) = &options.default {
            return Err(error(
                tokens,
                "a skipped field is never read; write its default as a Rust expression",
            ));
        }
    }
    if attributes.words.len() > 1 {
        CONFLICTS.iter().try_for_each(|(option, others, why)| conflict(attributes, option, others, why))?;
    }
    match (&options.reader, &options.printer) {
        (Some(_), None) => {
            refuse(attributes, "reader", "needs a way to print the value; add `printer = function`")?
        }
        (None, Some(_)) => {
            refuse(attributes, "printer", "needs a way to read the value; add `reader = function`")?
        }
        _ => {}
    }

    options.rename.iter().chain(&options.alias).try_for_each(names::key)?;
    for (binding, _) in field.bindings() {
        names::variable(&binding.name)?;
        binding.key.iter().try_for_each(names::path)?;
    }
    options.default.iter().try_for_each(default)?;
    if let Some(range) = &options.range {
        ordered(range.min.as_ref(), range.max.as_ref())?;
        if let Some(DefaultValue::Literal(literal, tokens)) = &options.default
            && let Some(number) = outside(literal, range)
        {
            return Err(error(
                tokens,
                format!("`{number}` is outside the field's `range`; change one of the two"),
            ));
        }
    }
    if let Some(len) = &options.len {
        len.0.min.iter().chain(&len.0.max).try_for_each(length)?;
        ordered(len.0.min.as_ref(), len.0.max.as_ref())?;
    }
    if let Some(pattern) = &options.pattern
        && let Err(reason) = regex_lite::Regex::new(&pattern.value)
    {
        return Err(error(pattern, format!("this is not a regular expression: {reason}")));
    }
    Ok(())
}

pub(super) fn default(default: &DefaultValue) -> Result<()> {
    match default {
        DefaultValue::Literal(literal, _) => distinct_keys(literal),
        _ => Ok(()),
    }
}

fn distinct_keys(literal: &Literal) -> Result<()> {
    match literal {
        Literal::List(items) => items.iter().try_for_each(distinct_keys),
        Literal::Map(entries) => {
            let mut seen = std::collections::HashSet::new();
            entries.iter().try_for_each(|(key, value)| {
                if !seen.insert(&key.value) {
                    return Err(error(key, format!("`{}` is in this default twice; remove one", key.value)));
                }
                distinct_keys(value)
            })
        }
        _ => Ok(()),
    }
}

fn length(limit: &Limit) -> Result<()> {
    match &limit.digits {
        Some(digits) if digits.parse::<usize>().is_err() => {
            Err(error(&limit.expression, "a length is a whole number from 0; to bound a number, use `range`"))
        }
        _ => Ok(()),
    }
}

fn ordered(min: Option<&Limit>, max: Option<&Limit>) -> Result<()> {
    let (Some(min), Some(max)) = (min, max) else { return Ok(()) };
    let (Some(low), Some(high)) = (&min.digits, &max.digits) else { return Ok(()) };
    if exceeds(low, high, min.inclusive && max.inclusive) {
        return Err(error(
            &max.expression,
            format!("no value fits these bounds; raise this one above {low}"),
        ));
    }
    Ok(())
}

/// The first number in a default that the range refuses. A map may be a struct, which has its own ranges.
fn outside<'l>(literal: &'l Literal, range: &Range) -> Option<&'l str> {
    match literal {
        Literal::Number(number) => {
            let below =
                |min: &Limit| min.digits.as_ref().is_some_and(|low| exceeds(low, number, min.inclusive));
            let above =
                |max: &Limit| max.digits.as_ref().is_some_and(|high| exceeds(number, high, max.inclusive));
            (range.min.as_ref().is_some_and(below) || range.max.as_ref().is_some_and(above)).then_some(number)
        }
        Literal::List(items) => items.iter().find_map(|item| outside(item, range)),
        _ => None,
    }
}

/// Whether `low` is above `high`, or equal to it where that is not allowed.
fn exceeds(low: &str, high: &str, may_equal: bool) -> bool {
    let order = match (low.parse::<i128>(), high.parse::<i128>()) {
        (Ok(low), Ok(high)) => Some(low.cmp(&high)),
        _ => low.parse::<f64>().ok().partial_cmp(&high.parse().ok()),
    };
    order.is_some_and(|order| order.is_gt() || (order.is_eq() && !may_equal))
}
