use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = 0)]
    step: std::num::NonZeroI32,
}

fn main() {}
