use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    model: String,
    #[config(alias = "model")]
    engine: String,
}

fn main() {}
