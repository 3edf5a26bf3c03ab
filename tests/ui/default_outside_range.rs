use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = 0, range(min = 1))]
    workers: u8,
}

fn main() {}
