use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    started: std::time::Instant,
}

fn main() {}
