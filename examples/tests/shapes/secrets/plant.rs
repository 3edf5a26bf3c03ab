//! Finds a shape's secret keys in its schema, writes files that set them, and breaks those files.

use config_core::{Value, json};
use fastrand::Rng;

pub const SECRET: &str = "hunter2";
/// Stands for any entry of a map, and for any item of a list.
const ENTRY: &str = "entry";
const ITEM: &str = "[]";

pub struct SecretKey {
    path: Vec<String>,
    /// Harmless keys of the same section, with values that they take.
    neighbours: Vec<(String, Value)>,
}

/// Every key that the schema marks `writeOnly`, once for each way to reach it.
pub fn secret_keys(schema: &Value) -> Vec<SecretKey> {
    let mut walk = Walk { schema, path: Vec::new(), open: vec!["#"], found: Vec::new() };
    walk.visit(schema, false, &Value::Null);
    walk.found
}

struct Walk<'s> {
    schema: &'s Value,
    path: Vec<String>,
    /// The references being followed, so that a recursive type ends.
    open: Vec<&'s str>,
    found: Vec<SecretKey>,
}

impl<'s> Walk<'s> {
    fn visit(&mut self, node: &'s Value, secret: bool, section: &'s Value) {
        let secret = secret || node["writeOnly"] == true;
        let is_free_form = *node == json!({ "writeOnly": true });
        if secret && (is_text(node) || is_free_form) && self.found.iter().all(|key| key.path != self.path) {
            let neighbours = members(section).filter(|(_, node)| node["writeOnly"] != true);
            let neighbours = neighbours.filter_map(|(name, node)| Some((name.clone(), sample(node)?)));
            self.found.push(SecretKey { path: self.path.clone(), neighbours: neighbours.collect() });
        }
        if let Some(target) = node["$ref"].as_str().filter(|target| !self.open.contains(target)) {
            self.open.push(target);
            self.visit(self.schema.pointer(&target[1..]).unwrap(), secret, section);
            self.open.pop();
        }
        node["anyOf"].as_array().into_iter().flatten().for_each(|form| self.visit(form, secret, section));
        let named = members(node).map(|(name, child)| (name.as_str(), child));
        for (step, child) in named.chain([(ENTRY, &node["additionalProperties"]), (ITEM, &node["items"])]) {
            if child.is_object() {
                self.path.push(step.to_owned());
                self.visit(child, secret, node);
                self.path.pop();
            }
        }
    }
}

fn members(node: &Value) -> impl Iterator<Item = (&String, &Value)> {
    node["properties"].as_object().into_iter().flatten().filter(|(name, _)| !name.starts_with('$'))
}

fn is_text(node: &Value) -> bool {
    let types = &node["type"];
    (types[0] == "string" && types[1] == "number") || node["anyOf"].get(0).is_some_and(is_text)
}

fn sample(node: &Value) -> Option<Value> {
    let default = node.get("default").filter(|value| !value.is_object());
    default.cloned().or_else(|| is_text(node).then(|| "word".into()))
}

impl SecretKey {
    /// Sets this key in `file`, between two of its neighbours.
    pub fn plant(&self, file: &mut Value, random: &mut Rng) {
        fn slot<'v>(value: &'v mut Value, step: &String) -> &'v mut Value {
            match (step == ITEM, &*value) {
                (true, Value::Array(_)) | (false, Value::Object(_)) => {}
                (true, _) => *value = json!([null]),
                (false, _) => *value = json!({}),
            }
            if step == ITEM { &mut value[0] } else { &mut value[step] }
        }
        let (name, parents) = self.path.split_last().unwrap();
        let secret = (
            name.clone(),
            format!("{}{SECRET}", random.choice(["", "sk-", "Bearer ", "a/b+"]).unwrap()).into(),
        );
        let section = parents.iter().fold(file, slot);
        for (name, value) in [random.choice(&self.neighbours), Some(&secret), random.choice(&self.neighbours)]
            .into_iter()
            .flatten()
        {
            *slot(section, name) = value.clone();
        }
    }

    fn covers(&self, path: &[&str]) -> bool {
        path.len() >= self.path.len()
            && self.path.iter().zip(path).all(|(own, step)| own == step || own == ENTRY)
    }

    /// The key as a command names it.
    pub fn name(&self) -> String {
        self.path.join(".").replace(ITEM, "0")
    }
}

/// Whether `data` holds the secret in a map key, or in a value that is under none of `keys`.
pub fn is_astray(data: &Value, keys: &[SecretKey], path: &[&str]) -> bool {
    let within = |step: &str, child| is_astray(child, keys, &[path, &[step]].concat());
    match data {
        Value::Object(map) => map.iter().any(|(name, child)| name.contains(SECRET) || within(name, child)),
        Value::Array(items) => items.iter().any(|item| within(ITEM, item)),
        _ => data.to_string().contains(SECRET) && !keys.iter().any(|key| key.covers(path)),
    }
}

/// Makes one slip, on a line that holds the secret or beside one.
pub fn slip(text: &str, random: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let holding: Vec<usize> = (0..lines.len()).filter(|at| lines[*at].contains(SECRET)).collect();
    let Some(near) = random.choice(holding) else { return text.to_owned() };
    let at = near.saturating_sub(random.choice([0, 0, 0, 1, 1, 2]).unwrap());
    let line = &mut lines[at];
    // The edges of words: a slip inside the secret would hide it from the search.
    let in_word = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    let edges = (0..line.len()).filter(|at| *at == 0 || !in_word(at - 1) || !in_word(*at));
    let start = line.len() - line.trim_start().len();
    let edge = random.choice(edges.filter(|at| *at >= start).collect::<Vec<_>>()).unwrap_or(0);
    let (key, value) = line.trim_end().split_once([':', '=']).unwrap_or((line, ""));
    let (value, comma) = value.strip_suffix(',').map_or((value, ""), |value| (value, ","));
    let joint = if line[key.len()..].starts_with('=') { '=' } else { ':' };
    match random.u8(..10) {
        0 | 1 => {
            *line = line.replacen(
                random.choice(["\"", ":", ": ", "=", "\n", ",", " "]).unwrap(),
                "",
                random.usize(1..3),
            )
        }
        2 | 3 => line.insert_str(
            edge,
            random
                .choice([
                    "\"",
                    "'",
                    ":",
                    ": ",
                    "\n",
                    "\n        ",
                    ",",
                    " ",
                    "#",
                    "{",
                    "[",
                    "*",
                    "!",
                    "&",
                    "- ",
                    "\\",
                    "${",
                ])
                .unwrap(),
        ),
        4 => line.insert_str(0, random.choice([" ", "  ", "    ", "\t"]).unwrap()),
        5 => drop(line.drain(..start.min(random.usize(1..5)))),
        6 => line.insert(line.find(char::is_alphabetic).map_or(0, |first| first + 1), 'x'),
        7 => {
            let (open, close) =
                random.choice([("[", "]"), ("{", "}"), ("{a: ", "}"), ("{", ": 1}"), ("[[", "]]")]).unwrap();
            *line = format!("{key}{joint} {open}{}{close}{comma}\n", value.trim());
        }
        8 => *line = line.replacen(": ", random.choice([":", " ", "=", " = ", "; ", ", "]).unwrap(), 1),
        _ => *line = line.repeat(2),
    }
    lines.concat()
}
