//! An HTTP server on loopback, for one test.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

pub struct Server {
    /// `127.0.0.1:PORT`.
    pub address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Hands each request's text to `respond`, then closes the connection.
    pub fn start(respond: impl Fn(&str, &mut TcpStream) + Send + 'static) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Server { address: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let requests = Arc::clone(&server.requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut buffer = [0; 16 * 1024];
                let length = stream.read(&mut buffer).unwrap_or(0);
                let request = String::from_utf8_lossy(&buffer[..length]).into_owned();
                requests.lock().unwrap().push(request.clone());
                respond(&request, &mut stream);
            }
        });
        server
    }

    /// Serves each text at its path, whatever the query.
    pub fn with(files: &'static [(&str, &str)]) -> Server {
        Server::start(move |request, stream| {
            let wanted = request.split([' ', '?']).nth(1);
            match files.iter().find(|(path, _)| Some(*path) == wanted) {
                Some((_, text)) => answer(stream, "200 OK", text),
                None => answer(stream, "404 Not Found", ""),
            }
        })
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

/// Sends a whole response. `head` is the status, and any headers on further lines.
pub fn answer(stream: &mut TcpStream, head: &str, body: &str) {
    let (head, length) = (head.replace('\n', "\r\n"), body.len());
    let response = format!("HTTP/1.1 {head}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}");
    // A client that refuses the response hangs up early.
    let _ = stream.write_all(response.as_bytes());
}
