//! The layers of one load, and the reads over them.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Plan, Stage};
use crate::compose::{Composed, Composer};
use crate::layer::Layer;
use crate::report::Diagnostic;
use crate::resolve::trace::Trace;
use crate::resolve::{Arena, Mode, Reader, Substitution};
use crate::shape::Shape;
use crate::source::Cache;
use crate::world::World;
use crate::{Setting, env};

/// The layers of one load. It exists even if the config does not resolve.
pub(crate) struct Stack {
    pub(crate) world: World,
    pub(crate) shape: &'static Shape,
    /// Lowest first. An included file is inside its includer.
    pub(crate) layers: Vec<Arc<Layer>>,
    /// The inline profiles that were not chosen.
    pub(crate) idle: Vec<Arc<Layer>>,
    /// What was wrong before resolving.
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) mode: Mode,
}

/// What one read found besides the value.
pub(crate) struct Findings {
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) substitutions: Vec<Substitution>,
    pub(crate) trace: Option<Trace>,
}

impl Stack {
    /// Reads the `.env` files, then every source, then gathers the config's own variables and binds the environment.
    pub(crate) fn compose(plan: &Plan, shape: &'static Shape, cache: Option<&mut Cache>) -> Stack {
        let world = World::new(&plan.around);
        let mut composer = Composer::new(&world, shape, &plan.profiles, cache);
        plan.dotenvs
            .iter()
            .for_each(|(path, wins)| world.add_dotenv(path, *wins, &mut composer.out.problems));
        // The number of layers above the environment is known only at the end.
        let mut beneath_env = None;
        for stage in &plan.stages {
            match stage {
                Stage::Source(source) => composer.add_source(&**source),
                Stage::Env => beneath_env = Some(composer.out.layers.len()),
                Stage::Override(assignment) => match env::override_layer(assignment, shape, world.limits()) {
                    Ok(layer) => composer.out.layers.push(Arc::new(layer)),
                    Err(problem) => composer.out.problems.push(*problem),
                },
            }
        }
        let above_env = beneath_env.map(|beneath| composer.out.layers.len() - beneath);
        let Composed { mut layers, idle, mut problems, partial } = composer.finish();
        let mode = Mode { unknown: plan.unknown, fallbacks: above_env.is_some(), partial };
        Reader::new(&world, shape, &layers, mode, &Arena::default()).gather_variables();
        if let Some(at) = above_env.map(|above| layers.len() - above) {
            layers.splice(at..at, env::layers(&world, shape, &mut problems).into_iter().map(Arc::new));
        }
        Stack { world, shape, layers, idle, problems, mode }
    }

    /// Resolves the layers as a `T`. With `traced` it runs no hooks, and records where each value came from.
    pub(crate) fn read<T: Setting>(&self, traced: bool) -> (Option<T>, Findings) {
        let arena = Arena::default();
        let mut reader = Reader::new(&self.world, self.shape, &self.layers, self.mode, &arena);
        reader.trace = traced.then(Trace::default);
        let value = reader.read::<T>();
        self.idle.iter().for_each(|layer| reader.check_idle::<T>(layer));
        (
            value,
            Findings { problems: reader.problems, substitutions: reader.substitutions, trace: reader.trace },
        )
    }

    /// Where each value came from, and which source text may be quoted.
    pub(crate) fn trace<T: Setting>(&self) -> Trace {
        self.read::<T>(true).1.trace.unwrap_or_default()
    }

    /// Every problem of the load, those of a read among them: once each, placed, quoted, and in the order of the files.
    pub(crate) fn diagnose(&self, found: Vec<Diagnostic>, trace: &dyn Fn() -> Trace) -> Vec<Diagnostic> {
        let mut problems: Vec<Diagnostic> = self.problems.iter().cloned().chain(found).collect();
        if problems.is_empty() {
            return problems;
        }
        let mut trace = trace();
        let (mut seen, mut places) = (HashSet::new(), indexmap::IndexSet::new());
        let mut sorted = Vec::new();
        for mut problem in problems.drain(..) {
            // What a hook says has no origin yet, and may repeat a value.
            if problem.origin.is_none() {
                problem.origin = trace.locate(&problem.key);
                problem.message = trace.secrets.mask(&problem.message);
            }
            let place =
                places.insert_full(problem.origin.as_ref().map(|origin| origin.place().to_string())).0;
            let order = (!problem.is_error(), place, problem.origin.as_ref().map(|origin| origin.span.start));
            if seen.insert((order, problem.key.clone(), problem.message.clone())) {
                trace.shown.quote(&mut problem);
                sorted.push((order, problem));
            }
        }
        sorted.sort_by_key(|(order, _)| *order);
        sorted.into_iter().map(|(_, problem)| problem).collect()
    }

    /// Calls `visit` with every layer, each included file before its includer.
    pub(crate) fn each_layer<'s>(&'s self, visit: &mut dyn FnMut(&'s Arc<Layer>)) {
        fn walk<'s>(layer: &'s Arc<Layer>, visit: &mut dyn FnMut(&'s Arc<Layer>)) {
            let own = layer.includes.values().flatten().filter(|_| layer.profile.is_none());
            own.for_each(|included| walk(included, visit));
            visit(layer);
        }
        self.layers.iter().for_each(|layer| walk(layer, visit));
    }
}
