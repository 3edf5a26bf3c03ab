//! The formats, and parsing by format.

use std::ops::Range;
use std::path::Path;

use super::build::Builder;
use super::{Document, Flaw, Kind, decode};
use crate::Limits;

/// A format that a source can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// YAML 1.2, with anchors and `<<`.
    Yaml,
    /// JSON5, and so JSON.
    Json5,
    /// TOML.
    Toml,
    /// Markdown with YAML front matter.
    Markdown,
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    ///
    /// ```
    /// use config_core::Format;
    ///
    /// assert_eq!(Format::of("app.YML"), Some(Format::Yaml));
    /// assert_eq!(Format::of("app.ini"), None);
    /// ```
    pub fn of(path: impl AsRef<Path>) -> Option<Format> {
        const EXTENSIONS: [(&str, Format); 7] = [
            ("yaml", Format::Yaml),
            ("yml", Format::Yaml),
            ("json", Format::Json5),
            ("json5", Format::Json5),
            ("jsonc", Format::Json5),
            ("toml", Format::Toml),
            ("md", Format::Markdown),
        ];
        let extension = path.as_ref().extension()?;
        EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|&(_, format)| format)
    }

    /// The cargo feature that reads this format, if it is off.
    pub(crate) fn missing_feature(self) -> Option<&'static str> {
        match self {
            Format::Yaml | Format::Markdown => (!cfg!(feature = "yaml")).then_some("yaml"),
            Format::Json5 => (!cfg!(feature = "json5")).then_some("json5"),
            Format::Toml => (!cfg!(feature = "toml")).then_some("toml"),
        }
    }
}

impl Document {
    /// Decodes and parses a source. What is wrong with it is in `flaws`.
    pub(crate) fn read(bytes: Vec<u8>, format: Format, limits: &Limits) -> Document {
        match decode(bytes) {
            (text, None) => Document::parse(text, format, limits),
            (text, Some(flaw)) => Document::failed(text, flaw),
        }
    }

    /// Parses text. What is wrong with it is in `flaws`.
    pub(crate) fn parse(text: String, format: Format, limits: &Limits) -> Document {
        let mut builder = Builder::new(&text, limits);
        let parsed = match format {
            Format::Yaml => yaml(&mut builder, 0..text.len()),
            Format::Json5 => super::json5::parse(&mut builder),
            #[cfg(feature = "toml")]
            Format::Toml => super::toml::parse(&mut builder),
            #[cfg(not(feature = "toml"))]
            Format::Toml => Ok(()),
            Format::Markdown => markdown(&mut builder),
        };
        match parsed.map(|()| builder.finish()) {
            Ok(mut document) => {
                document.text = text;
                document.note_pasted_text();
                document
            }
            Err(flaw) => Document::failed(text, flaw),
        }
    }

    pub(crate) fn failed(text: String, flaw: Flaw) -> Document {
        Document { flaws: vec![flaw], broken: true, ..Document::empty(text) }
    }
}

#[cfg(feature = "yaml")]
use super::yaml::parse as yaml;

#[cfg(not(feature = "yaml"))]
fn yaml(_: &mut Builder<'_>, _: Range<usize>) -> Result<(), Flaw> {
    Ok(())
}

fn markdown(builder: &mut Builder<'_>) -> Result<(), Flaw> {
    let text = builder.source;
    let (front, after) = front_matter(text)?.unwrap_or((0..0, 0));
    yaml(builder, front)?;
    let body = text[after..].trim();
    if !body.is_empty() {
        let start = text.len() - text[after..].trim_start().len();
        let lines = body.replace("\r\n", "\n").replace('\r', "\n");
        builder.document.body =
            Some(builder.detached(Kind::String, &lines, (start..start + body.len()).into()));
    }
    Ok(())
}

/// The range of the YAML between the `---` lines, and where the body starts.
pub(crate) fn front_matter(text: &str) -> Result<Option<(Range<usize>, usize)>, Flaw> {
    let mut lines = text.split_inclusive(['\n', '\r']).scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    });
    let after = |start: usize, line: &str| {
        let end = start + line.len();
        end + usize::from(line.ends_with('\r') && text[end..].starts_with('\n'))
    };
    let Some((_, opening)) = lines.next().filter(|(_, line)| line.trim_end() == "---") else {
        return Ok(None);
    };
    match lines.find(|(_, line)| line.trim() == "---") {
        Some((start, closing)) => Ok(Some((after(0, opening)..start, after(start, closing)))),
        None => Err(Flaw::new(0..3, "this front matter is never closed; end it with a line of `---`")),
    }
}
