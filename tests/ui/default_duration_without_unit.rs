use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = 30)]
    timeout: std::time::Duration,
}

fn main() {}
