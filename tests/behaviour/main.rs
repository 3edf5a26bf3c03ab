//! Behaviour tests, through the public API.

mod attributes;
mod first_example;
mod hygiene;
