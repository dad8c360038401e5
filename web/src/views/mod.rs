//! One module for each question that the page answers about a scenario.

pub mod erased;
