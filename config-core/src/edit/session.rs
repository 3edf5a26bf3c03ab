//! The drafts of one edit, the config that they give, and the checks on it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::draft::Draft;
use super::locate::{Located, locate};
use super::text::Editor;
use super::{Outcome, refusal};
use crate::key::{KeyPath, Step};
use crate::layer::Layer;
use crate::load::{Plan, Stack, Stage};
use crate::migrate::Change;
use crate::report::{Diagnostic, Error};
use crate::resolve::trace::Trace;
use crate::shape::Shape;
use crate::source::Cache;
use crate::{Printer, Setting};

/// The reads that depend on the config's type, so that nothing else here does.
#[derive(Clone, Copy)]
pub(super) struct Reads {
    shape: &'static Shape,
    pub trace: fn(&Stack) -> Trace,
    /// The errors of a load.
    pub errors: fn(&Stack) -> Vec<Diagnostic>,
    /// The config as data, before its hooks have run.
    pub print: fn(&Stack) -> Option<Json>,
}

impl Reads {
    pub fn of<T: Setting>() -> Reads {
        Reads {
            shape: T::shape(),
            trace: Stack::trace::<T>,
            errors: |stack| {
                let found = stack.read::<T>(false).1.problems;
                if !found.iter().chain(&stack.problems).any(Diagnostic::is_error) {
                    return Vec::new();
                }
                stack
                    .diagnose(found, &|| stack.trace::<T>())
                    .into_iter()
                    .filter(Diagnostic::is_error)
                    .collect()
            },
            print: |stack| stack.read::<T>(true).0.map(|config| config.print(&Printer::REVEALING)),
        }
    }
}

pub(super) struct Session<'l> {
    pub plan: &'l Plan,
    pub reads: Reads,
    cache: Cache,
    /// The layers of the sources, without variables or overrides: as they were, and as the drafts make them.
    before: Arc<Stack>,
    pub stack: Arc<Stack>,
    trace: OnceCell<Trace>,
    /// By the identity of each file.
    drafts: IndexMap<PathBuf, Draft>,
    /// The editor of the last change, as the next one is mostly to the same text.
    editor: Option<Editor>,
    /// The keys that were asked for.
    pub keys: Vec<KeyPath>,
    /// Whether a request changed a text. A migration on the way to one does not count.
    pub is_effective: bool,
    pub notes: Vec<String>,
}

impl<'l> Session<'l> {
    pub fn new(plan: &'l Plan, reads: Reads) -> Self {
        let mut cache = Cache::default();
        let stack = Arc::new(Stack::compose(&sources_only(plan), reads.shape, Some(&mut cache)));
        let (before, trace, drafts) = (Arc::clone(&stack), OnceCell::new(), IndexMap::new());
        Session {
            plan,
            reads,
            cache,
            before,
            stack,
            trace,
            drafts,
            editor: None,
            keys: Vec::new(),
            is_effective: false,
            notes: Vec::new(),
        }
    }

    pub fn trace(&self) -> &Trace {
        self.trace.get_or_init(|| (self.reads.trace)(&self.stack))
    }

    pub fn locate(&self, key: &KeyPath) -> Located {
        locate(&self.stack, key, &|| self.trace())
    }

    pub fn draft(&mut self, path: &Path) -> Result<&mut Draft, Error> {
        Ok(match self.drafts.entry(self.stack.world.identity(path)) {
            indexmap::map::Entry::Occupied(draft) => draft.into_mut(),
            indexmap::map::Entry::Vacant(place) => place.insert(Draft::open(&self.stack.world, path)?),
        })
    }

    /// Changes the draft of a layer's file, and says whether its text changed.
    ///
    /// `key` is the one that was asked for, or the root for a migration.
    pub fn change(&mut self, layer: &Layer, key: &KeyPath, changes: &[Change]) -> Result<bool, Error> {
        let path = layer.file().ok_or_else(super::no_file)?;
        if layer.document.broken {
            return Err(self.errors_where(|problem| is_in(problem, layer)).unwrap_or_else(super::no_file));
        }
        let mut last = self.editor.take();
        let changed = self.draft(path)?.apply(layer, changes, |dialect, old, changes| {
            let kept = last.take().filter(|editor| editor.holds(dialect, &old));
            let editor = last.insert(kept.map_or_else(|| Editor::new(dialect, old.clone()), Ok)?);
            editor.apply(changes)?;
            if key.is_root() {
                editor.close_gaps(&old);
            }
            Ok(editor.text().to_owned())
        });
        self.editor = last;
        changed.map_err(|reason| refusal(key, format!("cannot edit {}: {reason}", layer.place)))
    }

    /// Reads the drafts in place of their files.
    pub fn reload(&mut self) {
        self.stack = Arc::new(self.compose(sources_only(self.plan)));
        self.trace = OnceCell::new();
    }

    fn compose(&mut self, mut plan: Plan) -> Stack {
        let changed = self.drafts.iter().filter(|(_, draft)| draft.is_changed());
        plan.around.drafts =
            changed.map(|(identity, draft)| (identity.clone(), draft.bytes().into())).collect();
        Stack::compose(&plan, self.reads.shape, Some(&mut self.cache))
    }

    /// The errors of reading, composing and migrating the sources that `test` picks, if there are any.
    pub fn errors_where(&self, test: impl Fn(&Diagnostic) -> bool) -> Option<Error> {
        let picked: Vec<_> =
            self.stack.problems.iter().filter(|problem| problem.is_error() && test(problem)).collect();
        let is_picked =
            |error: &Diagnostic| picked.iter().any(|it| it.message == error.message) && test(error);
        (!picked.is_empty())
            .then(|| Error((self.reads.errors)(&self.stack).into_iter().filter(is_picked).collect()))
    }

    /// Stamps the drafts, and checks that they add no error.
    pub fn finish(mut self) -> Result<Outcome, Error> {
        let editing = &self.plan.editing;
        if !self.is_effective {
            self.drafts.clear();
        }
        if self.drafts.values().any(|draft| !draft.is_dotenv && draft.is_changed()) {
            for (key, value) in &editing.stamps {
                self.put(key, value(&crate::Context::new(&self.stack.world)), false)?;
            }
        }
        self.drafts.retain(|_, draft| draft.is_changed());

        let loaded = self.compose(self.plan.clone());
        let shadows = self.shadows(&loaded);
        if !self.drafts.is_empty() {
            self.check(&loaded, || Arc::new(Stack::compose(self.plan, self.reads.shape, None)))?;
            // A value that is overridden is not checked against its rules.
            if !shadows.is_empty() {
                self.check(&self.stack, || Arc::clone(&self.before))?;
            }
        }
        self.notes.extend(shadows);
        let mut drafts: Vec<Draft> = self.drafts.into_values().collect();
        // A reference is written after its variable.
        drafts.sort_by_key(|draft| !draft.is_dotenv);
        Ok(Outcome::new(drafts, self.notes, [self.before, self.stack], self.reads, editing.backups))
    }

    /// Refuses the errors that `after` has and the config did not have `before`.
    fn check(&self, after: &Stack, before: impl FnOnce() -> Arc<Stack>) -> Result<(), Error> {
        let mut errors = (self.reads.errors)(after);
        if errors.is_empty() {
            return Ok(());
        }
        // Items move up when one is removed, so an error is known by its key without indexes.
        let name = |error: &Diagnostic| {
            let keys = error.key.steps().iter().filter(|step| matches!(step, Step::Key(_)));
            (KeyPath(keys.cloned().collect()), error.message.clone())
        };
        let mut known: HashMap<_, usize> = HashMap::new();
        (self.reads.errors)(&before()).iter().for_each(|error| *known.entry(name(error)).or_default() += 1);
        errors.retain(|error| {
            known.get_mut(&name(error)).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
        });
        if errors.is_empty() {
            return Ok(());
        }
        errors.push(Diagnostic::error("the edit would make the config invalid, so nothing was written"));
        Err(Error(errors))
    }

    /// A note for each variable or override that beats the files at a key that was asked for.
    fn shadows(&self, loaded: &Stack) -> Vec<String> {
        let mut notes = Vec::new();
        for key in self.keys.iter().filter(|_| loaded.layers.iter().any(|layer| layer.patches)) {
            let sets = |layer: &Layer| {
                let mut prefixes = (0..=key.steps().len())
                    .map(|depth| layer.document.find(layer.root, &key.steps()[..depth]));
                let is_whole = |node| layer.document.kind(node) != crate::document::Kind::Map;
                prefixes.clone().flatten().any(is_whole) || prefixes.next_back().flatten().is_some()
            };
            let holder = self.locate(key).holders().last().map(|holder| holder.rank);
            // Variables and overrides are the only layers that the stack of the sources lacks.
            let beneath = holder
                .and_then(|rank| loaded.layers.iter().enumerate().filter(|(_, it)| !it.patches).nth(rank));
            let above = loaded.layers.iter().skip(beneath.map_or(0, |(position, _)| position));
            let shadows = above.filter(|layer| layer.patches && sets(layer));
            notes.extend(
                shadows.map(|layer| format!("{} sets {key} too, and wins over the file", layer.place)),
            );
        }
        notes
    }
}

fn sources_only(plan: &Plan) -> Plan {
    let mut plan = plan.clone();
    plan.stages.retain(|stage| matches!(stage, Stage::Source(_)));
    plan
}

/// Whether a problem is in the file of a layer.
pub(super) fn is_in(problem: &Diagnostic, layer: &Layer) -> bool {
    problem.origin().is_some_and(|origin| origin.file() == layer.file())
}
