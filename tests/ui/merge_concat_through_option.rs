use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(concat)]
    model: Option<String>,
}

fn main() {}
