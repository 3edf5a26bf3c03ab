//! A config that is reloaded while the program runs.

mod change;
mod loss;
mod overrides;
mod reload;
mod stamp;
#[cfg(feature = "watch")]
mod watch;

use std::fmt;
use std::ops::Deref;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, TryLockError};
use std::time::Duration;

use arc_swap::Guard;

pub use change::{Change, Event};

use crate::world::lock;
use crate::{Error, KeyPath, LayeredConfig, Loaded, Loader};
use reload::Shared;

/// A config that can be reloaded while threads read it. Its clones share one config.
///
/// A reload that fails changes nothing, so there is always a valid config to read.
///
/// ```
/// use config_core::LayeredConfig;
///
/// #[derive(LayeredConfig)]
/// struct App {
///     #[config(default = 4, range(min = 1))]
///     workers: u32,
/// }
///
/// let live = App::loader().live()?;
/// let before = live.get();
/// live.set("workers=8")?;
/// assert!(live.set("workers=0").is_err());
/// assert_eq!((before.workers, live.get().workers), (4, 8));
/// # Ok::<(), config_core::Error>(())
/// ```
pub struct Live<T>(Arc<Shared<T>>);

/// The config as it was at one moment. It derefs to [`Loaded`], and no reload changes it.
pub struct Snapshot<T>(Guard<Arc<Loaded<T>>>);

impl<T: LayeredConfig + Send + Sync + 'static> Loader<T> {
    /// Loads the config, and keeps what it takes to load it again.
    pub fn live(self) -> Result<Live<T>, Error> {
        Shared::load(self.plan).map(|shared| Live(Arc::new(shared)))
    }
}

impl<T: LayeredConfig + Send + Sync + 'static> Live<T> {
    /// The current config. It takes no lock, and never waits for a reload.
    #[inline]
    pub fn get(&self) -> Snapshot<T> {
        Snapshot(self.0.current.load())
    }

    /// The current config, reloaded first if the last attempt is at least `ttl` old.
    ///
    /// Only the caller that finds it stale pays for the reload. Meanwhile the others get the config as it is.
    pub fn get_fresh(&self, ttl: Duration) -> Snapshot<T> {
        let state = match self.0.state.try_lock() {
            Ok(state) => Some(state),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        };
        let stale = state.filter(|state| state.attempted.elapsed() >= ttl);
        if stale.is_some_and(|mut state| !self.0.reload_without_waiting(&mut state)) {
            // A reader does not sit out the grace period. If no thread can start, a later call tries again.
            let shared = Arc::clone(&self.0);
            drop(reload::spawn(move || shared.reload_unattended()));
        }
        self.get()
    }

    /// Reads every source again, and parses those that changed. On an error the config stays as it is.
    ///
    /// If a source has lost a key or has gone, this waits for the [grace period](Live::grace).
    pub fn reload(&self) -> Result<(), Error> {
        self.0.reload()
    }

    /// Commits the changes that `change` asks for to the files, and reloads with no grace period.
    ///
    /// An error means that nothing was written. If only the reload fails, [`error`](Live::error) says why.
    #[cfg(feature = "edit")]
    pub fn edit(
        &self,
        change: impl FnOnce(crate::Edit<'_>) -> crate::Edit<'_>,
    ) -> Result<crate::Outcome, Error> {
        let outcome = change(crate::Edit::new::<T>(&self.0.plan)).commit()?;
        self.0.reload_after_edit();
        Ok(outcome)
    }

    /// Why the last reload failed, until one succeeds.
    pub fn error(&self) -> Option<Error> {
        lock(&self.0.error).clone()
    }

    /// Sets how long a source that has lost a key, or has gone, must stay so before a reload believes it.
    ///
    /// That is how a file looks halfway through a save. It is one second unless set.
    #[must_use]
    pub fn grace(self, period: Duration) -> Self {
        lock(&self.0.state).grace = period;
        self
    }

    /// Reloads with an override above every other layer, written as for [`Loader::set`].
    ///
    /// `key=value` replaces the earlier overrides at and beneath its key. It is kept only if the result is valid.
    pub fn set(&self, assignment: impl Into<String>) -> Result<(), Error> {
        self.0.change_overrides(|overrides| overrides.set(assignment.into(), T::shape()))
    }

    /// Reloads without the overrides at and beneath `key`, unless the result is invalid. `""` removes them all.
    pub fn unset(&self, key: &str) -> Result<(), Error> {
        self.0.change_overrides(|overrides| overrides.unset(&key.parse()?, T::shape()))
    }

    /// The keys that [`set`](Live::set) has overridden, oldest first.
    pub fn overrides(&self) -> Vec<KeyPath> {
        lock(&self.0.state).overrides.keys()
    }

    /// A channel that tells of each change and each failed reload, in order. Drop it to unsubscribe.
    ///
    /// Events queue until they are read. The channel closes when the last clone of this `Live` is dropped.
    pub fn subscribe(&self) -> Receiver<Event> {
        let (sender, receiver) = mpsc::channel();
        lock(&self.0.subscribers).push(sender);
        receiver
    }

    /// Reloads whenever a file that the load looked for changes, on a thread that ends with the last clone.
    #[cfg(feature = "watch")]
    pub fn watch(&self) -> Result<(), Error> {
        let mut state = lock(&self.0.state);
        if !state.watched {
            let shared = Arc::downgrade(&self.0);
            reload::spawn(move || watch::run(&shared))?;
            state.watched = true;
        }
        Ok(())
    }
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        Live(Arc::clone(&self.0))
    }
}

impl<T: LayeredConfig> fmt::Debug for Live<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.current.load().fmt(f)
    }
}

impl<T> Deref for Snapshot<T> {
    type Target = Loaded<T>;

    #[inline]
    fn deref(&self) -> &Loaded<T> {
        &self.0
    }
}

impl<T> Clone for Snapshot<T> {
    fn clone(&self) -> Self {
        Snapshot(Guard::from_inner(Arc::clone(&self.0)))
    }
}

impl<T: LayeredConfig> fmt::Debug for Snapshot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
