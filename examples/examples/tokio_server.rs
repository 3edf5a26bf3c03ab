//! A tokio server on loopback that takes one snapshot of a live config for each connection.

use std::net::SocketAddr;
use std::{fs, io};

use config_core::{LayeredConfig, Live};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

#[derive(LayeredConfig)]
struct App {
    greeting: String,
}

async fn serve(listener: TcpListener, live: Live<App>) -> io::Result<()> {
    loop {
        let (mut stream, _) = listener.accept().await?;
        // `get` never blocks, and a snapshot may be held across an `await`.
        let app = live.get();
        tokio::spawn(async move { stream.write_all(app.greeting.as_bytes()).await });
    }
}

async fn ask(server: SocketAddr) -> io::Result<String> {
    let mut answer = String::new();
    TcpStream::connect(server).await?.read_to_string(&mut answer).await?;
    println!("{answer}");
    Ok(answer)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("app.yaml");
    fs::write(&path, "greeting: hello\n")?;
    let live = App::loader().file(&path).live()?;

    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let server = listener.local_addr()?;
    tokio::spawn(serve(listener, live.clone()));
    assert_eq!(ask(server).await?, "hello");

    // As on a signal. `reload` blocks, so it stays off the runtime's thread; `watch` would bring a thread of its own.
    fs::write(&path, "greeting: welcome back\n")?;
    tokio::task::spawn_blocking(move || live.reload()).await??;
    assert_eq!(ask(server).await?, "welcome back");
    Ok(())
}
