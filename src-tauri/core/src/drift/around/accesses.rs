//! The writers, readers and prompt paths that one store has in only one of the commits.

use indexmap::IndexMap;
use loci_code::discover::{Direction, Function, Site, Store};
use loci_code::query::Definition;
use serde::Serialize;
use ts_rs::TS;

use super::commits::{Commit, Commits, own_name, renamed};
use super::stores::Pair;
use super::{Change, Which, helpers};
use crate::drift::near::likeness;
use crate::source::normalise;

/// The share of words from which a function is the same one: moved under its own name, or renamed.
const MOVED_LIKENESS: f32 = 0.5;
const RENAMED_LIKENESS: f32 = 0.8;
/// A spot shows this much of its line.
const LINE_CHARACTERS: usize = 160;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "AccessRole")]
pub enum Usage {
    Writer,
    Reader,
    /// A chain of uses from a read in the function to a model call.
    PromptPath,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "CodeSpot")]
pub struct Spot {
    pub path: String,
    pub line: u32,
    /// The line's source or, on a prompt path, what happens there.
    pub what: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct AccessDrift {
    pub role: Usage,
    pub change: Change,
    /// The commit that has it. `function` and `places` are of that commit.
    pub only_in: Which,
    pub function: String,
    /// The function is a writer, or a reader, in both commits. Only these of its accesses are gained or lost.
    pub in_part: bool,
    /// The function reads the same in both commits, so this follows from a change elsewhere.
    pub indirect: bool,
    /// The accesses, or the steps from a read to a model.
    pub places: Vec<Spot>,
}

/// A function, with its writes or its reads of one store.
struct User<'a> {
    commit: &'a Commit<'a>,
    function: &'a Function,
    sites: Vec<&'a Site>,
    /// Its source on one line, without its own name.
    body: String,
}

pub fn changed<'a>(commits: &'a Commits<'a>, stores: Pair<'a>) -> Vec<AccessDrift> {
    let mut changed = Vec::new();
    for (direction, role) in [(Direction::Writes, Usage::Writer), (Direction::Reads, Usage::Reader)] {
        let [old, new] = Which::BOTH.map(|which| User::all(&commits[which], stores[which as usize], direction));
        for pair in paired(&old, &new) {
            for only_in in Which::BOTH {
                let (Some(user), other) = (pair[only_in as usize], pair[only_in.other() as usize]) else { continue };
                let mut report = |role, in_part, places: Vec<Spot>| {
                    if !places.is_empty() && !places.iter().any(|spot| commits.may_be_unseen(only_in, &spot.path)) {
                        let (change, function) = (commits.change(only_in), user.function.name.clone());
                        let indirect = user.is_also_in(&commits[only_in.other()]);
                        changed.push(AccessDrift { role, change, only_in, function, in_part, indirect, places });
                    }
                };
                let in_part = other.is_some_and(|other| other.sites.iter().any(|site| !site.incidental));
                report(role, in_part, user.accesses_beyond(other));
                if other.is_none_or(|other| other.prompt_path().is_empty()) {
                    report(Usage::PromptPath, false, user.prompt_path());
                }
            }
        }
    }
    let mut changed = helpers::without_moves(commits, changed);
    changed.sort_by_key(|access| (access.role, access.change));
    changed
}

/// Each function with itself in the other commit, if it uses the store there too.
fn paired<'u, 'a>(old: &'u [User<'a>], new: &'u [User<'a>]) -> Vec<[Option<&'u User<'a>>; 2]> {
    let mut pairs: Vec<_> = old.iter().map(|user| [Some(user), None]).collect();
    let mut unpaired: Vec<_> = new.iter().collect();
    let signs: [fn(&User<'a>, &User<'a>) -> bool; 4] =
        [User::has_same_key, User::has_moved_with_its_file, User::has_moved, User::is_renamed];
    for is_same in signs {
        for pair in &mut pairs {
            let [Some(user), None] = *pair else { continue };
            let candidates = unpaired.iter().enumerate().filter(|(_, other)| is_same(user, other));
            let best = candidates.min_by_key(|(_, other)| other.body != user.body).map(|(at, _)| at);
            pair[1] = best.map(|at| unpaired.remove(at));
        }
    }
    pairs.extend(unpaired.into_iter().map(|user| [None, Some(user)]));
    pairs
}

impl<'a> User<'a> {
    fn all(commit: &'a Commit<'a>, store: Option<&'a Store>, direction: Direction) -> Vec<Self> {
        let mut users = IndexMap::<&str, Self>::new();
        for site in store.into_iter().flat_map(|store| store.sites(direction)) {
            let function = &site.function;
            let blank = || {
                let source = commit.excerpt(&function.path, function.lines.into());
                let body = normalise(&renamed(&source, own_name(&function.name), ""));
                Self { commit, function, sites: Vec::new(), body }
            };
            users.entry(&function.key).or_insert_with(blank).sites.push(site);
        }
        users.into_values().collect()
    }

    /// A file's top level is named by its path, and so has no name of its own.
    fn name(&self) -> Option<&str> {
        Some(self.function.name.as_str()).filter(|name| *name != self.function.path)
    }

    fn has_same_key(&self, other: &Self) -> bool {
        self.function.key == other.function.key
    }

    fn has_moved_with_its_file(&self, other: &Self) -> bool {
        self.name() == other.name() && self.commit.follower.renamed(&self.function.path) == Some(&other.function.path)
    }

    fn has_moved(&self, other: &Self) -> bool {
        self.name().map(own_name) == other.name().map(own_name) && likeness(&self.body, &other.body) >= MOVED_LIKENESS
    }

    /// Short functions have most of their words in common, so an access must read the same as well.
    fn is_renamed(&self, other: &Self) -> bool {
        let is_shared = |site: &&Site| other.sites.iter().any(|theirs| other.line(theirs) == self.line(site));
        self.sites.iter().any(is_shared) && likeness(&self.body, &other.body) >= RENAMED_LIKENESS
    }

    fn is_also_in(&self, other: &Commit) -> bool {
        let Function { path, lines, .. } = self.function;
        let source = self.commit.excerpt(path, (*lines).into());
        let is_whole = |definition: Definition| other.excerpt(path, definition.lines.into()) == source;
        let outline = other.code.index().outline(path).unwrap_or_default().into_iter().map(|item| item.definition);
        outline.filter(|definition| definition.qualified == self.function.name).any(is_whole)
    }

    fn line(&self, site: &Site) -> String {
        normalise(&self.commit.excerpt(&site.path, [site.line; 2]))
    }

    /// An access that was only rewritten is no gain, so as many as `other` has are set against these: the most alike.
    fn accesses_beyond(&self, other: Option<&Self>) -> Vec<Spot> {
        let bare = |user: &Self| user.body.replace(' ', "");
        // Wrapping a line can make two sites of one.
        if other.is_some_and(|other| other.sites.len() >= self.sites.len() || bare(other) == bare(self)) {
            return Vec::new();
        }
        let mut extra: Vec<_> = self.sites.iter().map(|site| (*site, self.line(site))).collect();
        let mut theirs: Vec<_> =
            other.iter().flat_map(|other| other.sites.iter().map(|site| other.line(site))).collect();
        theirs.sort_by_cached_key(|line| extra.iter().all(|(_, own)| own != line));
        for line in theirs {
            let fit = |at: &usize| (extra[*at].1 == line, (likeness(&extra[*at].1, &line) * 1000.0) as u32);
            if let Some(at) = (0..extra.len()).rev().max_by_key(fit) {
                extra.remove(at);
            }
        }
        let spot = |(site, line): (&Site, String)| Spot {
            path: site.path.clone(),
            line: site.line,
            what: line.chars().take(LINE_CHARACTERS).collect(),
        };
        extra.into_iter().filter(|(site, _)| !site.incidental).map(spot).collect()
    }

    /// The shortest from any of its reads. Empty if none was found.
    fn prompt_path(&self) -> Vec<Spot> {
        let paths = self.sites.iter().map(|site| &site.path_to_model).filter(|path| !path.is_empty());
        let steps = paths.min_by_key(|path| path.len()).into_iter().flatten();
        steps.map(|step| Spot { path: step.path.clone(), line: step.line, what: step.what.clone() }).collect()
    }
}
