use config_core::LayeredConfig;

#[derive(LayeredConfig)]
enum Level {
    Warn,
    #[config(alias = "WARN")]
    Error,
}

fn main() {}
