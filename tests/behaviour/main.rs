//! Behaviour tests, through the public API.

mod attributes;
mod environment;
mod first_example;
mod hygiene;
mod input;
mod laws;
mod merging;
mod migrations;
mod support;
mod values;
