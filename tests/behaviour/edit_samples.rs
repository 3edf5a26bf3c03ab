//! Random documents in the styles that people write, with the key that each line belongs to.

use fastrand::Rng;
use serde_json::{Map, Value, json};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Yaml,
    Json5,
    Json,
    Toml,
}

pub type Path = Vec<String>;

pub struct Line {
    pub text: String,
    /// The innermost entry that holds the whole line.
    pub owner: Path,
    pub is_comment: bool,
}

const KEYS: [&str; 12] =
    ["a", "b", "name", "max_turns", "x-y", "a.b", "two words", "é", "7", "on", "url", "k"];
const WORDS: [&str; 6] = ["wren", "heron-2", "blåbær", "two words", "/srv/x", "🦀"];
const AWKWARD: [&str; 27] = [
    "",
    "no",
    "12:30",
    "1_000",
    "010",
    "1.10",
    "null",
    "~",
    "2024-01-01",
    "a: b # c",
    "*x",
    "[x",
    "a, b}",
    " pad ",
    "it's \"so\"",
    "C:\\new",
    "one\ntwo\n",
    "one\n  two",
    "end\n\n",
    "\ttab",
    "cr\rlf\r\n",
    "\u{1b}[0m\u{85}\u{2028}",
    "- x",
    "--flag",
    "${HOME}",
    "// x /* y",
    "---",
];

pub fn key(rng: &mut Rng) -> String {
    KEYS[rng.usize(..KEYS.len())].to_owned()
}

pub fn value(rng: &mut Rng, depth: usize) -> Value {
    match rng.usize(..if depth == 0 { 6 } else { 11 }) {
        0 => json!(rng.i64(-9..100_000)),
        1 => [json!(true), json!(false), json!(0.25), json!(1e21)][rng.usize(..4)].clone(),
        2 | 3 => json!(WORDS[rng.usize(..WORDS.len())]),
        4 | 5 => json!(AWKWARD[rng.usize(..AWKWARD.len())]),
        6 => (0..rng.usize(..4)).map(|_| value(rng, depth - 1)).collect(),
        7 => (0..rng.usize(1..3)).map(|_| map(rng, depth - 1)).collect(),
        _ => map(rng, depth - 1),
    }
}

pub fn map(rng: &mut Rng, depth: usize) -> Value {
    let mut map = Map::new();
    for _ in 0..rng.usize(..5) {
        // A repeat can be written as an alias.
        let repeat = map.values().next_back().filter(|_| rng.u8(..6) == 0).cloned();
        map.insert(key(rng), repeat.unwrap_or_else(|| value(rng, depth)));
    }
    map.into()
}

pub fn children(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(map) => map.iter().map(|(key, value)| (key.clone(), value)).collect(),
        _ => Vec::new(),
    }
}

/// Writes `root` in a random style. Each line ends with its own line break.
pub fn print(rng: &mut Rng, kind: Kind, root: &Value) -> Vec<Line> {
    let step = if kind == Kind::Yaml { ["  ", "    "][rng.usize(..2)] } else { ["  ", "\t"][rng.usize(..2)] };
    let mut printer =
        Printer { rng, kind, step, lines: Vec::new(), path: Vec::new(), count: 0, anchors: Vec::new() };
    printer.comment("");
    match kind {
        Kind::Yaml => printer.block(root, "", None),
        Kind::Toml => printer.table(root, &[]),
        _ => printer.brackets("", String::new(), root, ""),
    }
    printer.comment("");
    let mut lines = printer.lines;
    let breaks = [&["\n"][..], &["\n"], &["\r\n"], &["\n", "\r\n"]][rng.usize(..4)];
    let open_end =
        usize::from(rng.u8(..5) == 0 && !lines.last().is_some_and(|line| line.text.ends_with("two")));
    lines.iter_mut().rev().skip(open_end).for_each(|line| line.text += breaks[rng.usize(..breaks.len())]);
    lines
}

struct Printer<'r> {
    rng: &'r mut Rng,
    kind: Kind,
    step: &'static str,
    lines: Vec<Line>,
    path: Path,
    count: usize,
    anchors: Vec<(usize, Value)>,
}

impl Printer<'_> {
    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn push(&mut self, text: String, is_comment: bool) {
        self.lines.push(Line { text, owner: self.path.clone(), is_comment });
    }

    fn remark(&mut self) -> String {
        self.count += 1;
        match (self.kind, self.rng.u8(..3)) {
            (Kind::Json5, 0) => format!("/* note{}: [x, */", self.count),
            (Kind::Json5, _) => format!("// note{}: {{x,", self.count),
            _ => format!("# note{}: 'x", self.count),
        }
    }

    fn comment(&mut self, indent: &str) {
        if self.one_in(8) {
            self.push(String::new(), true);
        }
        if self.kind != Kind::Json && self.one_in(4) {
            let remark = self.remark();
            self.push(format!("{indent}{remark}"), true);
        }
    }

    fn line(&mut self, text: String) {
        let remark = if self.kind != Kind::Json && self.one_in(4) {
            format!("  {}", self.remark())
        } else {
            String::new()
        };
        self.push(text + &remark, false);
    }

    fn text(&mut self, text: &str, is_key: bool) -> String {
        let is_word =
            text.len() > 2 && text.chars().all(|c| c.is_ascii_alphabetic() || c == '_') && text != "null";
        let may_be_bare = self.kind == Kind::Yaml || is_key && self.kind != Kind::Json;
        match self.rng.u8(..4) {
            0 if self.kind != Kind::Json && WORDS.contains(&text) => format!("'{text}'"),
            1.. if is_word && may_be_bare => text.to_owned(),
            _ => json!(text).to_string().replace('\u{85}', "\\u0085").replace('\u{2028}', "\\u2028"),
        }
    }

    fn inline(&mut self, value: &Value) -> String {
        let mark = if self.kind == Kind::Toml { " = " } else { ": " };
        match value {
            Value::String(text) => self.text(text, false),
            Value::Array(items) => {
                format!("[{}]", items.iter().map(|it| self.inline(it)).collect::<Vec<_>>().join(", "))
            }
            Value::Object(map) => {
                let pairs = map.iter().map(|(key, value)| self.text(key, true) + mark + &self.inline(value));
                format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
            }
            other => other.to_string(),
        }
    }

    /// A value in brackets, on one line or with a line for each entry.
    fn brackets(&mut self, indent: &str, lead: String, value: &Value, comma: &str) {
        let may_spread = value.is_array() || value.is_object() && self.kind != Kind::Toml;
        if !may_spread || self.one_in(3) {
            let text = self.inline(value);
            return self.line(format!("{lead}{text}{comma}"));
        }
        let (open, close) = if value.is_array() { ('[', ']') } else { ('{', '}') };
        self.line(format!("{lead}{open}"));
        let inner = format!("{indent}{}", self.step);
        let entries = children(value);
        for (position, (key, child)) in entries.iter().enumerate() {
            self.comment(&inner);
            let lead =
                if value.is_array() { inner.clone() } else { format!("{inner}{}: ", self.text(key, true)) };
            let has_comma = position + 1 < entries.len() || self.kind != Kind::Json && self.one_in(2);
            self.path.push(key.clone());
            self.brackets(&inner, lead, child, if has_comma { "," } else { "" });
            self.path.pop();
        }
        self.line(format!("{indent}{}{close}{comma}", if self.kind == Kind::Yaml { " " } else { "" }));
    }

    /// A YAML collection. `dash` is the start of a line that its first entry shares.
    fn block(&mut self, collection: &Value, indent: &str, mut dash: Option<String>) {
        for (key, value) in children(collection) {
            if dash.is_none() {
                self.comment(indent);
            }
            let mark = if collection.is_array() { "-".to_owned() } else { self.text(&key, true) + ":" };
            let lead = dash.take().unwrap_or(indent.to_owned()) + &mark;
            self.path.push(key);
            self.block_value(lead, value, indent, collection.is_array());
            self.path.pop();
        }
    }

    fn block_value(&mut self, mut lead: String, value: &Value, indent: &str, is_item: bool) {
        if let Some((anchor, _)) = self.anchors.iter().find(|(_, anchored)| anchored == value) {
            let alias = format!("*a{anchor}");
            if value.is_object() && self.one_in(2) {
                self.line(lead);
                return self.line(format!("{indent}{}<<: {alias}", self.step));
            }
            return self.line(format!("{lead} {alias}"));
        }
        self.count += 1;
        let anchor = self.one_in(4).then_some(self.count);
        lead.extend(anchor.map(|anchor| format!(" &a{anchor}")));
        let inner = format!("{indent}{}", self.step);
        if value == "one\ntwo\n" {
            self.line(format!("{lead} |"));
            ["one", "two"].iter().for_each(|line| self.push(format!("{inner}{line}"), false));
        } else if value == "two words" && self.one_in(2) {
            self.line(format!("{lead} >-"));
            ["two", "words"].iter().for_each(|line| self.push(format!("{inner}{line}"), false));
        } else if children(value).is_empty() || self.one_in(4) {
            self.brackets(indent, format!("{lead} "), value, "");
        } else if is_item && anchor.is_none() {
            self.block(value, &format!("{indent}  "), Some(format!("{lead} ")));
        } else {
            self.line(lead);
            let is_flush = value.is_array() && !is_item && self.one_in(2);
            self.block(value, if is_flush { indent } else { &inner }, None);
        }
        self.anchors.extend(anchor.map(|anchor| (anchor, value.clone())));
    }

    /// The content of a TOML table whose header has `keys`.
    fn table(&mut self, table: &Value, keys: &[String]) {
        let is_tables = |value: &Value| {
            value.as_array().is_some_and(|all| !all.is_empty() && all.iter().all(Value::is_object))
        };
        let entries = children(table).into_iter();
        let (tables, pairs): (Vec<_>, Vec<_>) =
            entries.partition(|(_, it)| (it.is_object() || is_tables(it)) && !self.one_in(3));
        pairs.into_iter().for_each(|(key, value)| self.pair("", key, value));
        for (key, value) in tables {
            let keys = [keys, &[self.text(&key, true)]].concat();
            self.comment("");
            self.path.push(key);
            if value.is_object() {
                self.line(format!("[{}]", keys.join(".")));
                let header = self.lines.len();
                self.table(value, &keys);
                // A table that holds only tables needs no header.
                if self.lines.get(header).is_some_and(|next| next.text.starts_with('[')) && self.one_in(2) {
                    self.lines.remove(header - 1);
                }
            }
            for (index, item) in value.as_array().into_iter().flatten().enumerate() {
                self.path.push(index.to_string());
                self.line(format!("[[{}]]", keys.join(".")));
                self.table(item, &keys);
                self.path.pop();
            }
            self.path.pop();
        }
    }

    fn pair(&mut self, dots: &str, key: String, value: &Value) {
        self.comment("");
        let name = format!("{dots}{}", self.text(&key, true));
        self.path.push(key);
        if value.is_object() && !children(value).is_empty() && self.one_in(2) {
            children(value).into_iter().for_each(|(key, value)| self.pair(&format!("{name}."), key, value));
        } else {
            self.brackets("", format!("{name} = "), value, "");
        }
        self.path.pop();
    }
}
