//! Reads a scalar's text: `${VAR}`, numbers, paths and the field's constraints.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Display;
use std::path::Path;

use super::node::Node;
use super::{NEEDS_COLON, Reader};
use crate::document::Kind;
use crate::document::scalar::{self, NotNumber};
use crate::env::interpolate;
use crate::key::KeyPath;
use crate::report::{Diagnostic, MASK, SHORTEST_SECRET, mask_passwords};
use crate::shape::{Class, Interpolation, Number, PathRule, Rules, closest};

/// The text of the current scalar.
pub(crate) struct Text<'a> {
    pub(crate) node: Node<'a>,
    /// Owned only if it is not the text as written.
    pub(crate) text: Cow<'a, str>,
}

impl Text<'_> {
    /// What the source says the scalar is. Text with a variable in it is a string.
    pub(crate) fn kind(&self) -> Kind {
        if matches!(self.text, Cow::Owned(_)) { Kind::String } else { self.node.kind() }
    }
}

/// A value that took text from `${VAR}`, or from a secret layer.
#[derive(Clone)]
pub(crate) struct Substitution {
    pub(crate) key: KeyPath,
    pub(crate) written: String,
    pub(crate) expanded: String,
    /// Each variable's name and value. A secret layer's text goes by the mask.
    used: Vec<(String, String)>,
}

impl Substitution {
    /// Puts the placeholders back in a hook's message.
    pub(crate) fn scrub(&self, message: String) -> String {
        let long = self.used.iter().filter(|(_, value)| value.trim().len() >= SHORTEST_SECRET);
        let placeholder = |name: &str| if name == MASK { name.to_owned() } else { format!("${{{name}}}") };
        long.fold(message, |message, (name, value)| message.replace(value.trim(), &placeholder(name)))
    }
}

impl<'a> Reader<'a> {
    fn dialect(&self, node: Node<'a>) -> Option<Interpolation> {
        let dialect = self.root.interpolation?;
        (!self.scope.is_key && node.layer()?.interpolates && node.text().contains("${")).then_some(dialect)
    }

    /// A scalar's text with its variables in place, reporting nothing.
    pub(super) fn peek_text(&self, node: Node<'a>) -> Cow<'a, str> {
        let expanded = self.dialect(node).map(|dialect| interpolate(node.text(), dialect, self.world));
        expanded.map_or(node.text().into(), |expanded| expanded.text.into())
    }

    /// The text of the current value, which must be a scalar.
    #[inline(always)]
    pub(crate) fn text(&mut self) -> Option<Text<'a>> {
        let Some(node) = self.entries().last().map(|top| top.node) else {
            self.missing();
            return None;
        };
        if node.kind().is_container() {
            self.mismatch(node);
            return None;
        }
        if self.trace.is_some() {
            self.note_read(node);
        }
        if node.is_secret() && self.scope.live && !self.scope.is_key {
            self.conceal(node.text());
        }
        match self.dialect(node) {
            None => Some(Text { node, text: node.text().into() }),
            Some(dialect) => self.expand(node, dialect),
        }
    }

    /// Has the current value print as the mask, though its key may not be secret.
    #[cold]
    fn conceal(&mut self, text: &str) {
        let used = vec![(MASK.to_owned(), text.to_owned())];
        self.substitutions.push(Substitution {
            key: self.key(),
            written: MASK.to_owned(),
            expanded: text.to_owned(),
            used,
        });
    }

    fn expand(&mut self, node: Node<'a>, dialect: Interpolation) -> Option<Text<'a>> {
        // An overridden value needs none of its variables, so there is nothing to check.
        if !self.scope.live {
            return None;
        }
        let expanded = interpolate(node.text(), dialect, self.world);
        let sound = !expanded.problems.iter().any(Diagnostic::is_error);
        expanded.problems.into_iter().for_each(|problem| self.report(problem.at(node.origin())));
        if !expanded.used.is_empty() {
            let (key, written) = (self.key(), node.text().to_owned());
            self.substitutions.push(Substitution {
                key,
                written,
                expanded: expanded.text.clone(),
                used: expanded.used,
            });
        }
        sound.then_some(Text { node, text: expanded.text.into() })
    }

    /// Whether a message may repeat something of this text.
    pub(super) fn may_quote(&self, text: &Text<'a>) -> bool {
        matches!(text.text, Cow::Borrowed(_)) && self.is_quotable(text.node) && !text.node.is_shared()
    }

    /// Whether a scalar as written is harmless. One that a slip has run into the next key may hold that key's secret.
    pub(super) fn is_quotable(&self, node: Node<'a>) -> bool {
        let shape = self.scope.shape;
        let ran_on = node.text().contains(": ") || node.text().contains(['\n', '=']) || node.is_folded();
        let misplaced = !shape.accepts(Class::Scalar)
            && (shape.accepts(Class::Map)
                || shape
                    .children(&0.into())
                    .iter()
                    .any(|item| item.secret || item.shape.accepts(Class::Map)));
        !self.scope.secret
            && !node.is_secret()
            && !ran_on
            && !misplaced
            && mask_passwords(node.text()) == node.text()
    }

    /// A value in a message, as in "found a list".
    fn describe(&self, node: Node<'a>) -> String {
        let text = node.text();
        match node.class() {
            Class::List => "a list".into(),
            Class::Map => "a map".into(),
            _ if self.scope.secret || node.is_secret() => MASK.into(),
            _ if text.is_empty() => "empty text".into(),
            _ if !self.is_quotable(node) && !self.scope.shape.accepts(Class::Scalar) => {
                "a single value".into()
            }
            // An alias may stand for a secret.
            _ if !self.is_quotable(node) || node.is_shared() || text.len() > 80 => "text".into(),
            _ if self.dialect(node).is_some() => format!("the value of `{text}`"),
            _ => format!("`{text}`"),
        }
    }

    #[cold]
    pub(super) fn unexpected(&self, node: Node<'a>) -> Diagnostic {
        let message = format!("expected {}, found {}", self.scope.shape.expected(), self.describe(node));
        Diagnostic::error(message).at(node.origin())
    }

    /// Reports a value that is not what the current shape takes.
    #[cold]
    pub(crate) fn mismatch(&mut self, node: Node<'a>) {
        self.note_read(node);
        self.note_unread(node);
        let problem = self.unexpected(node);
        let shape = self.scope.shape;
        self.report(match node.class() {
            Class::Scalar if !shape.accepts(Class::Scalar) && shape.accepts(Class::List) => {
                problem.hint("write a list of one as [item]")
            }
            Class::Scalar if !shape.accepts(Class::Scalar) && node.text().contains([':', '=']) => {
                problem.hint(NEEDS_COLON)
            }
            Class::Scalar if self.is_quotable(node) => problem.suggest(closest(node.text(), shape.words())),
            _ => problem,
        });
    }

    /// Reports text that its type refuses. The reason is left out if it might repeat a secret.
    #[cold]
    pub(crate) fn refuse<T>(&mut self, text: &Text<'a>, reason: &dyn Display) -> Option<T> {
        let mut problem = self.unexpected(text.node);
        if self.may_quote(text) {
            problem.message = format!("{}: {reason}", problem.message);
        }
        self.report(problem);
        None
    }

    /// Reports a value that breaks a rule, as in "must be at least 1".
    #[cold]
    pub(crate) fn broken<T>(&mut self, node: Node<'a>, rule: &str) -> Option<T> {
        self.report(Diagnostic::error(format!("{rule}, but is {}", self.describe(node))).at(node.origin()));
        None
    }

    /// Reports why text is not the number that it should be.
    #[cold]
    pub(crate) fn not_number<T>(&mut self, text: &Text<'a>, why: NotNumber) -> Option<T> {
        match why {
            NotNumber::Text | NotNumber::Fraction => self.mismatch(text.node),
            NotNumber::TooLarge => return self.broken(text.node, "must be a smaller number"),
            NotNumber::NotFinite => return self.broken(text.node, "must be a finite number"),
            NotNumber::LeadingZero => {
                let message = format!(
                    "{} has a leading zero, which some programs read as octal",
                    self.describe(text.node)
                );
                self.report(
                    Diagnostic::error(message)
                        .at(text.node.origin())
                        .hint("drop the zero, or write octal as 0o17"),
                );
            }
        }
        None
    }

    /// The first of the current value's rules that gives something.
    pub(crate) fn rule<R>(&self, get: impl Fn(&'static Rules) -> Option<R>) -> Option<R> {
        self.rules[self.scope.rules..].iter().find_map(|rules| get(rules))
    }

    /// Checks a number against the field's range.
    #[inline]
    pub(crate) fn check_range(&mut self, text: &Text<'a>, number: Number) -> Option<()> {
        let broken = self.rule(|rules| {
            let ends = [
                (rules.min, Ordering::Less, "at least", "above"),
                (rules.max, Ordering::Greater, "at most", "below"),
            ];
            ends.into_iter().find_map(|(bound, outside, inclusive, exclusive)| {
                let (bound, order) = bound.map(|bound| (bound, number.compare(bound.limit)))?;
                let words = if bound.inclusive { inclusive } else { exclusive };
                (order == outside || (order.is_eq() && !bound.inclusive))
                    .then(|| format!("must be {words} {}", bound.limit))
            })
        });
        broken.filter(|_| self.scope.live).map_or(Some(()), |rule| self.broken(text.node, &rule))
    }

    /// Checks a count of characters, items or keys against the field's `len`.
    #[inline]
    pub(crate) fn check_length(&mut self, length: usize, unit: &str) -> bool {
        let broken = self.rules[self.scope.len_rules..].iter().find_map(|rules| {
            let short = rules.min_len.filter(|min| length < *min).map(|min| ("least", min));
            short.or(rules.max_len.filter(|max| length > *max).map(|max| ("most", max)))
        });
        let Some((end, limit)) =
            broken.filter(|_| self.scope.live && !(self.mode.partial && self.is_unset()))
        else {
            return true;
        };
        let message = format!("must have at {end} {limit} {unit}{}", if limit == 1 { "" } else { "s" });
        let problem = Diagnostic::error(if self.scope.secret {
            message
        } else {
            format!("{message}, but has {length}")
        });
        self.report(if self.is_unset() { problem } else { problem.at(self.origin()) });
        false
    }

    /// Reads the current value as an integer within the type's own bounds, as a sign and a magnitude.
    pub(crate) fn integer(&mut self, min: i128, max: u128, zero: bool) -> Option<(bool, u128)> {
        let text = self.text()?;
        let (negative, magnitude) = match scalar::integer(text.text.trim()) {
            Ok((negative, magnitude)) => (negative && magnitude > 0, magnitude),
            Err(why) => return self.not_number(&text, why),
        };
        let value = if negative {
            0_i128.saturating_sub_unsigned(magnitude)
        } else {
            0_i128.saturating_add_unsigned(magnitude)
        };
        self.check_range(&text, Number::Integer(value))?;
        match negative {
            true if magnitude > min.min(0).unsigned_abs() => {
                self.broken(text.node, &format!("must be at least {min}"))
            }
            false if magnitude > max => self.broken(text.node, &format!("must be at most {max}")),
            _ if magnitude == 0 && !zero => {
                self.broken(text.node, if min > 0 { "must be at least 1" } else { "must not be zero" })
            }
            _ => Some((negative, magnitude)),
        }
    }

    /// Reads the current value as text, under the field's `pattern`, `len` and `path`.
    pub(crate) fn string(&mut self) -> Option<String> {
        let text = self.text()?;
        let kind = text.kind();
        if (kind == Kind::Bool || (kind == Kind::Plain && scalar::is_true_or_false(&text.text)))
            && !self.scope.is_key
        {
            let problem = self.unexpected(text.node);
            self.report(problem.hint("a bare true or false is a boolean; quote it if you mean the word"));
            return None;
        }
        if self.rules.len() == self.scope.rules || !self.scope.live {
            return Some(text.text.into_owned());
        }
        self.check_text(&text)?;
        let pinned = self.rule(|rules| rules.path).and_then(|rule| self.pin(&text, rule));
        Some(pinned.unwrap_or_else(|| text.text.into_owned()))
    }

    /// Checks text against the field's `len` and `pattern`.
    pub(crate) fn check_text(&mut self, text: &Text<'a>) -> Option<()> {
        self.check_length(text.text.chars().count(), "character").then_some(())?;
        for at in self.scope.rules..self.rules.len() {
            let Some(pattern) = self.rules[at].pattern.filter(|_| self.scope.live) else { continue };
            let regex = self.patterns.entry(pattern).or_insert_with(|| regex_lite::Regex::new(pattern).ok());
            if !regex.as_ref().is_some_and(|regex| regex.is_match(&text.text)) {
                return self.broken(text.node, &format!("must match `{pattern}`"));
            }
        }
        Some(())
    }

    /// A path with `~` expanded and its start fixed. `None` if it stays as written.
    fn pin(&self, text: &Text<'a>, rule: PathRule) -> Option<String> {
        let path = self.world.expand_home(&text.text).or_else(|| {
            let origin = text.node.origin();
            let folder = origin.file().and_then(Path::parent).filter(|_| rule == PathRule::File);
            let path = folder.unwrap_or(Path::new("")).join(&*text.text);
            (rule != PathRule::Home && !text.text.is_empty()).then(|| self.world.absolute(&path))
        })?;
        Some(path.to_string_lossy().into_owned())
    }
}
