//! What a file says it is: its front matter or, in copied text, its title and `Type:` line.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::{ReportFile, ids};
use crate::model::{Dialect, Front, Member, Problem, Role};
use crate::util::regex;
use crate::{Error, ErrorCode, Result, limits};

/// How many lines may stand above the front matter.
const LINES_ABOVE: usize = 12;

pub fn yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_aliases: limits::YAML_ALIASES,
            max_nodes: limits::YAML_NODES,
            max_depth: limits::NESTING,
            enforce_alias_anchor_ratio: false,
        },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|cause| {
        use serde_saphyr::Error as Yaml;
        let too_large = matches!(cause, Yaml::Budget { .. }) || cause.to_string().contains("budget");
        Error::new(if too_large { ErrorCode::TooLarge } else { ErrorCode::Invalid }, cause.to_string())
    })
}

/// The bytes of the front matter, with both of its `---` lines.
pub fn front_span(text: &str) -> Option<Range<usize>> {
    let mut fences = regex!(r"(?m)^---[ \t]*$").find_iter(text);
    let span = fences.next()?.start()..fences.next()?.end();
    let near_top = text[..span.start].lines().filter(|line| !line.trim().is_empty()).count() <= LINES_ABOVE;
    let keyed = regex!(r"(?mi)^(type|run-id|reviewed-boundary|description):").is_match(&text[span.clone()]);
    (near_top && keyed).then_some(span)
}

/// The members in a file, with no blocks yet. Pasted text may hold several pages.
pub fn members(file: &ReportFile, problems: &mut Vec<Problem>) -> Result<Vec<Member>> {
    let blank = |text: String| Member {
        role: Role::Overview,
        file: file.name.clone(),
        path: file.path.clone(),
        dialect: Dialect::Copied,
        title: String::new(),
        text,
        front: Front::default(),
        front_matter: serde_json::Map::new(),
        blocks: Vec::new(),
    };
    let is_markdown = front_span(&file.text).is_some()
        || regex!(r"(?m)^#{2,4} (Shared records|(RT|MEM|EPI|WF)-)").is_match(&file.text);
    if is_markdown {
        return Ok(vec![markdown_member(blank(file.text.clone()), problems)?]);
    }
    pages(&file.text).into_iter().map(|page| copied_member(blank(page))).collect()
}

fn markdown_member(mut member: Member, problems: &mut Vec<Problem>) -> Result<Member> {
    let span = front_span(&member.text).unwrap_or(0..0);
    // Blank lines stand in for what is above, so that YAML errors give the file's line numbers.
    let above = "\n".repeat(member.text[..span.start].matches('\n').count());
    let source = above + member.text[span.clone()].trim_end().trim_end_matches('-');
    let parsed =
        if span.is_empty() { Ok(Default::default()) } else { yaml(&source).and_then(|all| Ok((yaml(&source)?, all))) };
    let fault = match parsed {
        Ok(front) => {
            (member.front, member.front_matter) = front;
            None
        }
        Err(error) if error.code == ErrorCode::TooLarge => {
            return Err(Error::new(
                error.code,
                format!("the front matter of {} is past Loci's limits: {error}", member.file),
            ));
        }
        Err(error) => Some(error),
    };
    member.title = regex!(r"(?m)^# +(.+)$")
        .captures(&member.text[span.end..])
        .map_or("", |found| found.get(1).map_or("", |title| title.as_str()))
        .trim()
        .into();
    member.dialect = match regex!(r"(?m)^#### +(?:RT|MEM|EPI|WF)-[A-Z]{3}-(\S)\S* +[—–-] ").captures(&member.text) {
        _ if regex!(r"(?mi)^#### +\S+[ \t]*\n\s*Label:|\]\([\w./-]*#(rt|mem|epi|wf)-").is_match(&member.text) => {
            Dialect::Current
        }
        Some(found) if found[1].starts_with(|c: char| c.is_ascii_digit()) => Dialect::Numbered,
        Some(_) => Dialect::Named,
        None if ids::pattern().is_match(&member.text) => Dialect::Named,
        None => Dialect::Current,
    };
    member.role = role(&member)?;
    if let Some(error) = fault {
        let problem = Problem::error(format!("the front matter is not valid YAML: {error}"));
        problems
            .push(problem.at(member.role, 1).hint("its commit, run id and profile are not read until this is mended"));
    }
    Ok(member)
}

pub fn type_line() -> &'static regex::Regex {
    regex!(r"(?mi)^[ \t]*Type:[ \t]*`?(\S*(?:agentic-system|agent-memory)[^\s`]*)`?.*$")
}

/// Splits text before each title that has a `Type:` line, keeping every page's line numbers.
fn pages(text: &str) -> Vec<String> {
    let title_of = |found: regex::Match| text[..found.start()].trim_end().rfind('\n').map_or(0, |at| at + 1);
    let later = type_line().find_iter(text).skip(1).take(Role::SET.len()).map(title_of);
    let starts: Vec<_> = std::iter::once(0).chain(later).chain([text.len()]).collect();
    let page = |pair: &[usize]| "\n".repeat(text[..pair[0]].matches('\n').count()) + &text[pair[0]..pair[1]];
    starts.windows(2).map(page).collect()
}

fn copied_member(mut member: Member) -> Result<Member> {
    let typed = type_line().captures(&member.text);
    let title = match &typed {
        Some(found) => member.text[..found.get_match().start()].trim_end().lines().next_back(),
        None => member.text.trim_start().lines().next(),
    };
    member.title = title.unwrap_or_default().trim().trim_start_matches("# ").trim_end_matches(['¶', ' ']).into();
    member.front.kind = typed.map(|found| found[1].into());
    member.role = role(&member)?;
    Ok(member)
}

fn role(member: &Member) -> Result<Role> {
    let refusal = |why: &str| Error::new(ErrorCode::NotAReport, format!("{} {why}", member.file));
    let kind = member.front.kind.as_deref().unwrap_or_default().to_lowercase();
    let kind = kind.rsplit('/').next().unwrap_or_default();
    let unprefixed = regex!(r"(?m)^(?:[#*-]+ *)?(?:OBJ|RTE|CMP)-[0-9]+\** [—–-] ").is_match(&member.text);
    let named_result = member.file.eq_ignore_ascii_case("result.md");
    if kind.contains("analysis-result") || (unprefixed || named_result) && !ids::pattern().is_match(&member.text) {
        let why = "is in the old single-file result.md form, which Loci does not read";
        return Err(refusal(why).hint("open a later analysis of this system: a folder with runtime.md and memory.md"));
    }
    let ours = kind.starts_with("agentic-system-") || kind.starts_with("agent-memory-");
    let declared = || {
        let declaration = regex!(r"(?mi)^(?:#### +)?((?:RT|MEM|EPI|WF)-[A-Z]{3}-[\w-]+)¶?(?:[ \t]*\n\s*Label:| [—–] )");
        Role::declaring(&declaration.captures(&member.text)?[1])
    };
    let by_name = || Role::of_file(&member.file).filter(|_| regex!(r"(?m)^run-id:").is_match(&member.text));
    let role = ours.then(|| role_of_type(kind, member)).flatten().or_else(declared).or_else(by_name);
    role.ok_or_else(|| {
        refusal("is not an analysis report: it names no member type and declares no record")
            .hint("open a set's folder, one of its members, or a member's whole page copied as text")
    })
}

fn role_of_type(kind: &str, member: &Member) -> Option<Role> {
    if kind.contains("verification") {
        let name = format!("{} {}", member.file, member.title).to_lowercase();
        return Some(match () {
            () if name.contains("profile") => Role::ProfileVerification,
            () if name.contains("synthesis") => Role::SynthesisVerification,
            () => Role::ReportVerification,
        });
    }
    if kind.contains("profile") {
        return Some(Role::MemoryProfile);
    }
    Role::SET.into_iter().find(|role| kind.contains(role.name()))
}
