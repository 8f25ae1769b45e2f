//! Tests of the core, in one binary so that it links once.
#![cfg(test)]

mod corpus;
mod support;
