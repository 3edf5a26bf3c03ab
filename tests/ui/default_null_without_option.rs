use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = null)]
    model: String,
}

fn main() {}
