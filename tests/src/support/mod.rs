//! What the tests share: real repositories, the samples and the corpus.

pub mod corpus;
