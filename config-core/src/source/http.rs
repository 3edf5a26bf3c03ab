//! Fetches documents over HTTP and HTTPS.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use ureq::http::{HeaderName, HeaderValue, Response, StatusCode, header};
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, Error};
use url::Url;

use super::SourceError;
use crate::document::{Document, Format};
use crate::world::World;

/// A remote document, with what it takes to ask whether it has changed.
#[derive(Clone)]
pub(super) struct Fetched {
    pub(super) document: Arc<Document>,
    pub(super) format: Format,
    /// The headers of a conditional request.
    conditions: Vec<(HeaderName, HeaderValue)>,
}

/// Each header that identifies a version, and the header that sends it back.
const VALIDATORS: [(HeaderName, HeaderName); 2] =
    [(header::ETAG, header::IF_NONE_MATCH), (header::LAST_MODIFIED, header::IF_MODIFIED_SINCE)];

fn parse(url: &str) -> io::Result<Url> {
    let url = Url::parse(url).map_err(|error| io::Error::other(format!("it is not a valid URL: {error}")))?;
    match url.scheme() {
        "http" | "https" => Ok(url),
        _ => Err(io::Error::other("it must start with http:// or https://")),
    }
}

/// The URL that a reference in the document at `base` names. It has the credentials of `base`, and not its query.
pub(super) fn join(base: &str, reference: &str) -> Result<String, SourceError> {
    let base = parse(base)?;
    match base.join(reference).map_err(|error| format!("this is not a valid reference: {error}"))? {
        url if url.scheme() == "file" => Err("a remote document cannot name a local file".into()),
        url if url.origin() != base.origin() => {
            Err("a remote document can name only documents with its own scheme, host and port".into())
        }
        url => Ok(url.into()),
    }
}

/// Fetches and parses a document, or returns `known` if the server says that it has not changed.
pub(super) fn fetch(
    url: &str,
    format: Option<Format>,
    known: Option<&Fetched>,
    world: &World,
) -> io::Result<Fetched> {
    let mut url = parse(url)?;
    url.set_fragment(None);
    let known = known.filter(|known| !known.conditions.is_empty());
    let mut request = agent(&url, world).get(url.as_str());
    for (name, value) in known.into_iter().flat_map(|known| &known.conditions) {
        request = request.header(name, value);
    }
    let response = request.call().map_err(|error| explain(error, world))?;
    match (response.status(), known) {
        (StatusCode::OK, _) => receive(response, format.or_else(|| Format::of(url.path())), world),
        (StatusCode::NOT_MODIFIED, Some(known)) => Ok(known.clone()),
        (status, _) => {
            let is_missing = matches!(status, StatusCode::NOT_FOUND | StatusCode::GONE);
            let kind = if is_missing { ErrorKind::NotFound } else { ErrorKind::Other };
            Err(io::Error::new(kind, format!("the server answered {status}")))
        }
    }
}

fn agent(url: &Url, world: &World) -> Agent {
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography());
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .https_only(url.scheme() == "https")
        .timeout_global(Some(world.limits().request_time))
        .user_agent(concat!("config-core/", env!("CARGO_PKG_VERSION")))
        .tls_config(tls.build());
    // ureq finds a proxy in the process's variables, which a loader with variables of its own must not read.
    if world.around.vars.is_some() { config.proxy(None) } else { config }.build().into()
}

/// The application's own provider, if it has installed one, and otherwise ring.
#[allow(deprecated, reason = "ring has no post-quantum key exchange, but is a far smaller build than aws-lc")]
fn cryptography() -> Arc<CryptoProvider> {
    CryptoProvider::get_default()
        .cloned()
        .unwrap_or_else(|| Arc::new(rustls::crypto::ring::default_provider()))
}

fn receive(mut response: Response<Body>, format: Option<Format>, world: &World) -> io::Result<Fetched> {
    let format = format.or_else(|| format_of(response.body().mime_type()?)).ok_or_else(|| {
        io::Error::other("neither its name nor its Content-Type says whether it is YAML, JSON or TOML")
    })?;
    let format = format.switched_on()?;
    let sent_back = |(name, condition): (HeaderName, HeaderName)| {
        Some((condition, response.headers().get(name)?.clone()))
    };
    let conditions = VALIDATORS.into_iter().filter_map(sent_back).collect();
    let length = response.body().content_length().unwrap_or(0);
    let bytes =
        world.take(response.body_mut().as_reader(), length).map_err(|error| explain(error.into(), world))?;
    Ok(Fetched { document: Arc::new(Document::read(bytes, format, world.limits())), format, conditions })
}

/// The format of a media type such as `application/json`, `text/x-yaml` or `application/vnd.app+json`.
fn format_of(media_type: &str) -> Option<Format> {
    let name = media_type.rsplit(['/', '+', '-']).next()?.trim();
    if name.eq_ignore_ascii_case("markdown") {
        Some(Format::Markdown)
    } else {
        Format::of(format!("_.{name}"))
    }
}

/// Says why a request failed. Several of ureq's own messages quote the URL or a header, so they are not passed on.
fn explain(error: Error, world: &World) -> io::Error {
    let late = || {
        format!(
            "it took longer than the limit of {}",
            humantime::format_duration(world.limits().request_time)
        )
    };
    io::Error::other(match error {
        Error::Timeout(_) => late(),
        Error::HostNotFound => "its host was not found".into(),
        Error::Io(error) => match error.kind() {
            ErrorKind::TimedOut => late(),
            ErrorKind::ConnectionRefused => "the server refused the connection".into(),
            ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe => "the connection closed before the answer was complete".into(),
            _ if error.get_ref().is_some_and(|cause| cause.is::<rustls::Error>()) => {
                format!("the TLS connection failed: {error}")
            }
            _ => error.to_string(),
        },
        Error::Rustls(error) => format!("the TLS connection failed: {error}"),
        Error::Tls(error) => format!("the TLS connection failed: {error}"),
        Error::TooManyRedirects => "the server redirected too many times".into(),
        Error::RequireHttpsOnly(_) => "the server redirected from HTTPS to plain HTTP".into(),
        Error::BadUri(_) | Error::Http(_) => "it is not a valid URL, or redirects to one that is not".into(),
        Error::Protocol(_) => "the server's answer is not valid HTTP".into(),
        Error::LargeResponseHeader(..) => "the headers of the server's answer are too large".into(),
        Error::InvalidProxyUrl | Error::ConnectProxyFailed(_) => "the proxy could not be used".into(),
        _ => "the connection failed".into(),
    })
}
