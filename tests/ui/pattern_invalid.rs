use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(pattern = "[a-z")]
    name: String,
}

fn main() {}
