//! Turns sources into layers: parses each, follows its directives, and migrates it.

mod group;
mod include;
mod prepare;
mod profiles;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use group::Group;

use crate::document::{Document, Kind, NodeId, Span};
use crate::layer::{Layer, Origin, Place, Reach};
use crate::report::Diagnostic;
use crate::shape::Shape;
use crate::source::{Cache, Input, Source};
use crate::world::{Context, World};

pub(crate) const EXTENDS: &str = "extends";
pub(crate) const PROFILES: &str = "profiles";

/// The layers of one load.
#[derive(Default)]
pub(crate) struct Composed {
    /// Lowest first.
    pub(crate) layers: Vec<Arc<Layer>>,
    /// The inline profiles that were not chosen. They are only checked.
    pub(crate) idle: Vec<Arc<Layer>>,
    pub(crate) problems: Vec<Diagnostic>,
    /// Whether some source could not be read.
    pub(crate) partial: bool,
}

pub(crate) struct Composer<'a> {
    world: &'a World,
    shape: &'static Shape,
    /// The profiles asked for, each with a `?` if it is optional.
    chosen: &'a [String],
    cache: Option<&'a mut Cache>,
    pub(crate) out: Composed,
    /// The constants that migrations filled in.
    filled: Vec<Arc<Layer>>,
    /// The inline profiles of the current source by name, and the names of all so far.
    profiles: Vec<(String, Arc<Layer>)>,
    profile_names: Vec<String>,
    /// The documents whose directives are being followed, each by identity and by place.
    chain: Vec<(PathBuf, Place)>,
    followed: HashSet<PathBuf>,
    documents: usize,
    repeated: usize,
    /// Whether a limit on the whole load was passed, so that nothing more is read.
    halted: bool,
}

impl<'a> Composer<'a> {
    pub(crate) fn new(
        world: &'a World,
        shape: &'static Shape,
        chosen: &'a [String],
        cache: Option<&'a mut Cache>,
    ) -> Self {
        Composer {
            world,
            shape,
            chosen,
            cache,
            out: Composed::default(),
            filled: Vec::new(),
            profiles: Vec::new(),
            profile_names: Vec::new(),
            chain: Vec::new(),
            followed: HashSet::new(),
            documents: 0,
            repeated: 0,
            halted: false,
        }
    }

    /// Adds a source's group: its parents, itself, its chosen profiles, then what its hook adds.
    pub(crate) fn add_source(&mut self, source: &dyn Source) {
        let start = self.out.layers.len();
        let mut context = Context::new(self.world);
        let inputs = source.inputs(&mut context);
        self.out.problems.append(&mut context.said);
        match inputs {
            Ok(inputs) => self.add_all(&inputs, source, None),
            Err(error) => self.fail(Diagnostic::error(error.to_string()), None),
        }
        self.apply_profiles();
        Group::run(self, source, start);
    }

    pub(crate) fn finish(mut self) -> Composed {
        self.require_profiles();
        self.out.layers.splice(..0, self.filled);
        self.out
    }

    /// Reports that something could not be read, at the directive that named it.
    fn fail(&mut self, problem: Diagnostic, directive: Option<&Origin>) {
        self.out.partial = true;
        self.out.problems.push(Diagnostic { origin: directive.cloned().or(problem.origin), ..problem });
    }

    /// Adds the inputs of a source, or with `directive`, of one entry of `extends`.
    /// The mounted ones count as one document together, as the files of a folder do.
    fn add_all(&mut self, inputs: &[Input], source: &dyn Source, directive: Option<&Origin>) {
        for (position, input) in inputs.iter().enumerate() {
            let counts = position == 0 || input.mount.is_root() || input.remote().is_some();
            if (counts && !self.count_document(input, directive)) || !self.may_name(input, directive) {
                return;
            }
            if let Some(parts) = input.keyed(self.world, self.shape) {
                for part in parts {
                    match part {
                        Ok(layer) => self.out.layers.push(Arc::new(layer)),
                        Err(problem) if problem.is_error() => self.fail(*problem, None),
                        Err(warning) => self.out.problems.push(*warning),
                    }
                }
                continue;
            }
            match input.files(self.world) {
                None => self.add(input, source, directive),
                Some(Ok(files)) => {
                    self.add_all(&input.beneath, source, directive);
                    files.iter().for_each(|file| self.add(file, source, directive));
                }
                Some(Err(error)) => self.fail(Diagnostic::unreadable(input.place(), &error), directive),
            }
        }
    }

    fn add(&mut self, input: &Input, source: &dyn Source, directive: Option<&Origin>) {
        let Some(mut layer) = self.open(input, directive) else { return };
        layer.reach = if directive.is_some() { Reach::Parent } else { Reach::Root };
        let is_whole_file = input.mount.is_root() && !input.is_value();
        let extends =
            layer.document.get(layer.root, EXTENDS).filter(|_| self.shape.root().extends && is_whole_file);
        for (reference, origin) in
            extends.map_or_else(Vec::new, |node| self.references(&layer, node, EXTENDS))
        {
            let mut context = Context::new(self.world);
            let parents = source.parents(input, &reference, &mut context);
            self.out.problems.append(&mut context.said);
            match parents {
                Ok(parents) => {
                    self.within(input, |composer| composer.add_all(&parents, source, Some(&origin)))
                }
                Err(error) => {
                    self.fail(Diagnostic::error(error.to_string()).on(EXTENDS.into()), Some(&origin))
                }
            }
        }
        self.add_all(&input.beneath, source, directive);
        let version = input.unversioned.or(self.shape.root().unversioned);
        let prepared = self.prepare(&mut layer, input, version);
        layer.root = prepared.top;
        for (profile, part) in prepared.detached {
            match profile {
                Some(name) => self.profiles.push((name, part)),
                None => self.out.layers.push(part),
            }
        }
        self.gather_profiles(&layer, is_whole_file);
        self.out.layers.push(Arc::new(layer));
    }

    /// Runs `follow` with `input` as the last link of the chain of directives.
    fn within<R>(&mut self, input: &Input, follow: impl FnOnce(&mut Self) -> R) -> R {
        self.chain.push((self.identity(input), input.place()));
        let result = follow(self);
        self.chain.pop();
        result
    }

    fn identity(&self, input: &Input) -> PathBuf {
        match input.place() {
            Place::File(path) => self.world.identity(&path),
            Place::Remote(name) | Place::Named(name) => format!("<{name}>").into(),
            place => place.to_string().into(),
        }
    }

    /// Refuses a local file or folder that a remote document leads to, directly or not.
    fn may_name(&mut self, input: &Input, directive: Option<&Origin>) -> bool {
        let refused =
            input.path().is_some() && self.chain.iter().any(|(_, place)| matches!(place, Place::Remote(_)));
        if refused {
            self.fail(Diagnostic::error("a remote document cannot name a local file"), directive);
        }
        !refused
    }

    /// Counts one more document, and says whether the load may go on.
    fn count_document(&mut self, input: &Input, directive: Option<&Origin>) -> bool {
        self.documents += 1;
        let limit = self.world.limits().documents;
        if self.documents > limit && !std::mem::replace(&mut self.halted, true) {
            let message = format!("{} passes the limit of {limit} documents in one load", input.place());
            self.fail(Diagnostic::error(message).hint("a file counts each time that it is named"), directive);
        }
        !self.halted
    }

    /// Reads and parses one document, unless that would close a cycle or pass a limit.
    fn open(&mut self, input: &Input, directive: Option<&Origin>) -> Option<Layer> {
        let limits = self.world.limits();
        let mut is_repeat = false;
        if directive.is_some() && !self.halted {
            let identity = self.identity(input);
            let cycle = self.chain.iter().any(|(link, _)| *link == identity);
            if cycle || self.chain.len() > limits.include_depth {
                let links: String = self.chain.iter().map(|(_, name)| format!("{name} -> ")).collect();
                let depth = format!("this chain is longer than the depth limit of {}", limits.include_depth);
                let what = if cycle { "these files form a cycle" } else { &depth };
                self.fail(Diagnostic::error(format!("{what}: {links}{}", input.place())), directive);
                return None;
            }
            is_repeat = !self.followed.insert(identity);
        }
        let opened = (!self.halted).then(|| input.open(self.world, self.cache.as_deref_mut()))?;
        let layer = opened
            .map_err(|error| self.fail(Diagnostic::unreadable(input.place(), &error), directive))
            .ok()?;
        let document = &layer.document;
        self.repeated +=
            if is_repeat { document.weight.max(document.source().len() / 256) } else { document.repeated };
        if self.repeated > limits.repeated_nodes {
            let message = format!(
                "{} passes the limit of {} nodes added by aliases and repeats",
                input.place(),
                limits.repeated_nodes
            );
            self.halted = true;
            self.fail(Diagnostic::error(message), directive);
            return None;
        }
        if !is_repeat {
            self.report_flaws(&layer);
        }
        self.out.partial |= document.broken;
        Some(layer)
    }

    /// Reports what the parser found wrong or doubtful in a layer's text.
    fn report_flaws(&mut self, layer: &Layer) {
        let (document, file) = (&layer.document, OnceCell::new());
        let at = |span| Origin { span, ..file.get_or_init(|| Origin::within(layer, Span::NOWHERE)).clone() };
        for flaw in &document.flaws {
            let key = if document.broken { flaw.key.clone() } else { layer.mount.then(&flaw.key) };
            self.out.problems.push(Diagnostic::error(&flaw.message).on(key).at(at(flaw.span)));
        }
        let doubts =
            document.doubts.iter().map(|doubt| Diagnostic::warning(&doubt.message).at(at(doubt.span)));
        self.out.problems.extend(doubts);
    }

    /// The text and position of each reference in a directive's value: one string, or a list of them.
    fn references(&mut self, layer: &Layer, value: NodeId, directive: &str) -> Vec<(String, Origin)> {
        let document: &Document = &layer.document;
        let nodes = if document.kind(value) == Kind::List {
            document.children(value)
        } else {
            std::slice::from_ref(&value)
        };
        let file = Origin::within(layer, Span::NOWHERE);
        let mut references = Vec::new();
        for &node in nodes {
            let origin = Origin { span: document.node(node).span, ..file.clone() };
            match document.kind(node) {
                Kind::String | Kind::Plain => references.push((document.text(node).to_owned(), origin)),
                Kind::Bare | Kind::Null if directive == EXTENDS => {}
                _ => self.fail(
                    Diagnostic::error(format!("`{directive}` takes a path or a list of paths")),
                    Some(&origin),
                ),
            }
        }
        references
    }
}
