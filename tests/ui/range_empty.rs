use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(range(min = 10, max = 1))]
    workers: u8,
}

fn main() {}
