use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(concat)]
    #[merge(replace)]
    tools: Vec<String>,
}

fn main() {}
