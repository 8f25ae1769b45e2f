//! What an analyst makes of the whole analysis. It opens the memo.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::kind::EntryKind;
use super::revision::Live;
use super::{Authorship, Body, Edition, Review, Writer};
use crate::model::Block;
use crate::prose::markdown_blocks;
use crate::{Error, Result, limits};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Conclusion {
    /// Markdown.
    pub text: String,
    /// The report as it was when this was saved.
    #[serde(default)]
    pub on: Edition,
}

const OUTDATED: &str = "The report has changed since this was written.";

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ConclusionView {
    pub authorship: Authorship,
    pub text: String,
    /// `text`, parsed.
    // They open with the caveat, so nothing can draw the one without the other.
    pub blocks: Vec<Block>,
    /// What a reader of `text` must be told, if anything.
    #[serde(skip)]
    pub caveat: Option<&'static str>,
}

impl Conclusion {
    fn checked(text: &str, on: Edition) -> Result<Self> {
        limits::check("the conclusion", text.len(), limits::NOTE_BYTES, "bytes")?;
        if text.trim().is_empty() {
            return Err(Error::invalid("the conclusion is empty").hint("to take one back, delete it"));
        }
        Ok(Self { text: text.trim_end().into(), on })
    }
}

impl EntryKind for Conclusion {
    fn noun(&self) -> &'static str {
        "conclusion"
    }

    fn subject(&self) -> String {
        String::new()
    }

    fn says(&self) -> Vec<String> {
        vec![self.text.clone()]
    }
}

impl Review {
    /// Oldest first. Each analyst writes their own.
    pub fn conclusions(&self) -> Vec<ConclusionView> {
        let view = |(live, Conclusion { text, .. }): (Live, &Conclusion)| {
            let caveat = live.versions.iter().any(|(_, body)| self.is_outdated(body)).then_some(OUTDATED);
            let opening = caveat.map(|caveat| format!("**{caveat}**\n\n")).unwrap_or_default();
            let blocks = markdown_blocks(&(opening + text));
            ConclusionView { authorship: live.authorship(), text: text.clone(), blocks, caveat }
        };
        self.live::<Conclusion>().map(view).collect()
    }

    fn is_outdated(&self, body: &Body) -> bool {
        body.get::<Conclusion>().zip(self.edition.as_ref()).is_some_and(|(then, now)| then.on.differs_from(now))
    }
}

impl Writer<'_> {
    pub(super) fn conclude(&mut self, text: &str, seen: Option<&str>) -> Result<String> {
        let conclusion = Conclusion::checked(text, Edition::of(self.context.analysis))?;
        match seen {
            Some(seen) => self.edit(seen, "conclusion", |_, _| Ok(conclusion)),
            None => Ok(self.add(conclusion)),
        }
    }
}
