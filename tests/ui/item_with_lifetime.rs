use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App<'a> {
    model: &'a str,
}

fn main() {}
