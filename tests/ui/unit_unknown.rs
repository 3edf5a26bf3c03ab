use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(unit = "sec")]
    timeout: std::time::Duration,
}

fn main() {}
