use std::collections::BTreeMap;

use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct App {
    #[merge(concat)]
    groups: BTreeMap<String, Vec<String>>,
}

fn main() {}
