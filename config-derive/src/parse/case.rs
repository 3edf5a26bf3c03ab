//! `rename_all`, with serde's names and results.

use darling::{FromMeta, Result};

use super::values::choose;

/// How the words of a name are joined.
#[derive(Clone, Copy)]
pub enum Case {
    Lower,
    Upper,
    Pascal,
    Camel,
    Snake,
    ScreamingSnake,
    Kebab,
    ScreamingKebab,
}

impl FromMeta for Case {
    fn from_meta(meta: &syn::Meta) -> Result<Self> {
        let cases = [
            ("lowercase", Case::Lower),
            ("UPPERCASE", Case::Upper),
            ("PascalCase", Case::Pascal),
            ("camelCase", Case::Camel),
            ("snake_case", Case::Snake),
            ("SCREAMING_SNAKE_CASE", Case::ScreamingSnake),
            ("kebab-case", Case::Kebab),
            ("SCREAMING-KEBAB-CASE", Case::ScreamingKebab),
        ];
        choose(meta, "case", &cases)
    }
}

impl Case {
    /// The key of a field, whose name is in snake case.
    pub fn key(self, name: &str) -> String {
        match self {
            Case::Lower | Case::Snake => name.to_owned(),
            Case::Upper | Case::ScreamingSnake => name.to_ascii_uppercase(),
            Case::Pascal => name.split('_').map(|word| with_first(word, char::to_ascii_uppercase)).collect(),
            Case::Camel => with_first(&Case::Pascal.key(name), char::to_ascii_lowercase),
            Case::Kebab => name.replace('_', "-"),
            Case::ScreamingKebab => name.replace('_', "-").to_ascii_uppercase(),
        }
    }

    /// The word of a variant, whose name is in Pascal case.
    pub fn word(self, name: &str) -> String {
        match self {
            Case::Lower => name.to_ascii_lowercase(),
            Case::Upper => name.to_ascii_uppercase(),
            Case::Pascal => name.to_owned(),
            Case::Camel => with_first(name, char::to_ascii_lowercase),
            Case::Snake | Case::ScreamingSnake | Case::Kebab | Case::ScreamingKebab => {
                let mut snake = String::new();
                for letter in name.chars() {
                    if letter.is_uppercase() && !snake.is_empty() {
                        snake.push('_');
                    }
                    snake.push(letter.to_ascii_lowercase());
                }
                self.key(&snake)
            }
        }
    }
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    let mut letters = word.chars();
    letters.next().as_ref().map(change).into_iter().chain(letters).collect()
}
