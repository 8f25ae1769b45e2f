//! Choosing the members that make one analysis, and what they say it is about.

use indexmap::IndexMap;

use super::{ReportFile, front, ids};
use crate::model::{Dialect, Member, Problem, Role, Subject};
use crate::util::{distinct, regex};
use crate::{Error, ErrorCode, Result};

/// One member for each role, in reading order.
pub fn members(files: &[ReportFile], problems: &mut Vec<Problem>) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    let mut refused = Vec::new();
    for file in files.iter().filter(|file| !file.is_manifest()) {
        match front::members(file, problems) {
            Ok(found) => members.extend(found),
            Err(error) if error.code == ErrorCode::NotAReport => refused.push((file, error)),
            Err(error) => return Err(error),
        }
    }
    if members.is_empty() {
        // Of a folder's files, the old form says most about why nothing opened.
        let telling =
            refused.into_iter().map(|(_, error)| error).min_by_key(|error| !error.message.contains("result.md"));
        return Err(telling.unwrap_or_else(|| Error::new(ErrorCode::NotAReport, "no report was given")));
    }
    for (file, error) in refused {
        let expected = file.named || Role::of_file(&file.name).is_some();
        let problem = if expected { Problem::error(error.message) } else { Problem::warning(error.message) };
        problems.push(Problem { member: Role::of_file(&file.name), ..problem.hint("it was left out") });
    }
    keep_one_run(&mut members, problems)?;
    members
        .sort_by_key(|member| (member.role, member.dialect == Dialect::Copied, Role::of_file(&member.file).is_none()));
    members.dedup_by(|later, kept| {
        if later.role == kept.role && later.text != kept.text {
            let message =
                format!("{} is a second {} member, so only {} is read", later.file, kept.role.name(), kept.file);
            problems.push(Problem::warning(message).at(kept.role, 1));
        }
        later.role == kept.role
    });
    Ok(members)
}

/// Members of different runs never merge: a minority is left out, and a tie is refused.
fn keep_one_run(members: &mut Vec<Member>, problems: &mut Vec<Problem>) -> Result<()> {
    let mut runs = IndexMap::<String, usize>::new();
    for run in members.iter().filter_map(|member| member.front.run_id.clone()) {
        *runs.entry(run).or_default() += 1;
    }
    runs.sort_by(|_, a, _, b| b.cmp(a));
    let (Some((run, most)), Some((other, next))) = (runs.get_index(0), runs.get_index(1)) else { return Ok(()) };
    if most == next {
        let message = format!("these files belong to different analyses, with run ids {run} and {other}");
        return Err(Error::invalid(message).hint("open one analysis at a time"));
    }
    members.retain(|member| match &member.front.run_id {
        Some(own) if own != run => {
            let message = format!("{} has run id {own}, but the other members have {run}", member.file);
            problems.push(Problem::error(message).at(member.role, 1).hint("it was left out"));
            false
        }
        _ => true,
    });
    Ok(())
}

pub fn subject(members: &[Member], problems: &mut Vec<Problem>) -> Subject {
    let source = members.iter().find_map(|member| member.front.source.as_ref());
    let first = |field: fn(&Member) -> Option<&String>| members.iter().find_map(field).cloned();
    let revision =
        source.and_then(|source| source.revision.clone()).or_else(|| first(|m| m.front.reviewed_boundary.as_ref()));
    for member in members {
        if let (Some(own), Some(revision)) = (&member.front.reviewed_boundary, &revision)
            && !own.eq_ignore_ascii_case(revision)
        {
            let message = format!("this member was written against {own}, but the set is frozen at {revision}");
            problems.push(Problem::error(message).at(member.role, 1));
        }
    }
    let is_hash = |text: &str| text.len() >= 7 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_capture = match source.and_then(|source| source.kind.as_deref()) {
        Some(kind) => kind.eq_ignore_ascii_case("capture"),
        None => revision.as_deref().is_some_and(|label| !is_hash(label)),
    };
    let copied = || members.iter().filter(|member| member.dialect == Dialect::Copied);
    let hashes = copied().flat_map(|member| regex!(r"(?-u:\b)[0-9a-fA-F]{40}(?-u:\b)").find_iter(&member.text));
    let described = [Role::Synthesis, Role::Overview, Role::Memory, Role::Runtime];
    Subject {
        system: first(|m| m.front.system.as_ref()).unwrap_or_else(|| system_in_titles(members)),
        description: described
            .iter()
            .find_map(|role| members.iter().find(|m| m.role == *role)?.front.description.clone()),
        run_id: first(|m| m.front.run_id.as_ref()),
        url: source.and_then(|source| source.identity.clone()).or_else(|| first(|m| m.front.source_identity.as_ref())),
        commit: revision
            .filter(|_| !is_capture)
            .map(|hash| if ids::is_commit(&hash) { hash.to_lowercase() } else { hash }),
        commits_in_prose: distinct(hashes.map(|found| found.as_str().to_lowercase())),
        is_capture,
    }
}

/// The system's name in a title such as "Pantry memory report".
fn system_in_titles(members: &[Member]) -> String {
    let ending = regex!(
        r"(?i)^(.+?)[\s:—–-]+(?:agentic-system analysis|(?:memory |report |profile |synthesis )?(?:boundary|runtime|memory|epistemic|workflow|reconciliation|synthesis|profile|verification|overview)(?: analysis)?(?: report)?)$"
    );
    let named = members.iter().find_map(|member| Some(ending.captures(&member.title)?[1].to_owned()));
    let titled = || members.iter().map(|member| member.title.clone()).find(|title| !title.is_empty());
    named.or_else(titled).unwrap_or_else(|| "Untitled analysis".into())
}
