//! Secrets that stand where no secret is declared.

use config_core::{Context, LayeredConfig, Secret};

use crate::support::{layers, report, says, yaml};

#[derive(Debug, LayeredConfig)]
#[config(interpolate, validate = not_local)]
struct App {
    url: Option<String>,
    port: Option<u16>,
    token: Option<Secret<String>>,
    headers: config_core::IndexMap<String, Secret<String>>,
}

fn not_local(app: &App, cx: &mut Context<'_>) {
    if let Some(url) = app.url.as_ref().filter(|url| url.ends_with("localhost")) {
        cx.error("url", format!("{url} is local"));
    }
    if let Some(token) = app.token.as_ref().map(Secret::expose).filter(|token| token.contains(' ')) {
        cx.error("token", format!("{} has spaces", token.trim()));
    }
}

#[test]
fn the_password_of_a_url_is_masked_until_revealed() {
    for (written, shown) in [
        ("postgres://app:hunter2@db/app", "postgres://app:********@db/app"),
        ("redis://:hunter2@[::1]:6379", "redis://:********@[::1]:6379"),
        ("amqp://app:a/b#hunter2@mq", "amqp://app:********@mq"),
        ("via a://u:hunter2@x,b://v:hunter2@y é", "via a://u:********@x,b://v:********@y é"),
        ("https://git@host:22/@scope", "https://git@host:22/@scope"),
        ("http://[::1]/a:b@c", "http://[::1]/a:b@c"),
        ("https://me:${PASS:-}@host", "https://me:${PASS:-}@host"),
    ] {
        let layer = format!("url: '{written}'");
        let app = layers::<App>(&[&layer, &layer]).vars([("PASS", "hunter2")]).load().unwrap();
        assert_eq!(app.to_masked()["url"], shown);
        assert!(!format!("{app:?}{}", app.explain("url").unwrap()).contains("hunter2"));
    }
    assert_eq!(yaml::<App>(&["url: a://u:hunter2@x"]).to_revealed()["url"], "a://u:hunter2@x");
}

#[test]
fn a_report_repeats_no_password_and_no_key_of_an_unread_value() {
    for (layer, part) in [
        ("url: a://u:hunter2@localhost", "a://u:********@localhost is local"),
        ("port: a://u:hunter2@x", "found text"),
        ("token: {hunter2}", "found a map"),
        ("{token, hunter2}", "put `: ` between"),
        ("{token=hunter2, token=hunter2}", "duplicate"),
        ("port: 80\n  token hunter2", "found text"),
        ("token:\ntoken: {hunter2: 1}", "duplicate"),
        ("headers: {Keyhunter2}", "headers: this key has no value"),
        ("token: &a hunter2\nport: *a", "found text"),
        ("token: ' hunter2 '", "token: ******** has spaces"),
        ("tokn: [{hunter2: 1}]", "did you mean `token`"),
    ] {
        let text = report(layers::<App>(&[layer]));
        says(&text, &[part]);
        assert!(!text.contains("hunter2"), "{text}");
    }
}
