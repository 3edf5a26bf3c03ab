//! Generated code works whatever surrounds it, and for every kind of type that the derive takes.

use config_core::{Format, Input, LayeredConfig};

fn load<T: LayeredConfig>(yaml: &str) -> T {
    T::loader().source(Input::text("app.yaml", Format::Yaml, yaml)).load().unwrap().into_inner()
}

/// Declares one type of each kind, between them using each kind of generated expression.
macro_rules! every_kind {
    ($($krate:literal)?) => {
        /// A struct.
        #[derive(::config_core::LayeredConfig)]
        #[config($(crate = $krate,)? env_prefix = "APP", version = 2, interpolate(keep_missing))]
        #[config(migrate(to = 2, rename("old" => "port"), remove("gone")), finalize = |app, _| app.cache += 1)]
        pub struct App {
            #[config(default = 80, range(min = 1, max = LIMIT), env = "PORT")]
            pub port: ::core::primitive::u16,
            #[config(default = [{ type: "disk", size: 1 }])]
            #[merge(concat)]
            pub stores: ::std::vec::Vec<Store>,
            #[config(default, validate = |_| ::core::result::Result::Ok::<_, ::core::primitive::u8>(()))]
            #[merge(with = |lower, upper| lower + upper)]
            pub total: ::core::primitive::u8,
            #[config(from_str)]
            pub host: ::core::option::Option<::std::net::IpAddr>,
            #[config(serde, default = (1, 2))]
            pub pair: (::core::primitive::u8, ::core::primitive::u8),
            #[config(reveal_if = |app| app.port == 80)]
            pub token: ::core::option::Option<::config_core::Secret<Name>>,
            #[config(skip, default = 4)]
            pub cache: ::core::primitive::u8,
        }

        const LIMIT: ::core::primitive::u16 = 9000;

        #[derive(::config_core::LayeredConfig)]
        #[config($(crate = $krate,)? tag = "type")]
        pub enum Store {
            Memory,
            Disk { size: ::core::primitive::u8 },
        }

        #[derive(::config_core::LayeredConfig)]
        $(#[config(crate = $krate)])?
        pub struct Name(#[config(len(min = 1))] pub ::std::string::String);
    };
}

macro_rules! assert_loads {
    ($module:ident) => {{
        let app: $module::App = load("old: 8080\ntotal: 3\nhost: ::1\ntoken: abc\nstores: [{type: memory}]");
        assert_eq!((app.port, app.total, app.pair, app.cache), (8080, 3, (1, 2), 5));
        assert!(matches!(app.stores[..], [$module::Store::Disk { size: 1 }, $module::Store::Memory]));
        assert!(app.host.unwrap().is_loopback());
        assert_eq!(app.token.unwrap().expose().0, "abc");
    }};
}

mod facade {
    pub use config_core as settings;
}

mod renamed {
    every_kind!("crate::hygiene::facade::settings");
}

#[test]
fn the_crate_can_have_another_path() {
    assert_loads!(renamed);
}

#[no_implicit_prelude]
mod bare {
    every_kind!();
}

#[test]
fn no_prelude_is_needed() {
    assert_loads!(bare);
}

#[expect(dead_code, non_camel_case_types, non_upper_case_globals, reason = "these names only shadow others")]
mod shadowed {
    struct Option;
    struct Some;
    struct None;
    struct Result;
    struct Default;
    struct From;
    struct Setting;
    struct Shape;
    struct Outline;
    struct Json;
    struct usize;
    struct bool;
    struct str;
    const r: u8 = 0;
    const f: u8 = 0;
    const value: u8 = 0;
    const port: u8 = 0;
    const size: u8 = 0;
    mod core {}
    mod std {}
    mod config_core {}

    every_kind!();

    impl App {
        const NEAR: u8 = 0;
        const WHOLE: u8 = 0;
        fn shape() {}
        fn read() {}
        fn print(&self) {}
    }

    impl Name {
        const NEAR: u8 = 0;
        const WHOLE: u8 = 0;
    }
}

#[test]
fn common_names_can_be_shadowed() {
    assert_loads!(shadowed);
}

#[forbid(clippy::pedantic, clippy::nursery, rust_2018_idioms, unused, unused_qualifications, unused_results)]
#[forbid(trivial_casts, trivial_numeric_casts, nonstandard_style)]
mod strict {
    use config_core::LayeredConfig;

    const MOST: f64 = 2.5;

    #[derive(LayeredConfig)]
    #[config(shorthand = "name")]
    pub struct App {
        #[config(default = "main", pattern = "^[a-z]+$")]
        pub name: String,
        #[config(default = 1.5, range(above = 0, max = MOST))]
        pub ratio: f64,
        #[config(default = Level::Warn)]
        pub level: Level,
        #[config(default = [1])]
        #[merge(concat)]
        pub ports: Vec<u16>,
        pub nothing: Empty,
    }

    #[derive(LayeredConfig)]
    pub struct Empty {}

    #[derive(LayeredConfig)]
    pub enum Level {
        Warn,
    }
}

#[test]
fn strict_lints_find_nothing() {
    let app: strict::App = load("ratio: 2.5");
    assert_eq!((app.name.as_str(), app.ratio, app.ports), ("main", 2.5, vec![1]));
    assert!(matches!((app.level, app.nothing), (strict::Level::Warn, strict::Empty {})));
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    #[derive(LayeredConfig)]
    #[config(shorthand = "type")]
    struct Tool {
        r#type: String,
    }

    #[derive(LayeredConfig)]
    struct App {
        #[config(default = { r#type: "shell" })]
        r#in: Tool,
        r#use: Tool,
    }

    let app: App = load("use: http");
    assert_eq!((app.r#in.r#type.as_str(), app.r#use.r#type.as_str()), ("shell", "http"));
}

#[test]
fn variants_can_share_names_with_the_traits_items() {
    #[derive(Debug, PartialEq, LayeredConfig)]
    #[expect(clippy::upper_case_acronyms, reason = "these are the names of the trait's constants")]
    enum Style {
        Outline,
        NEAR,
        WHOLE,
        Some(u8),
        None,
    }

    #[derive(LayeredConfig)]
    struct App {
        #[config(default = ["outline", "none", { some: 1 }])]
        styles: Vec<Style>,
    }

    assert_eq!(App::defaults().unwrap().styles, [Style::Outline, Style::None, Style::Some(1)]);
}

#[test]
fn attributes_can_come_from_a_macro() {
    macro_rules! declare {
        ($type:ty, $default:expr, $variable:literal, $least:expr) => {
            #[derive(LayeredConfig)]
            struct App {
                #[config(default = $default, env = $variable, range(min = $least))]
                offsets: $type,
            }
        };
    }
    declare!(Vec<i8>, [-1, 2], "OFFSETS", -1);

    assert_eq!(App::defaults().unwrap().offsets, [-1, 2]);
}

#[test]
fn types_can_be_generic() {
    trait Backend {
        type Options;
    }

    struct Disk;

    impl Backend for Disk {
        type Options = u8;
    }

    #[derive(LayeredConfig)]
    #[config(untagged)]
    enum Either<A, B> {
        Left(A),
        Right { right: B },
    }

    #[derive(LayeredConfig)]
    struct App<T, B: Backend, const N: usize = 2>
    where
        T: Copy,
    {
        #[config(default = [1], len(max = N))]
        #[merge(concat)]
        items: Vec<T>,
        options: B::Options,
        either: Either<T, bool>,
        #[config(skip)]
        backend: std::marker::PhantomData<B>,
    }

    let app: App<u16, Disk> = load("items: [2]\noptions: 3\neither: {right: true}");
    assert_eq!((app.items, app.options), (vec![1, 2], 3));
    assert!(matches!(app.either, Either::Right { right: true }));
    let app: App<u16, Disk> = load("options: 3\neither: 4");
    assert!(matches!(app.either, Either::Left(4)));
}

#[test]
fn types_can_be_recursive() {
    #[derive(LayeredConfig)]
    struct Tree<T> {
        value: Option<T>,
        #[merge(concat)]
        children: Vec<Self>,
    }

    #[derive(LayeredConfig)]
    struct Odd(#[merge(concat)] Vec<Even>);

    #[derive(LayeredConfig)]
    struct Even(Vec<Odd>);

    #[derive(LayeredConfig)]
    #[config(untagged)]
    enum Term {
        Word(String),
        All(Vec<Term>),
    }

    #[derive(LayeredConfig)]
    struct App {
        tree: Tree<u8>,
        #[config(default = [[], [[]]])]
        odd: Odd,
        #[config(default = ["a", ["b"]], pattern = "[a-z]")]
        term: Term,
        #[merge(deep)]
        next: Option<Box<Self>>,
    }

    let app: App = load("tree: {children: [{value: 7}]}\nnext: {term: c}");
    assert_eq!((app.tree.value, app.tree.children[0].value), (None, Some(7)));
    assert_eq!(app.odd.0[1].0.len(), 1);
    assert!(matches!(app.term, Term::All(terms) if terms.len() == 2));
    assert!(matches!(app.next.unwrap().term, Term::Word(word) if word == "c"));
}
