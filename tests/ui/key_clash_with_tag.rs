use config_core::LayeredConfig;

#[derive(LayeredConfig)]
struct Disk {
    kind: String,
}

#[derive(LayeredConfig)]
#[config(tag = "kind")]
enum Store {
    Disk(Disk),
}

fn main() {}
