//! Progress and cancelling for slow work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use ts_rs::TS;

use crate::{Error, ErrorCode, Result};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Progress {
    pub message: String,
    /// From 0 to 1, if it is known.
    pub fraction: Option<f32>,
}

#[derive(Clone, Default)]
pub struct Job {
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    cancelled: Arc<AtomicBool>,
}

impl Job {
    pub fn reporting(listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..Self::default() }
    }

    /// A job that is cancelled with this one, and says nothing.
    pub fn quiet(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the job has been cancelled.
    pub fn proceed(&self) -> Result<()> {
        match self.cancelled.load(Ordering::Relaxed) {
            true => Err(Error::new(ErrorCode::Cancelled, "cancelled")),
            false => Ok(()),
        }
    }

    /// Says what comes next, unless the job has been cancelled.
    pub fn step(&self, message: impl Into<String>, fraction: Option<f32>) -> Result<()> {
        self.proceed()?;
        if let Some(listener) = &self.listener {
            listener(Progress { message: message.into(), fraction });
        }
        Ok(())
    }
}
