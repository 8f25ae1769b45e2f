//! The names, words and files in a record's text, and how prominent each is.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use super::Record;
use crate::discover::idioms::IDIOMS;
use crate::discover::words;
use crate::index::Index;

/// A shorter first line is a caption, and the defining paragraph follows it.
const PARAGRAPH_WORDS: usize = 12;

/// The opening ends after this many words even if it names no code.
const OPENING_WORDS: usize = 40;

/// A word of the title that is in more paths than this singles none of them out.
const TITLED_FILES: usize = 3;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"`[^`\n]+`|[\w{~.*/][\w./{}*<>\[\]+@-]*"));
static DOTTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z_$#][\w$]*(?:(?:\.|::)[A-Za-z_$#][\w$]*)*"));
static RECORD_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Z]{2,}-([A-Z]{2,}-|[0-9])"));
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[.!?]\s+"));
static STORAGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(storage|substrate|identity)\b[^:.]{0,20}:|\b(stored|kept|persisted|persists) (in|as|to)\b|\bdefault (file|path)\b",
    )
});
/// What a sentence denies, to the end of its clause; and what it only compares with, to the next comma.
static DENIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(not|no|never|neither|nor|without)\s[^;:]*|\b(unlike|distinct from|different from|separate from|rather than|instead of)\s[^,;:]*",
    )
});

/// Where in a record something is said, most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Label,
    /// The opening, up to the first sentence that names code.
    Identity,
    /// A later sentence of the first paragraph that says where the thing is kept.
    Storage,
    /// The rest of the first paragraph.
    Lead,
    Rest,
}

#[derive(Debug)]
pub struct Mention {
    pub name: String,
    /// What stands before its dot, unless that is `self`.
    pub qualifier: Option<String>,
    /// It is written as code, and not as a plain word.
    pub is_code: bool,
    /// Another name follows its dot.
    pub qualifies: bool,
    /// It follows a semicolon, as what is said in passing does.
    pub is_aside: bool,
    pub rank: Rank,
}

#[derive(Default)]
pub struct Prose {
    pub mentions: Vec<Mention>,
    /// What may be paths of data files.
    pub paths: Vec<(String, Rank)>,
    /// What may be an event, a command, a tool or an HTTP address, as its first paragraph has them, each with the word before.
    pub triggers: Vec<(String, String)>,
    /// Of its id and label.
    pub title_words: FxHashSet<String>,
    /// Of those and its first paragraph.
    pub lead_words: FxHashSet<String>,
    /// Every source file that it cites or quotes.
    pub files: Vec<String>,
    /// Those that its first paragraph cites, in order; those with a word of its title; and those that it quotes.
    pub own_files: Vec<String>,
}

impl Prose {
    pub fn of(index: &Index, record: &Record) -> Self {
        let mut prose = Prose::default();
        let own_part = record.id.split('-').filter(|part| part.contains(char::is_lowercase));
        prose.title_words.extend(own_part.chain([record.label.as_str()]).flat_map(words::roots));
        prose.lead_words.clone_from(&prose.title_words);
        let is_file =
            |path: &str| index.file(path).is_some() || record.files.iter().any(|file| file == path && !is_data(path));
        prose.read(&record.label, Rank::Label, &is_file);

        let mut rank = Rank::Identity;
        for paragraph in record.text.lines() {
            for sentence in SENTENCE_END.split(paragraph) {
                let before = prose.mentions.len();
                let own = if rank == Rank::Lead && STORAGE.is_match(sentence) { Rank::Storage } else { rank };
                prose.read(sentence, own, &is_file);
                if rank == Rank::Identity
                    && (prose.mentions.iter().any(|mention| mention.is_code) || before > OPENING_WORDS)
                {
                    rank = Rank::Lead;
                }
            }
            if paragraph.split_whitespace().count() >= PARAGRAPH_WORDS && !prose.files.is_empty() {
                rank = Rank::Rest;
            } else if paragraph.split_whitespace().count() >= PARAGRAPH_WORDS {
                rank = rank.max(Rank::Lead);
            }
        }
        record.files.iter().for_each(|file| add(&mut prose.files, file));
        if prose.own_files.is_empty() {
            prose.own_files.clone_from(&prose.files);
        }
        let is_titled =
            |file: &&String| words::roots(file).iter().any(|root| root.len() > 3 && prose.title_words.contains(root));
        let titled: Vec<&String> = prose.files.iter().filter(is_titled).collect();
        if titled.len() <= TITLED_FILES {
            titled.into_iter().for_each(|file| add(&mut prose.own_files, file));
        }
        for quote in &record.quotes {
            add(&mut prose.files, &quote.path);
            add(&mut prose.own_files, &quote.path);
        }
        prose
    }

    /// Whether its first paragraph has one of these words.
    pub fn leads_with(&self, any: &str) -> bool {
        words::roots(any).iter().any(|root| self.lead_words.contains(root))
    }

    pub fn is_titled(&self, word: &str) -> bool {
        words::roots(word).iter().all(|root| self.title_words.contains(root))
    }

    pub fn cites(&self, path: &str) -> bool {
        self.files.iter().any(|file| file == path)
    }

    fn read(&mut self, sentence: &str, rank: Rank, is_file: &dyn Fn(&str) -> bool) {
        let mut denials = DENIAL.find_iter(sentence).peekable();
        let mut previous = "";
        let first_clause = sentence.find(';').unwrap_or(sentence.len());
        for found in TOKEN.find_iter(sentence) {
            let is_ticked = found.as_str().starts_with('`');
            let token = found.as_str().trim_matches('`').trim_end_matches('.');
            let before = std::mem::replace(&mut previous, token);
            let path = token.split_once(':').map_or(token, |(path, _)| path);
            if is_file(path) {
                add(&mut self.files, path);
                if rank < Rank::Rest {
                    add(&mut self.own_files, path);
                }
                continue;
            }
            while denials.next_if(|denial| denial.end() <= found.start()).is_some() {}
            if RECORD_ID.is_match(token) || denials.peek().is_some_and(|denial| denial.start() <= found.start()) {
                continue;
            }
            if rank < Rank::Rest {
                self.lead_words.extend(words::roots(token));
                if is_ticked || token.starts_with('/') || token.contains('_') {
                    // `POST /notes`, `pantry add` and `/remind --daily`.
                    let own = || token.split_whitespace().take(3);
                    let pairs = [before].into_iter().chain(own()).zip(own());
                    self.triggers.extend(pairs.map(|(before, word)| (before.to_string(), word.to_string())));
                }
            }
            let is_path = token.contains('/')
                && (is_ticked || token.rsplit('/').next().is_some_and(|last| last.is_empty() || last.contains('.')));
            if is_path || token.contains('.') {
                self.paths.push((token.to_string(), rank));
            }
            if !is_path && !is_data(token) {
                let is_aside = first_clause < found.start();
                DOTTED.find_iter(token).for_each(|dotted| self.mention(dotted.as_str(), is_ticked, is_aside, rank));
            }
        }
    }

    fn mention(&mut self, dotted: &str, is_ticked: bool, is_aside: bool, rank: Rank) {
        let names: Vec<&str> = dotted.split(['.', ':']).filter(|name| !name.is_empty()).collect();
        let has_hump =
            dotted.as_bytes().windows(2).any(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase());
        let is_code = is_ticked || names.len() > 1 || has_hump || dotted.contains('_');
        for (number, name) in names.iter().enumerate() {
            let qualifier = names[..number].last().filter(|before| !matches!(**before, "self" | "this"));
            let (qualifier, qualifies) = (qualifier.map(|before| before.to_string()), number + 1 < names.len());
            self.mentions.push(Mention { name: name.to_string(), qualifier, is_code, qualifies, is_aside, rank });
        }
    }
}

/// Whether a name is that of a file of data. It may be in the repository too, as a seed or a sample.
fn is_data(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| IDIOMS.words.data.has(extension))
}

fn add(files: &mut Vec<String>, path: &str) {
    if !files.iter().any(|file| file == path) {
        files.push(path.to_string());
    }
}
