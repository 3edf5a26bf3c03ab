//! Variables set keys: by a prefix, by a name of their own, and through `${VAR}` in a file.

use config_core::{Format, Input, LayeredConfig, MASK, Secret};

#[derive(LayeredConfig)]
#[config(env_prefix = "APP", interpolate)]
struct App {
    url: String,
    origins: Vec<String>,
    pool: Pool,
    #[config(env = "SERVICE_TOKEN")]
    token: Secret<String>,
}

#[derive(LayeredConfig)]
struct Pool {
    #[config(default = 4)]
    max_size: u32,
}

fn main() -> Result<(), config_core::Error> {
    let app = App::loader()
        // Without `vars`, these come from the process.
        .vars([
            ("APP_POOL_MAX_SIZE", "16"),
            ("APP_ORIGINS", "a,b"),
            ("SERVICE_TOKEN", "s3cret"),
            ("REGION", "eu"),
        ])
        .source(Input::text("app.yaml", Format::Yaml, "url: https://${REGION}.example.org:${PORT:-443}"))
        .env()
        .load()?;
    println!("{}", app.explain("")?);

    assert_eq!(app.pool.max_size, 16);
    assert_eq!(app.origins, ["a", "b"]);
    assert_eq!(app.url, "https://eu.example.org:443");
    assert_eq!(app.to_masked()["token"], MASK);
    Ok(())
}
