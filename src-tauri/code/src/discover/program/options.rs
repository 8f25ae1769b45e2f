//! The values of members that no class declares: a script's command-line options, and the keys of object literals.

use super::{Call, Program};
use crate::discover::idioms::IDIOMS;
use crate::discover::limits::SPELLINGS;
use crate::discover::words;
use crate::index::Node;

/// A place that declares an option, or assigns to it.
pub(super) struct Setting {
    at: Node,
    value: Option<Node>,
}

/// The default of any other option, such as a model's name, is only one of the things that a path is made of.
fn is_path(option: &str) -> bool {
    words::stems(option).iter().any(|word| IDIOMS.words.paths.has(word))
}

impl<'a> Program<'a> {
    /// argparse's `add_argument("--notes-file", default="notes.md")`.
    pub(super) fn declare_option(&mut self, call: &Call) {
        let flag = call.positional().find_map(|flag| self.code.text(flag)?.strip_prefix("--"));
        if let Some(flag) = flag.filter(|_| call.name == "add_argument") {
            let value = self.option(call, |name| name == "default");
            self.settings.entry(flag.replace('-', "_")).or_default().push(Setting { at: call.node, value });
        }
    }

    pub(super) fn assign_option(&mut self, target: Node, value: Node) {
        if let Some(name) = self.option_name(target) {
            self.settings.entry(name.to_string()).or_default().push(Setting { at: target, value: Some(value) });
        }
    }

    /// The `notes_file` of `args.notes_file`.
    pub fn option_name(&self, member: Node) -> Option<&'a str> {
        let holder = self.code.name(self.code.object(member)?)?;
        self.code.name(member).filter(|_| IDIOMS.language.options.has(holder) && self.symbols(member).is_empty())
    }

    /// What `paths.notes`, `paths["notes"]` or `args.notes` may be.
    pub fn given_to_member(&self, member: Node) -> Vec<Node> {
        let code = &self.code;
        let name = code.name(member).or_else(|| code.text(code.key(member)?));
        let entries = code.object(member).map(|object| self.entries(object)).unwrap_or_default();
        let keyed = entries.into_iter().filter(|&(key, _)| Some(key) == name).map(|(_, value)| value);

        // Another script's option of this name is meant only if no other has one.
        let all = self
            .option_name(member)
            .filter(|name| is_path(name))
            .and_then(|name| self.settings.get(name))
            .map_or(&[][..], Vec::as_slice);
        let own = all.iter().filter(|setting| all.len() == 1 || setting.at.file == member.file);
        keyed.chain(own.filter_map(|setting| setting.value)).take(SPELLINGS).collect()
    }
}
