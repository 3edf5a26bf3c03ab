//! Keeps parsed files between loads, so that a reload parses only what changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Limits;
use crate::document::{Document, Format, decode};

#[derive(Default)]
pub(crate) struct Cache {
    /// Each file's document, and whether a load has used it since the last sweep.
    files: HashMap<(PathBuf, Format), (Arc<Document>, bool)>,
    /// The same for each URL.
    #[cfg(feature = "http")]
    remote: HashMap<(String, Option<Format>), (super::http::Fetched, bool)>,
}

impl Cache {
    /// The document for a file's bytes. The bytes decide, as a file's times can miss a change.
    pub(super) fn parse(
        &mut self,
        path: &Path,
        bytes: Vec<u8>,
        format: Format,
        limits: &Limits,
    ) -> Arc<Document> {
        let key = (path.to_owned(), format);
        let known = self.files.get(&key).map(|(document, _)| document).filter(|document| !document.broken);
        let document = match known {
            Some(known) if known.source().as_bytes() == bytes => Arc::clone(known),
            // A file with a BOM is the same only once it is decoded.
            _ => match (decode(bytes), known) {
                ((text, None), Some(known)) if known.source() == text => Arc::clone(known),
                ((text, None), _) => Arc::new(Document::parse(text, format, limits)),
                ((text, Some(flaw)), _) => Arc::new(Document::failed(text, flaw)),
            },
        };
        self.files.insert(key, (Arc::clone(&document), true));
        document
    }

    /// The document at a URL. If it was fetched before, the server is asked whether it has changed.
    #[cfg(feature = "http")]
    pub(super) fn fetch(
        &mut self,
        url: &str,
        format: Option<Format>,
        world: &crate::world::World,
    ) -> std::io::Result<super::http::Fetched> {
        let key = (url.to_owned(), format);
        let known = self.remote.get_mut(&key).map(|(known, used)| {
            *used = true;
            &*known
        });
        let fetched = super::http::fetch(url, format, known, world)?;
        self.remote.insert(key, (fetched.clone(), true));
        Ok(fetched)
    }

    /// Forgets the files that no load has used since the last sweep.
    #[cfg(feature = "live")]
    pub(crate) fn sweep(&mut self) {
        self.files.retain(|_, (_, used)| std::mem::take(used));
        #[cfg(feature = "http")]
        self.remote.retain(|_, (_, used)| std::mem::take(used));
    }
}
