use config_core::LayeredConfig;

struct Server;

#[derive(LayeredConfig)]
struct App {
    #[config(from_str)]
    server: Server,
}

fn main() {}
