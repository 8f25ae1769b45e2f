//! Tests of the core, in one binary so that it links once.

mod corpus;
mod edges;
mod generated;
mod scenes;
mod support;
mod views;
