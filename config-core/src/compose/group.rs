//! Documents and layers, as a source's hooks see them.

use std::sync::Arc;

use super::Composer;
use crate::Setting;
use crate::layer::Layer;
use crate::resolve::{Arena, Mode, Reader};
use crate::shape::{Shape, Unknown};
use crate::source::{Input, Source};
use crate::world::{Context, World};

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
        view(self.composer.world, self.composer.shape, layers)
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

impl Input {
    /// Reads one document by itself as a `V`, for a [`Source`] to decide what else to read.
    ///
    /// `V` declares only the keys of interest, from the document's own root. Masked keys are seen, and no directive
    /// is followed. It gives `None` if the document does not fit, and reports nothing, as the load itself will.
    pub fn peek<V: Setting>(&self, cx: &Context<'_>) -> Option<V> {
        let layer = self.open(cx.world, None).ok().filter(|layer| !layer.document.broken)?;
        view(cx.world, V::shape(), &[Arc::new(layer)])
    }
}

/// Reads layers of a config with the shape `root` as a `V`, passing over the keys that `V` lacks.
fn view<V: Setting>(world: &World, root: &'static Shape, layers: &[Arc<Layer>]) -> Option<V> {
    let mode = Mode { unknown: Some(Unknown::Allow), ..Mode::default() };
    Reader::new(world, root, layers, mode, &Arena::default()).read()
}
