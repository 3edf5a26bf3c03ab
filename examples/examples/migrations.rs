//! An old file still loads, and the same steps can rewrite it.

use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(version = 3, migrate(to = 2, rename("listen" => "port")), migrate(to = 3, remove("threads")))]
struct App {
    port: u16,
}

const OLD: &str = "\
_config_version: 1
listen: 3000
threads: 4
";

fn main() -> Result<(), config_core::Error> {
    let loader = App::loader().files([("app.yaml", OLD)]).file("app.yaml");
    assert_eq!(loader.load()?.port, 3000);

    // `commit` in place of `preview` writes it, and leaves `app.yaml.bak`.
    let diff = loader.edit().migrate().preview()?.diff();
    println!("{diff}");
    assert!(diff.contains("+_config_version: 3\n+port: 3000\n"));
    Ok(())
}
