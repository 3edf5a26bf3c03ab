//! Watches a file: a good edit is applied and announced, and a bad one changes nothing.

use std::fs;
use std::time::Duration;

use config_core::{Event, LayeredConfig};

#[derive(LayeredConfig)]
struct App {
    #[config(range(min = 1))]
    workers: u32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let (path, draft) = (folder.path().join("app.yaml"), folder.path().join("draft"));
    let save = |text| fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path));
    save("workers: 2\n")?;

    let live = App::loader().file(&path).live()?;
    let events = live.subscribe();
    live.watch()?;

    for text in ["workers: 8\n", "workers: 0\n"] {
        save(text)?;
        match events.recv_timeout(Duration::from_secs(60))? {
            Event::Changed(changes) => changes.iter().for_each(|change| println!("{change}")),
            Event::Rejected(error) => println!("{error}"),
            _ => {}
        }
        assert_eq!(live.get().workers, 8);
    }
    assert!(live.error().is_some());
    Ok(())
}
