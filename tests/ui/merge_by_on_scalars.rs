use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(by = "id")]
    tools: Vec<String>,
}

fn main() {}
