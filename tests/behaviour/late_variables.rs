//! A `.env` file that a source finds by a variable.

use config_core::{Context, Input, LayeredConfig, Source, SourceError};

#[derive(LayeredConfig)]
#[config(env_prefix = "APP")]
struct App {
    host: String,
    port: u16,
}

struct Folder;

impl Source for Folder {
    fn inputs(&self, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        let folder = cx.var("FOLDER").ok_or("FOLDER is not set")?;
        cx.dotenv(format!("{folder}/.env"));
        Ok(Vec::new())
    }
}

#[test]
fn it_fills_only_the_variables_that_are_not_set() {
    let loader = App::loader()
        .vars([("APP_HOST", "process"), ("EMPTY", "")])
        .files([(".env", "FOLDER=/state"), ("/state/.env", "APP_HOST=file\nAPP_PORT=81")]);
    let app = loader.dotenv(".env").source(Folder).env().load().unwrap();
    assert_eq!((app.host.as_str(), app.port), ("process", 81));
    let seen = ["APP_HOST", "APP_PORT", "EMPTY", "UNSET"].map(|name| Some(app.variable(name)?.into_inner()));
    assert_eq!(seen.each_ref().map(Option::as_deref), [Some("process"), Some("81"), Some(""), None]);
}
