//! What calls make of a text: joining paths, filling templates, listing folders.

use std::sync::LazyLock;

use regex::Regex;

use super::speller::{Speller, Spellings, one};
use super::{Piece, Spelling, TEMPORARY_FOLDER};
use crate::discover::idioms::IDIOMS;
use crate::discover::limits::SPELLING_PIECES;
use crate::discover::program::Call;
use crate::discover::words;
use crate::form::DefKind;
use crate::index::{Node, Symbol};

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%[0-9.]*[sdvqx]|\{(\w*)[^{}\s]*\}").expect("a fixed pattern"));

impl<'a> Speller<'a, '_> {
    pub(super) fn call(&mut self, call: &Call<'a>) -> Spellings<'a> {
        let (program, language) = (self.program, &IDIOMS.language);
        let mut arguments: Vec<Node> = call.positional().collect();
        if let Some(target) =
            program.targets(call.node).iter().find(|target| !program.returned(target.function).is_empty())
        {
            return self.own_call(call, target.function, &arguments);
        }
        if language.temporary.has(call.name) {
            return one(Piece::Text(TEMPORARY_FOLDER, call.node));
        }
        if language.defaults.has(call.name) {
            let setting = arguments.iter().take(2).find(|&&key| program.code.text(key).is_some());
            let default = arguments.last().filter(|&last| arguments.len() > 1 && Some(last) != setting);
            let default = default.map(|&default| self.spell(default)).filter(|all| all.iter().any(Spelling::has_words));
            return default.unwrap_or_else(|| one(setting.map_or(Piece::Unknown, |&key| Piece::Held(key))));
        }
        // In `path.join(a, b)` the receiver is a module. In `folder.join(b)` it is a part.
        if let Some(receiver) = call.receiver.filter(|&receiver| self.is_value(receiver)) {
            arguments.insert(0, receiver);
        }
        let Some(&first) = arguments.first() else { return one(Piece::Unknown) };
        if language.formats.has(call.name) {
            return self.formatted(first, &arguments[1..], &program.code.named_arguments(call));
        }
        let takes_separator = call.receiver.into_iter().chain(arguments.last().copied()).any(|node| {
            program
                .code
                .text(node)
                .is_some_and(|text| !text.contains(char::is_alphanumeric) && !text.contains(['*', '.']))
        });
        if language.joins.has(call.name) && !takes_separator {
            return self.joined(&arguments, Some(call.node));
        }
        if IDIOMS.files.iter().any(|idiom| idiom.lists.has(call.name)) {
            return self.listed(call, &arguments);
        }
        if language.same_text.has(call.name) || language.keeps.has(call.name) {
            self.spell(first)
        } else {
            one(Piece::Unknown)
        }
    }

    /// Where the repository's own function is too intricate to follow, its name may tell that it joins, tidies or lists paths.
    fn own_call(&mut self, call: &Call<'a>, function: Symbol, arguments: &[Node]) -> Spellings<'a> {
        let stems = words::stems(call.name);
        let has = |wanted: &[&str]| stems.iter().any(|stem| wanted.contains(&stem.as_str()));
        if has(&["join"]) && !arguments.is_empty() {
            return self.joined(arguments, Some(call.node));
        }
        if let ([path], true) = (arguments, has(&["expand", "normalize"])) {
            return self.spell(*path);
        }
        // What it falls back on for an empty title is no name of the file.
        if let Some(&title) = arguments.first().filter(|_| has(&["slug", "slugify"]) && !has(&["path", "file", "dir"]))
        {
            return self.spell(title);
        }
        // It is spelled first, as the many branches of a guard may use up all steps.
        let guarded = arguments.last().filter(|_| has(&["expand", "resolve", "normalize", "safe", "sanitize"]));
        let guarded = guarded.map(|&path| self.spell(path));
        let result = self.result(call.node, function);
        let is_unknown = result.iter().all(|spelling| *spelling == Spelling(vec![Piece::Unknown]));
        let has_words = |all: &Spellings| all.iter().any(Spelling::has_words);
        let lists_files = has(&["walk"]) || has(&["list", "find", "collect", "scan"]) && call.name.ends_with("iles");
        match guarded {
            Some(path) if is_unknown || has_words(&path) && !has_words(&result) => path,
            _ if is_unknown && lists_files && !arguments.is_empty() => self.listed(call, arguments),
            _ if is_unknown && has(&["path", "dir", "folder", "root"]) => one(Piece::Held(call.callee)),
            _ => result,
        }
    }

    fn is_value(&self, receiver: Node) -> bool {
        let code = &self.program.code;
        let is_variable = |&symbol: &Symbol| !matches!(code.def_kind(symbol), DefKind::Module | DefKind::Import { .. });
        code.chain(receiver).any(|node| code.name(node).is_none() || self.program.symbols(node).iter().any(is_variable))
    }

    /// The paths that a listing of a folder yields.
    fn listed(&mut self, call: &Call, arguments: &[Node]) -> Spellings<'a> {
        if call.name.to_lowercase().contains("glob") {
            let count = if call.receiver == arguments.first().copied() { 2 } else { 1 };
            return self.joined(&arguments[..count.min(arguments.len())], Some(call.node));
        }
        let mut folders = self.spell(arguments[0]);
        folders.iter_mut().for_each(|folder| folder.0.extend([Piece::Text("/", call.node), Piece::Unknown]));
        folders
    }

    /// The parts of Rust's `format!` are its template, and then the values for that, named ones among them.
    pub(super) fn concatenated(&mut self, node: Node) -> Spellings<'a> {
        let code = &self.program.code;
        let parts = code.children(node);
        let has_holes = |template: Node| code.text(template).is_some_and(|text| text.contains('{'));
        match parts.split_first() {
            Some((&template, values)) if has_holes(template) && code.index.path(node.file).ends_with(".rs") => {
                let named: Vec<_> = values.iter().filter_map(|&value| Some((code.name(value)?, value))).collect();
                self.formatted(template, values, &named)
            }
            _ => self.joined(&parts, None),
        }
    }

    fn formatted(&mut self, template: Node, arguments: &[Node], named: &[(&str, Node)]) -> Spellings<'a> {
        let mut arguments = arguments.iter().copied();
        let mut filled = Vec::new();
        for piece in self.spell(template).swap_remove(0).0 {
            let (Piece::Text(text, node) | Piece::Fallback(text, node)) = piece else {
                filled.push(piece);
                continue;
            };
            let mut start = 0;
            for placeholder in PLACEHOLDER.captures_iter(text).take(SPELLING_PIECES) {
                let name = placeholder.get(1).map_or("", |name| name.as_str());
                let given =
                    named.iter().find(|(own, _)| *own == name).map(|&(_, value)| value).or_else(|| arguments.next());
                filled.push(Piece::Text(&text[start..placeholder.get_match().start()], node));
                filled.extend(given.map_or(vec![Piece::Unknown], |value| self.spell(value).swap_remove(0).0));
                start = placeholder.get_match().end();
            }
            filled.push(Piece::Text(&text[start..], node));
        }
        filled.truncate(SPELLING_PIECES);
        vec![Spelling(filled)]
    }
}
