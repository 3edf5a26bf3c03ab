use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(append)]
    tools: Vec<String>,
}

fn main() {}
