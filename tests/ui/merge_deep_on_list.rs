use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(deep)]
    tools: Vec<String>,
}

fn main() {}
