//! Build time and binary size, on generated crates.

use std::path::PathBuf;
use std::time::Instant;

use crate::measure::{compared, middle, seconds, table};
use crate::{Outcome, cargo, repository};

/// How to write the generated crate for one library.
struct Library {
    name: &'static str,
    dependencies: &'static str,
    derive: &'static str,
    /// The attribute of a field, by its default; and that of a nested struct.
    default: fn(usize, &str) -> String,
    nested: &'static str,
    /// An expression that loads `Root` from `app.yaml`.
    load: &'static str,
}

/// serde takes a default from a function, so each field type has one.
const BY_SERDE: fn(usize, &str) -> String = |kind, _| format!("#[serde(default = \"default{kind}\")]");

const LIBRARIES: [Library; 5] = [
    Library {
        name: "config-core",
        dependencies: r#"config-core = { path = "REPOSITORY/config-core", default-features = false, features = ["yaml"] }"#,
        derive: "config_core::LayeredConfig",
        default: |_, value| format!("#[config(default = {value})]"),
        nested: "",
        load: r#"<Root as config_core::LayeredConfig>::loader().file("app.yaml").env().load()?.into_inner()"#,
    },
    Library {
        name: "confique",
        dependencies: r#"confique = { version = "0.5", features = ["yaml"] }"#,
        derive: "confique::Config",
        default: |_, value| format!("#[config(default = {value})]"),
        nested: "#[config(nested)]",
        load: r#"<Root as confique::Config>::builder().env().file("app.yaml").load()?"#,
    },
    Library {
        name: "figment",
        dependencies: "figment = { version = \"0.10\", features = [\"env\", \"yaml\"] }\nserde = { version = \"1\", features = [\"derive\"] }",
        derive: "serde::Deserialize",
        default: BY_SERDE,
        nested: "",
        load: r#"figment::Figment::from(<figment::providers::Yaml as figment::providers::Format>::file("app.yaml"))
            .merge(figment::providers::Env::prefixed("APP_")).extract::<Root>()?"#,
    },
    Library {
        name: "config",
        dependencies: "config = { version = \"0.15\", default-features = false, features = [\"yaml\"] }\nserde = { version = \"1\", features = [\"derive\"] }",
        derive: "serde::Deserialize",
        default: BY_SERDE,
        nested: "",
        load: r#"config::Config::builder().add_source(config::File::with_name("app.yaml"))
            .add_source(config::Environment::with_prefix("APP")).build()?.try_deserialize::<Root>()?"#,
    },
    Library {
        name: "schematic",
        dependencies: "schematic = { version = \"0.20\", default-features = false, features = [\"config\", \"env\", \"yaml\"] }\nserde = { version = \"1\", features = [\"derive\"] }",
        derive: "schematic::Config",
        default: |_, value| {
            format!("#[setting(default = {})]", value.replace('[', "vec![").replace("\"]", "\".into()]"))
        },
        nested: "#[setting(nested)]",
        load: r#"schematic::ConfigLoader::<Root>::new().file("app.yaml")?.load()?.config"#,
    },
];

/// The type and default of each of a struct's ten fields.
const FIELDS: [(&str, &str); 10] = [
    ("String", "\"text\""),
    ("u16", "8080"),
    ("bool", "true"),
    ("f64", "0.5"),
    ("Vec<String>", "[\"a\"]"),
    ("Option<String>", ""),
    ("u64", "30"),
    ("String", "\"info\""),
    ("Option<u32>", ""),
    ("i32", "7"),
];

fn source(library: &Library, structs: usize, revision: usize) -> String {
    let mut text = "#![allow(dead_code)]\n".to_owned();
    for (kind, (name, value)) in FIELDS.iter().enumerate().filter(|(_, (_, value))| !value.is_empty()) {
        let value = if value.contains('"') {
            value.replace('[', "vec![").replace("\"]", "\".to_owned()]") + ".to_owned()"
        } else {
            (*value).to_owned()
        };
        text += &format!("fn default{kind}() -> {name} {{ {value} }}\n");
    }
    for number in 0..structs {
        text += &format!("#[derive({})]\nstruct Section{number} {{\n", library.derive);
        for (kind, (name, value)) in FIELDS.iter().enumerate() {
            let attribute = if value.is_empty() { String::new() } else { (library.default)(kind, value) };
            text += &format!("    {attribute} field{number}x{kind}: {name},\n");
        }
        text += "}\n";
    }
    let sections: String = (0..structs)
        .map(|number| format!("    {} section{number}: Section{number},\n", library.nested))
        .collect();
    text += &format!("#[derive({})]\nstruct Root {{\n{sections}}}\n", library.derive);
    let body = format!("std::hint::black_box(({revision}, {}));\n    Ok(())", library.load);
    text + &format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n    {body}\n}}\n")
}

struct Crate {
    library: &'static Library,
    folder: PathBuf,
    revision: usize,
    /// The size of the release build with one struct.
    smallest: f64,
}

impl Crate {
    fn new(library: &'static Library) -> Outcome<Crate> {
        let folder = repository().join("benches/target/generated").join(library.name);
        std::fs::create_dir_all(folder.join("src"))?;
        let dependencies = library
            .dependencies
            .replace("REPOSITORY", &repository().display().to_string().replace('\\', "/"));
        let profiles = "[profile.dev]\nincremental = false\n[profile.release]\nstrip = true";
        let package = "[package]\nname = \"app\"\nversion = \"0.0.0\"\nedition = \"2024\"\n[workspace]";
        std::fs::write(
            folder.join("Cargo.toml"),
            format!("{package}\n{profiles}\n[dependencies]\n{dependencies}\n"),
        )?;
        std::fs::write(folder.join("src/main.rs"), source(library, 1, 0))?;
        cargo(&folder, &["fetch"])?;
        Ok(Crate { library, folder, revision: 0, smallest: 0.0 })
    }

    /// Builds a changed source with this many structs, and gives the seconds that it took.
    fn build(&mut self, structs: usize, profile: &str) -> Outcome<f64> {
        self.revision += 1;
        std::fs::write(self.folder.join("src/main.rs"), source(self.library, structs, self.revision))?;
        let start = Instant::now();
        cargo(&self.folder, &["build", "--offline", "--profile", profile])?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Checks that the last release build loads its config, and gives its size in KB.
    fn size(&self, structs: usize) -> Outcome<f64> {
        std::fs::write(
            self.folder.join("app.yaml"),
            (0..structs).map(|number| format!("section{number}: {{}}\n")).collect::<String>(),
        )?;
        cargo(&self.folder, &["run", "--offline", "--release"])?;
        let name = format!("target/release/app{}", std::env::consts::EXE_SUFFIX);
        Ok(std::fs::metadata(self.folder.join(name))?.len() as f64 / 1000.0)
    }
}

pub fn run() -> Outcome {
    let mut crates = LIBRARIES.iter().map(Crate::new).collect::<Outcome<Vec<_>>>()?;
    table("Build", &[&["Work"], &LIBRARIES.map(|library| library.name)[..]].concat());
    let mut row = |label: &str,
                   rounds: usize,
                   show: fn(f64) -> String,
                   figure: &dyn Fn(&mut Crate) -> Outcome<f64>|
     -> Outcome {
        let mut samples = vec![Vec::new(); crates.len()];
        for _ in 0..rounds {
            for (each, samples) in crates.iter_mut().zip(&mut samples) {
                samples.push((figure(each)? * 1e6) as u64);
            }
        }
        compared(
            label,
            &samples.into_iter().map(|samples| Some(middle(samples) as f64 / 1e6)).collect::<Vec<_>>(),
            show,
        );
        Ok(())
    };
    let (count, kb) = (|count: f64| count.to_string(), |size: f64| format!("{size:.0} KB"));
    row("Clean debug build, YAML only", 1, seconds, &|each| {
        cargo(&each.folder, &["clean"]).and_then(|_| each.build(1, "dev"))
    })?;
    row("Crates in that build", 1, count, &|each| {
        let tree = cargo(
            &each.folder,
            &["tree", "--offline", "--prefix", "none", "--edges", "no-dev", "--no-dedupe"],
        )?;
        Ok(tree.lines().collect::<std::collections::HashSet<_>>().len() as f64 - 1.0)
    })?;
    row("Rebuild of 100 structs, debug", 5, seconds, &|each| each.build(100, "dev"))?;
    row("Stripped binary, one struct", 1, kb, &|each| {
        each.build(1, "release")?;
        each.smallest = each.size(1)?;
        Ok(each.smallest)
    })?;
    row("Rebuild of 100 structs, release", 1, seconds, &|each| each.build(100, "release"))?;
    row("Stripped binary growth, 100 structs", 1, kb, &|each| Ok(each.size(100)? - each.smallest))
}
