//! Exports.

pub mod json;
