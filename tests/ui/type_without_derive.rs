use config_core::LayeredConfig;

struct Server;

#[derive(LayeredConfig)]
struct App {
    #[config(default = [])]
    servers: Vec<Server>,
}

fn main() {}
