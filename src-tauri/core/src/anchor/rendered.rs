//! Matching a quote that went through a Markdown renderer before it was copied.
//!
//! This is no fuzzy match. Every character of the quote must be in the source, in order, and the
//! source may hold nothing more than the marks that a renderer removes.

use std::ops::Range;

use super::haystack::{BadRange, Haystack, MOST_PLACES, normalise};
use crate::model::Lines;
use crate::util::regex;

/// Bounds one search, so that a source that consists of little but marks cannot spend every quote's steps.
const STEPS_PER_BYTE: usize = 20;
/// Passing over this many bytes costs about as much as a step.
const BYTES_PER_STEP: usize = 64;

/// The longest tag, link or image that is taken to vanish.
const REACH: usize = 400;

/// What rendering can make of the next bytes of the source.
#[derive(Clone, Copy)]
struct Loss {
    bytes: usize,
    /// The character that they turn into, if they do not just vanish.
    leaves: Option<char>,
    /// A bit for marks that vanish only in pairs.
    pairing: u8,
}

/// A point in an attempted match: the offsets in source and quote, and the marks still unpaired.
type Attempt = (usize, usize, u8);

impl Haystack {
    /// Like [`Haystack::find`], allowing for what rendering removes. It spends steps from `budget`,
    /// and gives `None` if they ran out, since it then cannot vouch that one find is the only one.
    pub fn find_rendered(
        &self,
        quote: &str,
        ranges: &[Lines],
        budget: &mut usize,
    ) -> Result<Option<Vec<Lines>>, BadRange> {
        // The renderer draws its own bullets and numbers.
        let needle = normalise(&regex!(r"(?m)^\s*(?:[•◦▪●]|[0-9]+\.)\s").replace_all(quote, " "));
        let allowed = (*budget).min(STEPS_PER_BYTE * (self.text.len() + needle.len()));
        let mut steps = allowed;
        let places = self.search(&needle, &self.windows(ranges)?, &mut steps);
        *budget -= allowed - steps;
        Ok(places)
    }

    fn search(&self, needle: &str, windows: &[Range<usize>], steps: &mut usize) -> Option<Vec<Lines>> {
        let mut places = Vec::new();
        let Some(first) = needle.chars().next() else { return Some(places) };
        let straight = ['"', '\''].into_iter().find(|mark| alike(*mark, first)).map_or(b'&', |mark| mark as u8);
        let (text, wanted) = (self.text.as_bytes(), needle.as_bytes());
        for window in windows {
            spend(steps, window.len() / BYTES_PER_STEP + 1)?;
            for offset in memchr::memchr3_iter(wanted[0], straight, b'&', &text[window.clone()]) {
                let start = window.start + offset;
                spend(steps, 1)?;
                // Most candidates end at their second byte: a letter after a letter never vanishes.
                let differs = matches!((&text[start..], wanted), ([b'A'..=b'z', found, ..], [_, next, ..])
                    if found != next && found.is_ascii_alphabetic());
                if !differs && let Some(end) = self.match_from(start, window.end, needle, steps) {
                    places.push(self.lines_of(start..end));
                }
                if places.len() == MOST_PLACES {
                    return Some(places);
                }
            }
        }
        (*steps > 0).then_some(places)
    }

    /// Where the match of `needle` that starts at `start` ends.
    fn match_from(&self, start: usize, limit: usize, needle: &str, steps: &mut usize) -> Option<usize> {
        let mut attempts: Vec<Attempt> = vec![(start, 0, 0)];
        while let Some((at, done, unpaired)) = attempts.pop() {
            spend(steps, 1)?;
            let Some(wanted) = needle[done..].chars().next() else {
                // The other half of a pair may stand just outside what was matched.
                let before = self.text[..start].chars().rev().take_while(|c| pairing(*c) != 0);
                let after = self.text[at..].chars().take_while(|c| pairing(*c) != 0);
                let outside = before.take(4).chain(after.take(4)).fold(0, |bits, c| bits | pairing(c));
                if unpaired & !outside == 0 {
                    return Some(at);
                }
                continue;
            };
            let Some(found) = self.text[at..limit].chars().next() else { continue };
            if let Some(loss) = self.loss_at(at).filter(|loss| at + loss.bytes <= limit) {
                match loss.leaves {
                    Some(left) if left == wanted => {
                        attempts.push((at + loss.bytes, done + wanted.len_utf8(), unpaired))
                    }
                    None if done > 0 => attempts.push((at + loss.bytes, done, unpaired ^ loss.pairing)),
                    _ => {}
                }
            }
            if alike(found, wanted) {
                attempts.push((at + found.len_utf8(), done + wanted.len_utf8(), unpaired));
            } else if found == ' ' && needle[..done].ends_with(' ') {
                attempts.push((at + 1, done, unpaired));
            }
        }
        None
    }

    /// The whole characters in `range`, as far as the text goes.
    fn near(&self, range: Range<usize>) -> &str {
        &self.text[self.text.floor_char_boundary(range.start)..self.text.floor_char_boundary(range.end)]
    }

    fn in_table_row(&self, at: usize) -> bool {
        let next = self.lines.partition_point(|(start, _)| *start <= at);
        let line =
            &self.text[self.lines[next - 1].0..self.lines.get(next).map_or(self.text.len(), |(start, _)| *start)];
        line.starts_with('|') && line.ends_with("| ")
    }

    fn loss_at(&self, at: usize) -> Option<Loss> {
        let rest = self.near(at..at + REACH);
        let vanishing = |bytes: usize| Loss { bytes, leaves: None, pairing: 0 };
        let mut next = rest.chars();
        let (c, after) = (next.next()?, next.next().unwrap_or(' '));
        let before = self.text[..at].chars().next_back().unwrap_or(' ');
        if c.is_alphabetic() || c == ' ' {
            // A code span loses the spaces at its ends.
            return (c == ' ' && (before == '`' || after == '`')).then(|| vanishing(1));
        }
        let line_marks = regex!(r"^(?:#{1,6} ?|(?:[-+*>] |[0-9]+[.)] )+|(?:[-=]{3,}|```\w*) )");
        if self.lines.binary_search_by_key(&at, |(start, _)| *start).is_ok()
            && let Some(mark) = line_marks.find(rest)
        {
            return Some(vanishing(mark.len()));
        }
        let whole = |mark: &regex::Regex| mark.find(rest).map(|mark| vanishing(mark.len()));
        match c {
            '*' if before == ' ' && after == ' ' => None,
            '_' if before.is_alphanumeric() && after.is_alphanumeric() => None,
            '*' | '_' | '`' => {
                let run = rest.bytes().take(3).take_while(|byte| char::from(*byte) == c).count();
                Some(Loss { bytes: run, leaves: None, pairing: pairing(c) })
            }
            '\\' => after.is_ascii_punctuation().then(|| vanishing(1)),
            '[' => regex!(r"^\[(?:[^\[\]]|\[[^\[\]]*\])*\]\(").is_match(rest).then(|| vanishing(1)),
            ']' => whole(regex!(r"^\]\([^()]*\)")),
            '!' => whole(regex!(r"^!\[[^\[\]]*\]\([^()]*\)")),
            // An address in angle brackets loses only them, while a tag or a comment goes whole.
            '<' if regex!(r"^<https?://").is_match(rest) => Some(vanishing(1)),
            '<' => whole(regex!(r"^<(?:/?[A-Za-z]|!--)[^<>]*>")),
            '>' => {
                regex!(r"<https?://[^ <>]*$").is_match(self.near(at.saturating_sub(REACH)..at)).then(|| vanishing(1))
            }
            '|' if self.in_table_row(at) => whole(regex!(r"^\|(?: ?:?-{3,}:? ?\|)*")),
            '&' => {
                let entities = [("&amp;", '&'), ("&lt;", '<'), ("&gt;", '>'), ("&quot;", '"'), ("&nbsp;", ' ')];
                let (entity, left) = entities.into_iter().find(|(entity, _)| rest.starts_with(entity))?;
                Some(Loss { bytes: entity.len(), leaves: Some(left), pairing: 0 })
            }
            _ => None,
        }
    }
}

fn spend(steps: &mut usize, cost: usize) -> Option<()> {
    *steps = steps.saturating_sub(cost);
    (*steps > 0).then_some(())
}

/// Backticks have no bit, as one may pair with the first of its quote's attribution.
fn pairing(mark: char) -> u8 {
    match mark {
        '*' => 1,
        '_' => 2,
        _ => 0,
    }
}

/// Renderers and word processors may curl quotation marks.
fn alike(source: char, quoted: char) -> bool {
    source == quoted || matches!((source, quoted), ('"', '“' | '”') | ('\'', '‘' | '’'))
}
