use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(path)]
    verbose: bool,
}

fn main() {}
