//! A set of members, each with a role: as Markdown in three dialects, or as text copied from its web pages.

mod attribution;
mod checks;
mod copied;
mod front;
mod ledger;
mod lines;
mod manifest;
mod markdown;
mod member;
mod members;
mod profile;
mod quotes;
mod reconciliation;
mod records;
mod role;
mod terse;

use rayon::prelude::*;

pub(crate) use self::copied::is_report_line;
// What `result.md` writes as a set does.
pub(super) use self::checks::stray_attributions as check_attributions;
pub(super) use self::front::{read_front_matter, system_in_title};
pub(super) use self::ledger::{ledger_rows, source_register};
pub(super) use self::markdown::markdown_blocks;
pub(super) use self::member::Front;
use self::member::Member;
pub(super) use self::profile::collect as collect_profile;
pub use self::role::Role;
use super::{Format, ReportFile};
use crate::model::{Analysis, Anchor, Block, Content, Dialect, Layer, Problem};
use crate::{ErrorCode, Result};

pub const FORMAT: Format = Format { recognises, read, prepare, assemble };

/// Whether a file of this name makes its folder a set.
pub fn marks_a_set(name: &str) -> bool {
    super::is_report_name(name) && (super::is_manifest(name) || Role::of_file(name).is_some())
}

fn recognises(files: &[ReportFile]) -> bool {
    let mut members =
        files.iter().filter(|file| !file.is_manifest()).flat_map(|file| front::members(file, &mut Vec::new()));
    members.any(|member| !member.is_err_and(|error| error.code == ErrorCode::NotAReport))
}

fn read(files: &[ReportFile], mut problems: Vec<Problem>) -> Result<Analysis> {
    let members = members::members(files, &mut problems)?;
    let found: Vec<_> = members.par_iter().map(read_blocks).collect::<Result<_>>()?;
    problems.extend(found.iter().flat_map(|(.., problems)| problems.clone()));
    manifest::check(files, &members, &mut problems);
    let (subject, guide) = (members::subject(&members, &mut problems), members::guide(&members));

    let mut layer = Layer { problems, ..Layer::default() };
    for (member, (mut blocks, anchors, _)) in members.into_iter().zip(found) {
        for block in &mut blocks {
            if let Content::Quote { anchor } = &mut block.content {
                *anchor += layer.anchors.len();
            }
        }
        layer.anchors.extend(anchors);
        layer.documents.push(member.into_document(blocks));
    }
    Ok(Analysis { commit: subject.commit.clone(), subject, guide, merged: layer, ..Analysis::default() })
}

/// A member's blocks, whose quotes are numbered from its own first.
fn read_blocks(member: &Member) -> Result<(Vec<Block>, Vec<Anchor>, Vec<Problem>)> {
    let (mut anchors, mut problems) = Default::default();
    let blocks = match member.dialect {
        Dialect::Copied => copied::read_blocks(member, &mut anchors),
        _ => markdown::read_blocks(member, &mut anchors, &mut problems)?,
    };
    Ok((blocks, anchors, problems))
}

fn prepare() {
    std::sync::LazyLock::force(&ledger::LABELS);
}

fn assemble(layer: &mut Layer) -> Result<()> {
    records::collect(layer)?;
    reconciliation::collect(layer)?;
    ledger::collect(layer)?;
    profile::collect(layer);
    checks::citations(layer);
    checks::stray_attributions(layer);
    checks::containment(layer);
    layer.problems.sort_by_cached_key(|problem| (problem.member.and_then(Role::of), problem.line));
    Ok(())
}
