//! One source's layers, as its hook sees them.

use std::sync::Arc;

use super::Composer;
use crate::Setting;
use crate::layer::Layer;
use crate::resolve::{Arena, Mode, Reader};
use crate::shape::Unknown;
use crate::source::{Input, Source};
use crate::world::Context;

/// One source with its parents and chosen profiles, for [`Source::finish`] to inspect and extend.
pub struct Group<'c, 'a> {
    composer: &'c mut Composer<'a>,
    source: &'c dyn Source,
    /// Where the group's layers start.
    start: usize,
    context: Context<'a>,
}

impl<'c, 'a> Group<'c, 'a> {
    pub(super) fn run(composer: &'c mut Composer<'a>, source: &'c dyn Source, start: usize) {
        let mut group = Group { context: Context::new(composer.world), composer, source, start };
        source.finish(&mut group);
        group.composer.out.problems.append(&mut group.context.said);
    }

    /// Reads the group's layers as a `V`: a small config type that declares only the keys of interest.
    ///
    /// It gives `None` if they do not fit, and reports nothing, as the load itself will.
    pub fn read<V: Setting>(&self) -> Option<V> {
        self.view(&self.composer.out.layers[self.start..])
    }

    /// Reads the layers of the earlier sources, as [`read`](Self::read) does.
    pub fn read_earlier<V: Setting>(&self) -> Option<V> {
        self.view(&self.composer.out.layers[..self.start])
    }

    fn view<V: Setting>(&self, layers: &[Arc<Layer>]) -> Option<V> {
        let mode = Mode { unknown: Some(Unknown::Allow), ..Mode::default() };
        Reader::new(self.composer.world, self.composer.shape, layers, mode, &Arena::default()).read()
    }

    /// Adds a layer on top of the group.
    pub fn add(&mut self, input: Input) {
        self.composer.add_all(&[input], self.source, None);
    }

    /// The variables and files of the load. It also takes errors and warnings, by key.
    pub fn context(&mut self) -> &mut Context<'a> {
        &mut self.context
    }
}
