use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Port(u16);

#[derive(LayeredConfig)]
struct App {
    #[merge(concat)]
    port: Port,
}

fn main() {}
