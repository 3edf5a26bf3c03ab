use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(reveal_if = |_| true)]
    token: String,
}

fn main() {}
