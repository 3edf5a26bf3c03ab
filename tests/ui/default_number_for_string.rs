use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = 4.1)]
    model: String,
}

fn main() {}
