//! Taking passwords and tokens out of a report's addresses as it is read, so that nothing can pass them on.

use super::ReportFile;
use crate::address::{shown_address, split_user, without_secrets};
use crate::model::{Problem, ProblemCode};
use crate::util::{distinct, regex};

/// A shorter name or password could be an ordinary word, so it is only taken out of addresses.
const SHORTEST_TOKEN: usize = 16;

/// Lines keep their numbers.
pub fn conceal(files: &mut [ReportFile], problems: &mut Vec<Problem>) {
    let has_secret = |file: &ReportFile| {
        let holds_address = |line: &&str| {
            let has = |mark| memchr::memchr(mark, line.as_bytes()).is_some();
            (has(b'@') || has(b'?') || has(b'#') && has(b'=')) && has(b':') && has(b'/')
        };
        file.text.lines().filter(holds_address).any(|line| without_secrets(line) != line)
            && concealed(&file.text) != file.text
    };
    let known = distinct(files.iter().flat_map(|file| repository_secrets(&file.text)));
    for file in files {
        if !has_secret(file) && !known.iter().any(|(secret, _)| file.text.contains(secret)) {
            continue;
        }
        // Whole addresses go first, so that no stand-in for a token is left inside one.
        let replaced = |text: String, (secret, stand_in): &(String, String)| text.replace(secret, stand_in);
        let (addresses, tokens): (Vec<_>, Vec<_>) = known.iter().partition(|(secret, _)| secret.contains("://"));
        let text = addresses.into_iter().fold(std::mem::take(&mut file.text), replaced);
        file.text = tokens.into_iter().fold(concealed(&text), replaced);
        let message = format!("{} has a password or token in an address, which Loci leaves out", file.name);
        problems.push(
            Problem::warning(ProblemCode::SecretLeftOut, message)
                .hint("remove it from the report too, before you share that"),
        );
    }
}

/// A quote must stay as the source has it, so only its attribution is touched. A blockquote with none is prose.
fn concealed(text: &str) -> String {
    let attribution = regex!(r"--- +(?:[`\[]|\S*[./]\w)| ---$|^[>\s*_]*(?:-- |[—–―]|Source:).*(?:`|/blob/|/src/)");
    let mut is_attributed = false;
    let conceal_line = |line: &str| {
        let start = attribution.find_iter(line).last().map(|found| found.start());
        is_attributed = start.is_some() || is_attributed && line.trim_start().starts_with('>');
        let quoted = start.unwrap_or(if is_attributed { line.len() } else { 0 });
        format!("{}{}", &line[..quoted], without_secrets(&line[quoted..]))
    };
    let mut lines: Vec<_> = text.rsplit('\n').map(conceal_line).collect();
    lines.reverse();
    lines.join("\n")
}

/// The secret parts of the address in the front matter, wherever else they stand, each with what replaces it.
fn repository_secrets(text: &str) -> Vec<(String, String)> {
    let front = &text[super::front_matter::front_span(text).unwrap_or_default()];
    if !front.contains(['@', '?', '#']) {
        return Vec::new();
    }
    let Some(found) = regex!(r#"identity"?:[\s"'>|-]*([A-Za-z+]+://)([^\s"']+)"#).captures(front) else {
        return Vec::new();
    };
    let (address, (user, rest)) = (format!("{}{}", &found[1], &found[2]), split_user(&found[2]));
    // The address of a captured document may need its query. A repository's never does.
    let is_repository =
        regex!(r#"(?m)(?:reviewed-boundary|revision):\s*["']?[0-9a-fA-F]{7,40}["']?\s*$"#).is_match(front);
    let shown = if is_repository { shown_address(&address) } else { without_secrets(&address).into() };
    if shown == address {
        return Vec::new();
    }
    let query = rest.split_once(['?', '#']).unwrap_or_default().1;
    let values = query.split(['&', '#']).filter_map(|pair| pair.rsplit('=').next());
    let is_token = |part: &&str| part.len() >= SHORTEST_TOKEN && !shown.contains(*part);
    let tokens = user.unwrap_or_default().split(':').chain(values).filter(is_token);
    let mut secrets = vec![(address.clone(), shown.clone())];
    secrets.extend(tokens.map(|token| (token.to_owned(), "(left out)".to_owned())));
    secrets
}
