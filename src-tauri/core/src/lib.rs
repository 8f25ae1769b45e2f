//! Loci's logic. The window and the command line are thin shells around [`api`].

pub mod error;
pub mod limits;
pub mod model;
pub mod util;

pub use error::{Error, ErrorCode, Result};
