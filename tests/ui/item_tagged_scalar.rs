use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(tag = "type")]
enum Store {
    Disk(String),
}

fn main() {}
