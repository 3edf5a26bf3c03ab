use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Server {
    #[config(defualt = 80)]
    port: u16,
}

#[derive(LayeredConfig)]
struct App {
    #[config(default = { port: 1 })]
    server: Server,
}

fn main() {}
