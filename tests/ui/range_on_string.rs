use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(range(min = 1))]
    model: String,
}

fn main() {}
