use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(secret = true)]
    token: String,
}

fn main() {}
