use config_core::LayeredConfig;

#[derive(LayeredConfig)]
union App {
    port: u16,
}

fn main() {}
