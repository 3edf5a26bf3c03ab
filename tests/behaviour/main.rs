//! Behaviour tests, through the public API.

mod first_example;
