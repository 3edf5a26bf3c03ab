//! `Live`, reloaded by watching.

use std::fs;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use config_core::{Event, Input, Live, Loader};

use crate::live::{App, Home, LONG, eventually, next};
use crate::support::says;

fn watch(loader: Loader<App>, grace: Duration) -> (Live<App>, Receiver<Event>) {
    let live = loader.live().unwrap().grace(grace);
    let events = live.subscribe();
    live.watch().unwrap();
    (live, events)
}

#[test]
fn saves_by_rename_and_in_place_are_followed_again_and_again() {
    let home = Home::with("port: 10\n");
    let (live, events) = watch(home.loader(), LONG);
    for port in 11..17 {
        let write = if port % 3 == 0 { Home::write } else { Home::save };
        write(&home, "app.yaml", &format!("port: {port}\n"));
        assert_eq!(next(&events), format!("port: {} -> {port}", port - 1));
    }
    drop(live);
    assert_eq!(events.recv_timeout(LONG).unwrap_err(), RecvTimeoutError::Disconnected);
}

#[test]
fn includes_are_followed_as_they_come_and_go() {
    let home = Home::with("name: a\n");
    let (live, events) = watch(home.loader(), Duration::ZERO);
    home.save("app.yaml", "name: a\n$include: parts/deep/port.yaml\n");
    says(&next(&events), &["cannot read parts/deep/port.yaml"]);
    for (port, change) in [(2, "port: 1 -> 2"), (3, "port: 2 -> 3")] {
        home.save("parts/deep/port.yaml", &format!("port: {port}\n"));
        assert_eq!(next(&events), change);
    }
    home.save("app.yaml", "name: a\n");
    assert_eq!(next(&events), "port: 3 -> 1");
    home.save("parts/deep/port.yaml", "port: [");
    home.save("app.yaml", "name: b\n");
    assert_eq!(next(&events), r#"name: "a" -> "b""#);
    assert_eq!(live.get().sources().len(), 1);
}

#[test]
fn a_folder_is_followed_when_it_appears_and_when_it_is_made_anew() {
    let home = Home::with("");
    let (live, _events) =
        watch(home.loader().source(Input::conf_d("conf.d").optional()), Duration::from_millis(50));
    for port in [2, 3] {
        home.save("conf.d/a.yaml", &format!("port: {port}\n"));
        eventually(|| live.get().port == port);
        fs::remove_dir_all(home.at("conf.d")).unwrap();
        eventually(|| live.get().port == 1);
    }
}

#[test]
fn a_slow_save_or_a_briefly_missing_file_never_shows_defaults() {
    let home = Home::with("port: 80\nname: a\n");
    let (_live, events) = watch(home.loader(), LONG);
    let pause = || thread::sleep(Duration::from_millis(150));
    for text in ["", "port: 81\n", "port: 81\nname: b\n"] {
        pause();
        home.write("app.yaml", text);
    }
    assert_eq!(next(&events), r#"port: 80 -> 81; name: "a" -> "b""#);
    fs::rename(home.at("app.yaml"), home.at("app.yaml~")).unwrap();
    pause();
    home.write("app.yaml", "port: 82\nname: b\n");
    assert_eq!(next(&events), "port: 81 -> 82");
}

#[cfg(unix)]
#[test]
fn kubernetes_swapped_links_are_followed() {
    use std::os::unix::fs::symlink;

    let home = Home::with("");
    let publish = |round: u16| {
        for (volume, name, text) in
            [("map", "app.yaml", format!("port: {round}\n")), ("secret", "name", format!("hunter{round}"))]
        {
            let at = |name: &str| home.at(&format!("{volume}/{name}"));
            home.write(&format!("{volume}/..{round}/{name}"), &text);
            // The same length and time as before: only the link tells.
            let file = fs::File::options().write(true).open(at(&format!("..{round}/{name}"))).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
            symlink(format!("..{round}"), at("..data_tmp")).unwrap();
            fs::rename(at("..data_tmp"), at("..data")).unwrap();
            match round {
                2 => symlink(format!("..data/{name}"), at(name)).unwrap(),
                _ => fs::remove_dir_all(at(&format!("..{}", round - 1))).unwrap(),
            }
        }
    };
    publish(2);
    let (live, events) = watch(home.loader().file("map/app.yaml").source(Input::secrets("secret")), LONG);
    for round in 3..6 {
        publish(round);
        eventually(|| live.get().port == round && live.get().name == format!("hunter{round}"));
    }
    let told = format!("{:?}", events.try_iter().collect::<Vec<_>>());
    assert!(told.contains("name") && !told.contains("hunter"), "{told}");
}
