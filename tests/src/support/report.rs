//! Small reports about an invented system, Pantry.

use loci_core::load::load;
use loci_core::model::{Analysis, ROUTE_FIELDS, Severity};
use loci_core::read::Input;

use super::Git;

/// A member of one run, such as `memory`, with `body` below its title.
pub fn member(role: &str, body: &str) -> String {
    let kind = format!("agentic-system-analyses/types/agentic-system-{role}-report.md");
    format!("---\ntype: {kind}\nrun-id: AAS-2026-11-01-pantry-01\n---\n\n# Pantry {role} report\n\n{body}\n")
}

/// A memory member that declares these records.
pub fn memory(records: &str) -> String {
    member("memory", &format!("## Shared records\n\n{records}"))
}

/// The same as a browser copies it, given the copied text of its records.
pub fn copied(records: &str) -> String {
    format!(
        "Pantry memory report\nType: agentic-system-analyses/types/agentic-system-memory-report.md\n\nShared records\n{records}\n"
    )
}

/// A declaration with every field that a route needs.
pub fn route(id: &str, prose: &str) -> String {
    let fields: String = ROUTE_FIELDS.iter().map(|name| format!("- {name}: nothing to note.\n")).collect();
    format!("#### {id}\nLabel: Route {id}\n\n{prose}\n\n{fields}- implementation conclusion status: wired\n\n")
}

pub fn quote(text: &str, attribution: &str) -> String {
    text.split('\n').map(|line| format!("> {line}\n")).collect::<String>() + &format!("> --- `{attribution}`\n\n")
}

pub fn pasted(texts: &[&str]) -> Vec<Input> {
    texts.iter().map(|text| Input::Text { text: (*text).into() }).collect()
}

/// Reads members with no repository.
pub fn read(texts: &[&str]) -> Analysis {
    load(&pasted(texts), None, None).unwrap().0
}

/// Reads a member and verifies it at the repository's HEAD.
pub fn verified(text: &str, git: &Git) -> Analysis {
    load(&pasted(&[text]), Some(&git.repo()), Some("HEAD")).unwrap().0
}

/// Each error as its line and message.
pub fn errors(analysis: &Analysis) -> Vec<(u32, &str)> {
    let errors = analysis.problems.iter().filter(|problem| problem.severity == Severity::Error);
    errors.map(|problem| (problem.line.unwrap_or(0), problem.message.as_str())).collect()
}
