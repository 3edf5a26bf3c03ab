use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(extends)]
struct App {
    extends: String,
}

fn main() {}
