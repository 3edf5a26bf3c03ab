//! A test hands the program's own loader its variables and files, so it needs no disk and no `set_var`.

use config_core::{LayeredConfig, Loader};

#[derive(LayeredConfig)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = 8080)]
    port: u16,
    #[config(default = "info")]
    log: String,
}

/// What the program reads in production.
fn loader() -> Loader<App> {
    App::loader().file("/etc/app/app.toml").dotenv(".env").env()
}

fn main() -> Result<(), config_core::Error> {
    let files = [("/etc/app/app.toml", "port = 80"), (".env", "APP_PORT=81\nAPP_LOG=debug")];
    let app = loader().files(files).vars([("APP_PORT", "82")]).load()?;
    println!("{}", app.explain("")?);
    assert_eq!((app.port, app.log.as_str()), (82, "debug"));

    // A fixture for code that takes an `App`.
    let fixture = App { port: 0, ..App::defaults()? };
    assert_eq!(fixture.log, "info");
    Ok(())
}
