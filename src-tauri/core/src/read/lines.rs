//! What the format defines by lines, whatever a Markdown parser would make of them: fences and quotes.

use super::attribution;
use crate::model::{Anchor, Block, Content, Problem, Role};
use crate::util::regex;

/// Marks the lines inside fences. A fence that never closes is blanked, or it would hide all that follows.
pub fn fenced(lines: &mut [&str], role: Role, problems: &mut Vec<Problem>) -> Vec<bool> {
    let marks: Vec<_> =
        (lines.iter().enumerate()).filter_map(|(index, line)| Some((index, Fence::of(line)?))).collect();
    // For each mark, the longest closing run of backticks and of tildes after it.
    let mut longest = vec![[0; 2]; marks.len()];
    for (at, (_, fence)) in marks.iter().enumerate().skip(1).rev() {
        longest[at - 1] = longest[at];
        longest[at - 1][fence.sort] = longest[at][fence.sort].max(fence.closing);
    }
    let mut fenced = vec![false; lines.len()];
    let mut marks = marks.into_iter().zip(longest);
    while let Some(((start, fence), longest)) = marks.next() {
        if longest[fence.sort] < fence.length {
            lines[start] = "";
            let problem = Problem::warning("this code fence is never closed").at(role, start as u32 + 1);
            problems.push(problem.hint("what follows it is read as ordinary text"));
        } else if let Some(((end, _), _)) =
            marks.find(|((_, other), _)| other.sort == fence.sort && other.closing >= fence.length)
        {
            fenced[start..=end].fill(true);
        }
    }
    fenced
}

struct Fence {
    /// 0 for backticks, 1 for tildes.
    sort: usize,
    length: usize,
    /// Its length if nothing follows it on its line, else 0.
    closing: usize,
}

impl Fence {
    fn of(line: &str) -> Option<Self> {
        let line = line.trim();
        let sort = ["```", "~~~"].iter().position(|mark| line.starts_with(mark))?;
        let rest = line.trim_start_matches(['`', '~'][sort]);
        let length = line.len() - rest.len();
        (sort == 1 || !rest.contains('`')).then_some(Self {
            sort,
            length,
            closing: if rest.is_empty() { length } else { 0 },
        })
    }
}

/// Blanks every `>` line outside fences, and returns the blocks that those lines made.
pub fn lift_quotes(lines: &mut [&str], fenced: &[bool], role: Role, anchors: &mut Vec<Anchor>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut body: Vec<&str> = Vec::new();
    for index in 0..=lines.len() {
        let quoted = lines.get(index).filter(|_| !fenced[index]).and_then(|line| line.trim_start().strip_prefix('>'));
        let (line, end_line) = ((index + 1 - body.len()) as u32, index as u32);
        match quoted.map(|rest| (rest, rest.trim_start().strip_prefix("---"))) {
            Some((_, Some(source))) => {
                blocks.push(Block { line, end_line: end_line + 1, content: Content::Quote { anchor: anchors.len() } });
                anchors.push(attribution::anchor(role, line, std::mem::take(&mut body).join("\n"), source));
            }
            Some((rest, None)) => body.push(rest.strip_prefix(' ').unwrap_or(rest)),
            None if body.is_empty() => {}
            None => blocks.push(Block {
                line,
                end_line,
                content: Content::Excerpt { code: std::mem::take(&mut body).join("\n") },
            }),
        }
        if quoted.is_some() {
            lines[index] = "";
        }
    }
    blocks
}

/// The text for the Markdown parser. A tag at a line's start is escaped, as an HTML block would swallow the next lines.
pub fn joined(lines: &[&str], fenced: &[bool]) -> String {
    let mut text = String::new();
    for (line, fenced) in lines.iter().zip(fenced) {
        match line
            .split_once('<')
            .filter(|_| !fenced && regex!(r"^ {0,3}<(?:[!?/]|[A-Za-z0-9-]+(?:[ \t>/]|$))").is_match(line))
        {
            Some((indent, rest)) => text.extend([indent, "\\<", rest]),
            None => text.push_str(line),
        }
        text.push('\n');
    }
    text
}
