use std::collections::BTreeMap;

use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[config(flatten)]
    extra: BTreeMap<String, String>,
}

fn main() {}
