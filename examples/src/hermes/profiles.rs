//! `agent-config hermes profile`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use config_core::cli::{Options, print};
use config_core::home::Home;
use config_core::{Error, LayeredConfig};

use super::Hermes;
use super::home::{CONFIG, DOTENV, HOME, in_folder};

const FOLDERS: [&str; 9] =
    ["memories", "sessions", "skills", "skins", "logs", "plans", "workspace", "cron", "home"];
const CLONED: [&str; 6] = [CONFIG, DOTENV, "SOUL.md", "memories/MEMORY.md", "memories/USER.md", "skills"];

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Make a profile, which inherits nothing
    Create {
        /// Lower-case letters, digits, - and _
        name: String,
        /// Copy the current profile's config, .env, persona, memories and skills
        #[arg(long)]
        clone: bool,
    },
    /// Use a profile from now on
    Use {
        /// The profile, or `default`
        name: String,
    },
    /// List the profiles, marking the current one
    List,
    /// Delete a profile and everything in it
    Delete {
        /// The profile
        name: String,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
}

impl Command {
    pub(super) fn run(self, options: &Options) -> Result<(), Error> {
        let home = HOME.locate(&Hermes::loader())?;
        let current = || home.choose(options.profile.last().map(String::as_str));
        match self {
            Command::Create { name, clone } => {
                let folder = create(&home, &name, clone.then(current).transpose()?.as_deref())?;
                print(&format!("created {}", folder.display()))?;
                if clone
                    && let Err(error) = in_folder(Hermes::loader(), &folder, &[]).edit().migrate().commit()
                {
                    eprintln!("The copied config is left as it was, as it could not be migrated:\n\n{error}");
                }
                Ok(())
            }
            Command::Use { name } => print(&format!("using {}", home.select(&name)?.display())),
            Command::List => {
                // The list is how one recovers from a sticky name whose folder has gone.
                let current = current().ok();
                let mark = |name: &str| {
                    if current.is_some() && home.profile(name).ok() == current { '*' } else { ' ' }
                };
                print(&home.list()?.iter().map(|name| format!("{} {name}\n", mark(name))).collect::<String>())
            }
            Command::Delete { name, yes } => {
                let folder = home.profile(&name)?;
                if !yes && folder != home.root() {
                    confirm(name.trim(), &folder)?;
                }
                home.delete(&name)?;
                print(&format!("deleted {}", folder.display()))
            }
        }
    }
}

fn create(home: &Home, name: &str, original: Option<&Path>) -> Result<PathBuf, Error> {
    let draft = home.draft(name)?;
    if let Some(original) = original {
        CLONED.iter().try_for_each(|entry| draft.copy(original, entry))?;
    }
    FOLDERS.iter().try_for_each(|folder| draft.folder(folder))?;
    draft.file(DOTENV, "# The API keys and tokens of this profile.\n")?;
    draft.file("SOUL.md", "You are a helpful assistant. Answer plainly, and say when you are unsure.\n")?;
    draft.finish()
}

fn confirm(name: &str, folder: &Path) -> Result<(), Error> {
    if !io::stdin().is_terminal() {
        return Err(Error::new(format!("pass --yes to delete {} and everything in it", folder.display())));
    }
    eprint!("This deletes {} and everything in it. Type `{name}` to go on: ", folder.display());
    match io::stdin().lines().next() {
        Some(Ok(typed)) if typed.trim() == name => Ok(()),
        _ => Err(Error::new("the name did not match, so nothing was deleted")),
    }
}
