use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(unit = "ms")]
    timeout: u64,
}

fn main() {}
