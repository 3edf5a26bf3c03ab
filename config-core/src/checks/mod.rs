//! The compile-time checks that depend on a field's type, which the derive cannot see.
//!
//! Generated code calls one method of [`Check`] for each such attribute, in a `const`. The call has
//! the attribute's span, so a panic in it is a compile error on that word.

mod defaults;
mod message;
mod outline;
pub(crate) mod parsed;
mod rules;
mod strategies;

pub use outline::{Outline, Outlined};

use self::message::Message;
use crate::shape::{Field, Number, Shape};

/// The number that a named constant holds, given as both kinds.
pub const fn number(integer: i128, float: f64) -> Number {
    if integer as f64 == float { Number::Integer(integer) } else { Number::Float(float) }
}

/// A field to check: the shape of its struct, its position there, and the outline of its type.
pub struct Check(pub &'static Shape, pub usize, pub Outline);

impl Check {
    const fn fields(&self) -> &'static [Field] {
        if let Shape::Struct(section) = self.0 { section.fields } else { &[] }
    }

    const fn field(&self) -> &'static Field {
        &self.fields()[self.1]
    }

    /// Says what an attribute is for, what the field holds instead, and what to do.
    #[track_caller]
    const fn require(&self, fits: bool, purpose: &str, fix: &str) {
        if !fits {
            Message::of(&[purpose, ", but this field holds ", self.2.describe(), "; ", fix]).raise();
        }
    }
}

/// `==` for strings, which cannot be used in a `const`.
const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, xs @ ..], [y, ys @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (xs, ys);
    }
    a.is_empty() && b.is_empty()
}

/// `Iterator::any` for a slice, which cannot be used in a `const`.
macro_rules! any {
    ($slice:expr, |$position:pat_param, $item:pat_param| $test:expr) => {{
        let (slice, mut position) = ($slice, 0);
        while position < slice.len()
            && !{
                let ($position, $item) = (position, &slice[position]);
                $test
            }
        {
            position += 1;
        }
        position < slice.len()
    }};
}
use any;
