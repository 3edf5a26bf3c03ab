//! What an error may quote of a free-form value.

use config_core::{IndexMap, LayeredConfig, Value};

use crate::support::{layers, report, says};

#[derive(LayeredConfig)]
struct App {
    port: u16,
    #[config(rest)]
    others: IndexMap<String, Value>,
}

#[test]
fn a_quoted_line_masks_free_form_values() {
    let text = report(layers::<App>(&["{ port: high, dtabase: { password: hunter2, pins: [9713] } }"]));
    says(&text, &["port: high", "password: ********"]);
    assert!(!text.contains("hunter2") && !text.contains("9713"), "{text}");
}
