//! Each file in `ui/` misuses the derive in one way, and its `.stderr` is the error that a user sees.
//!
//! After a change to a message, run `TRYBUILD=overwrite cargo test -p config-tests --test ui` and read the diff.

use std::fs;

#[test]
fn each_misuse_gives_its_message() {
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}

#[test]
fn each_misuse_gives_one_error() {
    for entry in fs::read_dir("ui").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "stderr") {
            let text = fs::read_to_string(&path).unwrap();
            let headlines =
                text.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
            assert_eq!(headlines.count(), 1, "{}", path.display());
        }
    }
}
