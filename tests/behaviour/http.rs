//! Remote sources. Every request goes to a server that its test starts on loopback.

use std::collections::BTreeMap;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use config_core::{Context, Format, Input, LayeredConfig, Limits, Loader, Source, SourceError};

use crate::server::{Server, answer};
use crate::support::{over, report, says};

#[derive(Debug, LayeredConfig)]
#[config(extends, include, profiles, interpolate)]
struct App {
    #[config(default = "none")]
    name: String,
    #[config(default = 1)]
    port: u16,
    #[merge(concat)]
    tags: Vec<String>,
    #[config(variables)]
    env: BTreeMap<String, String>,
}

fn from(source: impl Source) -> Loader<App> {
    over(&[]).files([("local.yaml", "name: private"), ("conf.d/a.yaml", "name: private")]).source(source)
}

fn failure(server: &Server, limits: Limits) -> String {
    report(from(Input::url(server.url("/app.yaml"))).limits(limits))
}

#[test]
fn a_remote_document_has_origins_and_error_positions() {
    let server = Server::with(&[("/app.yaml", "name: far\nport: 80"), ("/bad.toml", "\nport = 'many'")]);
    let app = from(Input::url(server.url("/app.yaml#top"))).load().unwrap();
    let explained = app.explain("port").unwrap().to_string();
    assert_eq!(explained, format!("80 from {}:2:7, over the default 1", server.url("/app.yaml")));
    assert!(app.sources().is_empty());
    says(&report(from(Input::url(server.url("/bad.toml")))), &[&server.url("/bad.toml:2:8"), "many"]);
}

#[test]
fn the_format_is_the_given_one_then_the_extension_then_the_content_type() {
    let typed = |media_type: &'static str, body: &'static str| {
        Server::start(move |_, stream| answer(stream, &format!("200 OK\nContent-Type: {media_type}"), body))
    };
    let port = |input: Input| from(input).load().unwrap().port;
    let toml = typed("application/json", "port = 2");
    assert_eq!(port(Input::url(toml.url("/app.json")).format(Format::Toml)), 2);
    assert_eq!(port(Input::url(toml.url("/app.TOML?as=.json"))), 2);
    for (media_type, body) in [
        ("application/toml", "port = 3"),
        ("text/x-yaml; charset=utf-8", "port: 3"),
        ("application/vnd.app+json", "{ port: 3 /* three */ }"),
    ] {
        assert_eq!(port(Input::url(typed(media_type, body).url("/app"))), 3, "{media_type}");
    }
    says(&report(from(Input::url(typed("text/html", "<p>").url("/app")))), &["Content-Type"]);
}

#[test]
fn references_are_relative_to_the_url() {
    let server = Server::with(&[
        ("/teams/a/app.yaml", "extends: [../base.json, /root.toml]\ntags: { $include: ./more/tags.yml }"),
        ("/teams/a/more/tags.yml", "[own]"),
        ("/teams/base.json", "{ tags: ['base'], profiles: { dev: { port: 3000 } } }"),
        ("/root.toml", "tags = ['root']"),
    ]);
    let app = from(Input::url(server.url("/teams/a/app.yaml"))).profile("dev").load().unwrap();
    assert_eq!((app.tags.join(" ").as_str(), app.port), ("base root own", 3000));
}

#[test]
fn a_remote_cycle_shows_its_chain() {
    let server = Server::with(&[("/app.yaml", "extends: b.yaml"), ("/b.yaml", "$include: ./app.yaml")]);
    let (app, b) = (server.url("/app.yaml"), server.url("/b.yaml"));
    says(&failure(&server, Limits::default()), &["cycle", &format!("{app} -> {b} -> {app}")]);
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn each_status_but_200_is_an_error_and_only_a_missing_document_is_optional() {
    for status in
        ["204 No Content", "304 Not Modified", "401 Unauthorized", "404 Not Found", "503 Service Unavailable"]
    {
        let server = Server::start(move |_, stream| answer(stream, status, ""));
        says(&failure(&server, Limits::default()), &[&server.url("/app.yaml"), status]);
        let optional = from(Input::url(server.url("/app.yaml")).optional()).load();
        assert_eq!(optional.is_ok(), status.starts_with("404"), "{status}");
    }
}

#[test]
fn each_kind_of_failure_is_named() {
    for (response, cause) in [
        ("", "closed before the answer was complete"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\nport: 8", "closed before the answer was complete"),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n7\r\nport: 8\r\n", "closed before"),
        ("220 mail server ready\r\n\r\n", "not valid HTTP"),
        (
            "HTTP/1.1 302 Found\r\nLocation: /app.yaml\r\nConnection: close\r\nContent-Length: 0\r\n\r\n",
            "too many times",
        ),
    ] {
        let server = Server::start(move |_, stream| _ = stream.write_all(response.as_bytes()));
        says(&failure(&server, Limits::default()), &[&server.url("/app.yaml"), cause]);
    }
    let plain = Server::with(&[]);
    says(&report(from(Input::url(format!("https://{}/app.yaml", plain.address)))), &["TLS"]);
    says(
        &report(from(Input::url(format!("ftp://{}/app.yaml", plain.address)))),
        &["must start with http://"],
    );
    says(&report(from(Input::url("app.yaml"))), &["not a valid URL"]);
}

#[test]
fn a_refused_connection_is_an_error_even_for_an_optional_document() {
    // The near end of a connection is a port that this test holds and does not listen on.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let held = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let url = format!("http://{}/app.yaml", held.local_addr().unwrap());
    says(&report(from(Input::url(url).optional())), &["refused the connection"]);
}

#[test]
fn the_time_limit_covers_a_silent_server_and_a_slow_body() {
    let mut limits = Limits::default();
    limits.request_time = Duration::from_millis(200);
    let silent = Server::start(|_, _| sleep(Duration::from_secs(30)));
    let slow = Server::start(|_, stream| {
        let _ = stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
        while stream.write_all(b"#\n").is_ok() {
            sleep(Duration::from_millis(20));
        }
    });
    for server in [silent, slow] {
        says(&failure(&server, limits), &["longer than the limit of 200ms"]);
    }
}

#[test]
fn the_size_limit_holds_with_and_without_a_stated_length() {
    let mut limits = Limits::default();
    limits.source_bytes = 8;
    let exact = Server::with(&[("/app.yaml", "port: 80")]);
    assert_eq!(from(Input::url(exact.url("/app.yaml"))).limits(limits).load().unwrap().port, 80);
    let endless = Server::start(|_, stream| {
        let _ = stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
        while stream.write_all(&[b'#'; 512]).is_ok() {}
    });
    for server in [Server::with(&[("/app.yaml", "port: 800")]), endless] {
        says(&failure(&server, limits), &["larger than the limit of 8 bytes"]);
    }
}

#[test]
fn credentials_are_sent_to_their_server_and_never_printed() {
    let server = Server::with(&[
        ("/app.yaml", "extends: base.yaml"),
        ("/base.yaml", "port: 80"),
        ("/bad.yaml", "extends: [gone.yaml, bad.yaml]\nport: many"),
    ]);
    let input = |path: &str| Input::url(format!("http://ann:s3%40cret@{}{path}?token=t0ken", server.address));
    let app = from(input("/app.yaml")).load().unwrap();
    let requests = server.requests();
    says(&requests[0], &["GET /app.yaml?token=t0ken ", "Basic YW5uOnMzQGNyZXQ="]);
    says(&requests[1], &["GET /base.yaml ", "Basic YW5uOnMzQGNyZXQ="]);

    let unescaped = Input::url(format!("http://ann:s3/cret@{}/app.yaml", server.address));
    for text in [
        app.explain("").unwrap().to_string(),
        format!("{:?}", input("/app.yaml")),
        report(from(input("/bad.yaml"))),
        report(from(input("/gone.yaml"))),
        report(from(unescaped)),
    ] {
        says(&text, &[&server.url("/")]);
        assert!(!["ann:", "s3", "cret", "t0ken"].iter().any(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_redirect_is_followed_and_another_server_gets_no_credentials() {
    let target = Server::with(&[("/moved.yaml", "port: 80")]);
    let head = format!("302 Found\nLocation: {}", target.url("/moved.yaml"));
    let first = Server::start(move |_, stream| answer(stream, &head, ""));
    let app = from(Input::url(format!("http://ann:secret@{}/app.yaml", first.address))).load().unwrap();
    assert_eq!(app.port, 80);
    assert!(first.requests()[0].contains("Basic") && !target.requests()[0].contains("Basic"));
}

#[test]
fn a_remote_document_names_neither_local_files_nor_other_servers() {
    let other = Server::with(&[("/app.yaml", "name: other")]);
    for directive in ["extends", "$include"] {
        for (reference, cause) in [
            ("file:///srv/local.yaml".to_owned(), "cannot name a local file"),
            ("/srv/local.yaml".to_owned(), "404"),
            (other.url("/app.yaml"), "its own scheme, host and port"),
            (format!("//{}/app.yaml", other.address), "its own scheme, host and port"),
        ] {
            let server = Server::start(move |request, stream| match request.contains("/app.yaml") {
                true => answer(stream, "200 OK", &format!("{directive}: {reference}")),
                false => answer(stream, "404 Not Found", ""),
            });
            says(&failure(&server, Limits::default()), &[cause, &server.url("/app.yaml:1:")]);
        }
    }
    let local = Input::text("app.yaml", Format::Yaml, format!("extends: {}", other.url("/app.yaml")));
    says(&report(from(local)), &["only local files"]);
    assert!(other.requests().is_empty());
}

/// A remote document whose parent is always the same input.
struct Adopted {
    url: String,
    parent: Input,
}

impl Source for Adopted {
    fn inputs(&self, _: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        Ok(vec![Input::url(&self.url)])
    }

    fn parents(&self, _: &Input, _: &str, _: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        Ok(vec![self.parent.clone()])
    }
}

#[test]
fn no_source_can_lead_a_remote_document_to_a_local_file() {
    let server = Server::with(&[("/app.yaml", "extends: base")]);
    let adopt = |parent| from(Adopted { url: server.url("/app.yaml"), parent });
    let text = |text: &str| Input::text("embedded", Format::Yaml, text);
    for parent in [
        Input::file("local.yaml"),
        Input::conf_d("conf.d"),
        text("$include: local.yaml"),
        text("port: 2").over(Input::file("local.yaml")),
    ] {
        says(&report(adopt(parent)), &["a remote document cannot name a local file"]);
    }
    assert_eq!(adopt(text("port: 2")).load().unwrap().port, 2);
}

#[test]
fn a_remote_document_reads_and_sets_variables_only_if_allowed() {
    let server = Server::with(&[
        ("/app.yaml", "extends: base.yaml\ntags: { $include: tags.yaml }\nenv: { ADDED: far }"),
        ("/base.yaml", "name: ${WHO}"),
        ("/tags.yaml", "['${WHO}']"),
    ]);
    let load = |input: Input| {
        let app = from(input).vars([("WHO", "ann")]).load().unwrap();
        format!("{} {} {}", app.name, app.tags[0], app.variables().contains_key("ADDED"))
    };
    assert_eq!(load(Input::url(server.url("/app.yaml"))), "${WHO} ${WHO} false");
    assert_eq!(load(Input::url(server.url("/app.yaml")).allow_variables()), "ann ann true");
}

#[test]
fn a_reload_asks_whether_the_document_has_changed() {
    for (validator, condition) in [("ETag", "if-none-match"), ("Last-Modified", "if-modified-since")] {
        let port = Arc::new(Mutex::new(80));
        let served = Arc::clone(&port);
        let server = Server::start(move |request, stream| match *served.lock().unwrap() {
            0 => answer(stream, "500 Internal Server Error", ""),
            port if request.contains(&format!("{condition}: v{port}\r")) => {
                answer(stream, "304 Not Modified", "")
            }
            port => answer(stream, &format!("200 OK\n{validator}: v{port}"), &format!("port: {port}")),
        });
        let live = from(Input::url(server.url("/app.yaml"))).live().unwrap();
        for (next, expected) in [(80, 80), (81, 81), (0, 81), (81, 81)] {
            *port.lock().unwrap() = next;
            assert_eq!(live.reload().is_ok(), next != 0);
            assert_eq!(live.get().port, expected);
        }
        let requests = server.requests();
        assert!(!requests[0].contains(condition));
        says(&requests[1], &[&format!("{condition}: v80")]);
        says(requests.last().unwrap(), &[&format!("{condition}: v81")]);
    }
}
