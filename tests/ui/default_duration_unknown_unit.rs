use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = "30 secnds")]
    timeout: std::time::Duration,
}

fn main() {}
