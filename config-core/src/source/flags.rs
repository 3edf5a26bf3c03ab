//! clap's arguments as layers.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::Input;
use super::input::What;
use super::keyed::{Keyed, Target};
use crate::document::{Document, Kind, Span};
use crate::env::typed_value;
use crate::layer::{Layer, Lists, Place};
use crate::report::Diagnostic;
use crate::shape::{Class, Unknown};

#[derive(Clone)]
pub(crate) struct Flag {
    id: String,
    /// As it is typed: `--port`.
    name: String,
    /// `None` if it was not typed.
    values: Option<Vec<OsString>>,
    /// Whether clap takes several values for it, so that each is one item.
    repeats: bool,
}

impl Input {
    /// The arguments of a clap command that were typed. One that was not sets nothing, even if clap has a default.
    ///
    /// An argument's id is its key, dotted (`server.port`) or joined (`server_port`), and the key's type reads the text.
    /// An argument that matches no key is an error, typed or not: leave it out with [`mask`](Input::mask).
    ///
    /// ```
    /// use clap::{arg, Command};
    /// use config_core::{Input, LayeredConfig};
    ///
    /// #[derive(LayeredConfig)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let command = Command::new("app").args([arg!(--port <PORT>), arg!(--config <PATH>)]);
    /// let matches = command.clone().get_matches_from(["app", "--port", "8080"]);
    /// let app = App::loader().source(Input::flags(&command, &matches).mask("config")).load()?;
    /// assert_eq!(app.explain("port")?.to_string(), "8080 from --port");
    /// # Ok::<(), config_core::Error>(())
    /// ```
    pub fn flags(command: &Command, matches: &ArgMatches) -> Input {
        use ArgAction::{Help, HelpLong, HelpShort, Version};
        let settings = command
            .get_arguments()
            .filter(|arg| !matches!(arg.get_action(), Help | HelpLong | HelpShort | Version));
        Input::new(What::Keyed(Keyed::Flags(settings.map(|arg| Flag::new(arg, matches)).collect())))
    }
}

impl Flag {
    fn new(arg: &Arg, matches: &ArgMatches) -> Flag {
        let id = arg.get_id().as_str();
        let raw = matches.try_get_raw(id).ok().flatten();
        let typed = raw.filter(|_| matches.value_source(id) == Some(ValueSource::CommandLine));
        let name = match (arg.get_long(), arg.get_short()) {
            (Some(long), _) => format!("--{long}"),
            (None, Some(short)) => format!("-{short}"),
            (None, None) => format!("the argument <{id}>"),
        };
        Flag {
            id: id.to_owned(),
            name,
            values: typed.map(|values| values.map(OsString::from).collect()),
            repeats: matches!(arg.get_action(), ArgAction::Append),
        }
    }

    pub(super) fn layer(&self, target: &Target<'_>) -> Result<Option<Layer>, Box<Diagnostic>> {
        let place = Place::Named(self.name.clone());
        let (Some((key, shape)), Some(values)) = (target.key(&self.id, &place, Unknown::Deny)?, &self.values)
        else {
            return Ok(None);
        };
        let add = |document: &mut Document| {
            let texts: Option<Vec<&str>> = values.iter().map(|value| value.to_str()).collect();
            match texts.ok_or("this is not valid Unicode")?.as_slice() {
                [text] if !(self.repeats && shape.accepts(Class::List)) => {
                    typed_value(document, text, shape, target.world.limits())
                }
                texts => {
                    let items: Vec<_> = texts
                        .iter()
                        .map(|text| document.add_scalar(Kind::Typed, text, Span::NOWHERE))
                        .collect();
                    Ok(document.add_container(Kind::List, &items, Span::NOWHERE))
                }
            }
        };
        Ok(Some(Layer { lists: Lists::Replace, ..Target::layer(key, place, add)? }))
    }
}
