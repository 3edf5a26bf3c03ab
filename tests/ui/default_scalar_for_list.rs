use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(default = "cli")]
    tools: Vec<String>,
}

fn main() {}
