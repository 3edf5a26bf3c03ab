use config_core::LayeredConfig;

type Port = u16;

#[derive(LayeredConfig)]
struct App {
    #[merge(concat)]
    port: Port,
}

fn main() {}
