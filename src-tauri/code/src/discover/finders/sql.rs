//! Reads SQL for the tables and columns that it names.
//!
//! Queries in programs are fragments with gaps, in every dialect, so this looks for phrases and builds no tree.

use std::sync::LazyLock;

use regex::Regex;

use crate::discover::limits::QUERY_TABLES;
use crate::discover::model::Direction;

/// Stands for what a query's text does not show.
pub const GAP: &str = "\u{1}";

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"--[^\n]*|/\*(?s:.*?)\*/|'[^']*'|[\w\x01"`]+(?:\.[\w\x01"`]+)*|[(),;*=]"#).expect("a fixed pattern")
});

static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?is)\bcreate\s+(?:or\s+replace\s+)?function\s+(?:[\w"]+\.)?"?(\w+)[^$;]*\$\w*\$(.*?)\$\w*\$"#)
        .expect("a fixed pattern")
});

const NOT_TABLES: &str =
    "select set where values lateral only of on as the a an dual unnest table if skip nowait and or not";
const CONSTRAINTS: &str = "primary foreign unique check constraint key index exclude like";
const SYSTEM_TABLES: [&str; 4] = ["sqlite_", "pg_", "information_schema", "pragma_"];

#[derive(Clone, Copy)]
struct Token<'t> {
    text: &'t str,
    /// From 0.
    line: u32,
    /// How many brackets are open before it.
    depth: usize,
}

impl<'t> Token<'t> {
    fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    fn among(self, words: &str) -> bool {
        words.split(' ').any(|word| self.is(word))
    }

    /// Without its quotes and what qualifies it.
    fn name(self) -> Option<&'t str> {
        let name = self.text.rsplit('.').next()?.trim_matches(['"', '`']);
        name.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '\u{1}').then_some(name)
    }

    fn table(self) -> Option<&'t str> {
        let is_system = SYSTEM_TABLES.iter().any(|start| self.text.starts_with(start));
        self.name().filter(|_| !self.among(NOT_TABLES) && !is_system)
    }
}

/// A table as one statement names it.
pub struct Mention {
    pub table: String,
    pub line: u32,
    /// `None` where the table is created or altered.
    pub direction: Option<Direction>,
    /// Each with its line. Of a read, every name in the statement. Empty for all of them.
    pub columns: Vec<(String, u32)>,
    /// It only counts rows, or asks whether there is one.
    pub counts: bool,
}

/// Whether a text begins as a statement does.
pub fn begins(text: &str) -> bool {
    let mut tokens =
        TOKEN.find_iter(text).map(|found| found.as_str()).filter(|token| !is_comment(token) && *token != "(");
    let first = tokens.next().map(|text| Token { text, line: 0, depth: 0 });
    first.is_some_and(|first| {
        first.among("select insert update delete replace create alter with truncate begin pragma drop")
    })
}

fn is_comment(token: &str) -> bool {
    token.starts_with("--") || token.starts_with("/*")
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut line, mut counted, mut depth) = (0, 0, 0_usize);
    let mut tokens = Vec::new();
    for found in TOKEN.find_iter(text).filter(|found| !is_comment(found.as_str())) {
        line += text[counted..found.start()].matches('\n').count() as u32;
        counted = found.start();
        tokens.push(Token { text: found.as_str(), line, depth });
        match found.as_str() {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    tokens
}

pub fn mentions(text: &str) -> Vec<Mention> {
    tokens(text).split(|token| token.is(";")).flat_map(statement).collect()
}

/// The name and the body of each of PostgreSQL's `CREATE FUNCTION name ... $$ body $$`.
pub fn functions(text: &str) -> impl Iterator<Item = (&str, &str)> {
    FUNCTION.captures_iter(text).map(|found| found.extract().1).map(|[name, body]| (name, body))
}

fn statement(tokens: &[Token]) -> Vec<Mention> {
    let Some(first) = tokens.first() else { return Vec::new() };
    if first.among("create alter") {
        return declaration(tokens).into_iter().collect();
    }
    let named_here: Vec<&str> =
        tokens.windows(3).filter(|three| three[1].is("as") && three[2].is("(")).map(|three| three[0].text).collect();
    let mut found = Vec::new();
    // For each open bracket, whether a query has begun in it: `EXTRACT(x FROM y)` names no table.
    let mut selecting: Vec<bool> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        selecting.resize(token.depth + 1, false);
        selecting[token.depth] |= token.is("select");
        let before = |words| at > 0 && tokens[at - 1].among(words);
        let Some((next, rest)) = tokens[at + 1..].split_first() else { break };
        let Some(table) = next.table().filter(|table| !named_here.contains(table)) else { continue };
        let (direction, columns) = if token.is("into") && before("insert replace ignore merge abort") {
            (Direction::Writes, listed(rest))
        } else if token.is("update") && rest.iter().take(3).any(|token| token.is("set")) {
            (Direction::Writes, assigned(rest))
        } else if token.is("from") && before("delete") || token.is("truncate") {
            (Direction::Writes, Vec::new())
        } else if token.among("from join") && selecting[token.depth] && !before("distinct") && !opens(rest) {
            (Direction::Reads, selected(tokens))
        } else {
            continue;
        };
        let counts = direction == Direction::Reads && only_counts(tokens);
        found.push(Mention { table: table.to_string(), line: next.line, direction: Some(direction), columns, counts });
        if found.len() == QUERY_TABLES {
            break;
        }
    }
    found
}

fn opens(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|token| token.is("("))
}

fn column(token: &Token) -> Option<(String, u32)> {
    Some((token.name()?.to_string(), token.line))
}

/// All columns, if a gap may hide some.
fn complete(columns: Vec<(String, u32)>) -> Vec<(String, u32)> {
    if columns.iter().any(|(name, _)| name.contains(GAP)) { Vec::new() } else { columns }
}

/// The first name of each item in the bracket that the tokens begin with.
fn items(tokens: &[Token]) -> Vec<(String, u32)> {
    let Some(open) = tokens.first().filter(|_| opens(tokens)) else { return Vec::new() };
    let length = tokens[1..].iter().take_while(|token| token.depth > open.depth).count();
    let starts = tokens[..=length].windows(3).filter(|three| {
        three[1].depth == open.depth + 1 && three[0].among("( ,") && !three[1].among(CONSTRAINTS) && !three[2].is("=")
            || three[1].is("key") && three[0].among("( ,") && !three[2].is("(")
    });
    starts.filter_map(|three| column(&three[1])).collect()
}

fn listed(tokens: &[Token]) -> Vec<(String, u32)> {
    complete(items(tokens))
}

fn assigned(tokens: &[Token]) -> Vec<(String, u32)> {
    let length = tokens.iter().take_while(|token| !token.is("where")).count();
    let starts = tokens[..length].windows(2).filter(|two| two[0].among("set ,") && two[0].depth == tokens[0].depth);
    complete(starts.filter_map(|two| column(&two[1])).collect())
}

fn selected(tokens: &[Token]) -> Vec<(String, u32)> {
    let takes_all =
        tokens.windows(2).any(|two| two[1].is("*") && !two[0].is("(") || two[0].is("select") && two[1].is(GAP));
    if takes_all { Vec::new() } else { tokens.iter().filter_map(column).collect() }
}

fn only_counts(tokens: &[Token]) -> bool {
    let mut wanted = tokens.iter().skip(1).take_while(|token| !token.is("from"));
    wanted.next().is_some_and(|first| first.among("count 1 exists")) && wanted.all(|token| !token.is(","))
}

fn declaration(tokens: &[Token]) -> Option<Mention> {
    let after = tokens.iter().take(4).position(|token| token.is("table"))? + 1;
    let at = after + tokens[after..].iter().take_while(|token| token.among("if not exists only")).count();
    let (name, rest) = tokens[at..].split_first()?;
    let columns = if tokens[0].is("alter") {
        let added =
            rest.iter().skip_while(|token| !token.is("add")).find(|token| !token.among("add column if not exists"));
        vec![column(added.filter(|token| !token.among(CONSTRAINTS))?)?]
    } else {
        items(&rest[rest.iter().position(|token| token.is("("))?..])
    };
    Some(Mention { table: name.table()?.to_string(), line: name.line, direction: None, columns, counts: false })
}
