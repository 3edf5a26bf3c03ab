//! One reload: reads, waits out a save that is under way, publishes, and tells the subscribers.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use arc_swap::ArcSwap;

use super::change::{Event, changes};
use super::loss::Loss;
use super::overrides::Overrides;
use super::stamp::stamps;
use crate::load::{Plan, Stack};
use crate::source::Cache;
use crate::world::lock;
use crate::{Diagnostic, Error, LayeredConfig, Loaded};

/// How often the files are looked at during the grace period.
const GLANCE: Duration = Duration::from_millis(10);
/// How many grace periods a reload waits for a source that keeps changing.
const PATIENCE: u32 = 10;

/// What the clones of a `Live` share.
pub(super) struct Shared<T> {
    pub(super) current: ArcSwap<Loaded<T>>,
    /// Held for the whole of a reload.
    pub(super) state: Mutex<State>,
    pub(super) error: Mutex<Option<Error>>,
    pub(super) subscribers: Mutex<Vec<Sender<Event>>>,
    pub(super) plan: Plan,
}

pub(super) struct State {
    cache: Cache,
    pub(super) overrides: Overrides,
    pub(super) grace: Duration,
    pub(super) attempted: Instant,
    /// Every path that the last attempt looked for.
    pub(super) touched: Vec<PathBuf>,
    #[cfg(feature = "watch")]
    pub(super) watched: bool,
}

impl State {
    fn attempt<T: LayeredConfig>(&mut self, plan: &Plan) -> Result<Loaded<T>, Error> {
        let stack = Arc::new(Stack::compose(plan, T::shape(), Some(&mut self.cache)));
        let loaded = Loaded::resolve(Arc::clone(&stack));
        self.cache.sweep();
        self.touched = stack.world.touched();
        self.attempted = Instant::now();
        loaded
    }
}

impl<T: LayeredConfig> Shared<T> {
    pub(super) fn load(plan: Plan) -> Result<Self, Error> {
        let mut state = State {
            cache: Cache::default(),
            overrides: Overrides::default(),
            grace: Duration::from_secs(1),
            attempted: Instant::now(),
            touched: Vec::new(),
            #[cfg(feature = "watch")]
            watched: false,
        };
        let loaded: Loaded<T> = state.attempt(&plan)?;
        plan.warn(loaded.warnings());
        Ok(Shared {
            current: ArcSwap::from_pointee(loaded),
            state: Mutex::new(state),
            error: Mutex::default(),
            subscribers: Mutex::default(),
            plan,
        })
    }

    pub(super) fn reload(&self) -> Result<(), Error> {
        let mut state = lock(&self.state);
        let plan = state.overrides.over(&self.plan);
        let loaded = self.settled(&mut state, &plan).inspect_err(|error| self.reject(error, true))?;
        self.publish(loaded);
        Ok(())
    }

    /// Reloads where no caller can take the error.
    pub(super) fn reload_unattended(&self) {
        let mut state = lock(&self.state);
        let plan = state.overrides.over(&self.plan);
        match self.settled(&mut state, &plan) {
            Ok(loaded) => self.publish(loaded),
            Err(error) => self.reject(&error, false),
        }
    }

    /// Reloads unattended. It does nothing and returns false if the grace period would have to pass first.
    pub(super) fn reload_without_waiting(&self, state: &mut State) -> bool {
        match state.attempt(&state.overrides.over(&self.plan)) {
            Ok(loaded) if self.loss(state, &loaded).is_some() => return false,
            Ok(loaded) => self.publish(loaded),
            Err(error) => self.reject(&error, false),
        }
        true
    }

    /// Reloads files that this process has just written whole, so that a lost key is no cause for doubt.
    #[cfg(feature = "edit")]
    pub(super) fn reload_after_edit(&self) {
        let mut state = lock(&self.state);
        let plan = state.overrides.over(&self.plan);
        match state.attempt(&plan) {
            Ok(loaded) => self.publish(loaded),
            Err(error) => self.reject(&error, false),
        }
    }

    /// Reloads with other overrides, and keeps them if that succeeds. A refusal concerns the caller alone.
    pub(super) fn change_overrides(
        &self,
        change: impl FnOnce(&mut Overrides) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut state = lock(&self.state);
        let mut overrides = state.overrides.clone();
        change(&mut overrides)?;
        let loaded = self.settled(&mut state, &overrides.over(&self.plan))?;
        state.overrides = overrides;
        self.publish(loaded);
        Ok(())
    }

    fn loss(&self, state: &State, loaded: &Loaded<T>) -> Option<Loss> {
        (!state.grace.is_zero()).then(|| Loss::between(&self.current.load().stack, &loaded.stack))?
    }

    /// Loads until the sources have lost nothing, or have shown the same loss for the whole grace period.
    fn settled(&self, state: &mut State, plan: &Plan) -> Result<Loaded<T>, Error> {
        let started = Instant::now();
        let (mut doubted, mut since) = (None, started);
        loop {
            let seen = doubted.is_some().then(|| stamps(&state.touched));
            let is_due = since.elapsed() >= state.grace;
            let loaded = state.attempt(plan)?;
            let Some(loss) = self.loss(state, &loaded) else { return Ok(loaded) };
            if doubted.as_ref() == Some(&loss) {
                if is_due {
                    return Ok(loaded);
                }
            } else if doubted.is_some() && started.elapsed() > state.grace.saturating_mul(PATIENCE) {
                return Err(Error::new(format!("{loss} keeps changing, and may be half written")));
            } else {
                (doubted, since) = (Some(loss), Instant::now());
            }
            thread::sleep(GLANCE);
            while since.elapsed() < state.grace && seen == Some(stamps(&state.touched)) {
                thread::sleep(GLANCE);
            }
        }
    }

    fn publish(&self, loaded: Loaded<T>) {
        let new = Arc::new(loaded);
        let old = self.current.swap(Arc::clone(&new));
        *lock(&self.error) = None;
        let gist = |warning: &Diagnostic| (warning.key().clone(), warning.message().to_owned());
        let known: HashSet<_> = old.warnings().iter().map(gist).collect();
        let unheard = new.warnings().iter().filter(|warning| !known.contains(&gist(warning)));
        self.plan.warn(&unheard.cloned().collect::<Vec<_>>());
        if !lock(&self.subscribers).is_empty() {
            let changes = changes(&old, &new);
            if !changes.is_empty() {
                self.tell(&Event::Changed(changes));
            }
        }
    }

    /// Reports a failure, unless it repeats the last one. If nobody else hears of it, the warning handler does.
    fn reject(&self, error: &Error, has_caller: bool) {
        let last = lock(&self.error).replace(error.clone());
        let is_news = last.is_none_or(|last| last.to_string() != error.to_string());
        if is_news && !self.tell(&Event::Rejected(error.clone())) && !has_caller {
            self.plan.warn(error.diagnostics());
        }
    }

    /// Sends an event, and says whether anyone is subscribed.
    fn tell(&self, event: &Event) -> bool {
        let mut subscribers = lock(&self.subscribers);
        subscribers.retain(|subscriber| subscriber.send(event.clone()).is_ok());
        !subscribers.is_empty()
    }
}

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let started = thread::Builder::new().name("config-reload".to_owned()).spawn(work);
    started.map(drop).map_err(|error| Error::new(format!("cannot start a thread to reload: {error}")))
}
