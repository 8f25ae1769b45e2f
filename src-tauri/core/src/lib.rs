//! Loci's logic. The window and the command line are thin shells around [`api`].

pub mod anchor;
pub mod error;
pub mod limits;
pub mod load;
pub mod model;
pub mod read;
pub mod snapshot;
pub mod source;
pub mod util;

pub use error::{Error, ErrorCode, Result};
