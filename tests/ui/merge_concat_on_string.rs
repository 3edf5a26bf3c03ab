use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(concat)]
    model: String,
}

fn main() {}
