use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(concat)]
    tools: Vec<String>,
}

fn main() {}
