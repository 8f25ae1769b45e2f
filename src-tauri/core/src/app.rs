//! One running Loci: the host, the database and the analyses that are open.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;

use crate::Result;
use crate::host::Host;
use crate::job::Job;
use crate::review::Review;
use crate::session::{Keep, Session};
use crate::store::{Identity, Opening, Store};
use crate::util::lock;

/// How many analyses stay in memory. An older one is read again when it is next needed.
const OPEN_SESSIONS: usize = 4;

pub struct App {
    pub host: Host,
    pub store: Store,
    sessions: Mutex<IndexMap<String, Arc<Session>>>,
}

impl App {
    pub fn new(host: Host) -> Self {
        Self { store: Store::new(&host.home), host, sessions: Mutex::default() }
    }

    pub fn open(&self, opening: &Opening, keep: Keep, job: &Job) -> Result<Arc<Session>> {
        let session = Session::open(&self.host, &self.store, opening, keep, job)?;
        Ok(if keep == Keep::Nothing { Arc::new(session) } else { self.hold(session) })
    }

    /// The analysis with this id, with all that any process has written on it.
    pub fn session(&self, id: &str) -> Result<Arc<Session>> {
        let held = lock(&self.sessions).get(id).cloned();
        let session = match held {
            Some(session) => session,
            None => {
                let opening = self.store.analysis(id)?.opening;
                let session = Session::open(&self.host, &self.store, &opening, Keep::Nothing, &Job::default())?;
                self.hold(Session { id: id.into(), ..session })
            }
        };
        if self.store.revision_count(id)? as usize == session.review.revisions().len() {
            return Ok(session);
        }
        Ok(self.hold(session.revised(Review::new(self.store.revisions(id)?))?))
    }

    /// The id to store work under, for a session that was opened with [`Keep::Nothing`].
    pub fn adopt(&self, session: &Session) -> Result<String> {
        let report = &session.report;
        let id = self.store.register(&self.host, &Identity::of(report), report, &session.opening, false)?;
        if session.id.is_empty() {
            // A sample's walkthrough is all that a session can have before it has an id.
            self.store.add_revisions(&id, session.review.revisions())?;
        }
        Ok(id)
    }

    /// [`App::session`], read again if its report was edited on disk.
    pub fn current_session(&self, id: &str) -> Result<Arc<Session>> {
        let session = self.session(id)?;
        if !session.is_stale() {
            return Ok(session);
        }
        let again = Session::open(&self.host, &self.store, &session.opening, Keep::Nothing, &Job::default())?;
        Ok(Arc::new(again))
    }

    /// Lets go of an analysis that is held in memory.
    pub fn close(&self, id: &str) {
        lock(&self.sessions).shift_remove(id);
    }

    fn hold(&self, session: Session) -> Arc<Session> {
        let session = Arc::new(session);
        let mut sessions = lock(&self.sessions);
        sessions.shift_remove(&session.id);
        sessions.insert(session.id.clone(), session.clone());
        if sessions.len() > OPEN_SESSIONS {
            sessions.shift_remove_index(0);
        }
        session
    }
}
