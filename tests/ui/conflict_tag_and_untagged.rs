use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(tag = "type", untagged)]
enum Store {
    Disk { path: String },
}

fn main() {}
