//! Files, known by the end of their path.

use super::Finder;
use crate::discover::idioms::{FileIdiom, IDIOMS};
use crate::discover::inventory::{Kept, Shape, Touch, note};
use crate::discover::limits::ALIAS_USES;
use crate::discover::model::{Direction, Substrate};
use crate::discover::program::{Call, Program, is_aside};
use crate::discover::spelling::{Named, Piece, Spelling, name_through_helpers, spell};
use crate::discover::words;
use crate::form::ExprKind;
use crate::index::Node;

const PATH_ARGUMENTS: [&str; 9] =
    ["file", "path", "filename", "fname", "f", "dst", "path_or_buf", "filepath_or_buffer", "folder_path"];
/// What a path is given while its file is being replaced.
const TEMPORARY: [&str; 3] = [".tmp", ".temp", ".new"];

pub(super) fn find(finder: &mut Finder) {
    let program = finder.program;
    for mut call in program.outward_calls() {
        // `readText = os.ReadFile`, and `import { readFile as readText }`.
        let outside = program.code.external(call.callee).filter(|_| call.receiver.is_none());
        call.name = outside.and_then(|path| path.rsplit('.').next()).unwrap_or(call.name);
        let Some((idiom, path)) = IDIOMS.files.iter().find_map(|idiom| Some((idiom, path_of(program, idiom, &call)?)))
        else {
            continue;
        };
        // A listing is spelled as the paths that it yields.
        let lists = idiom.lists.has(call.name);
        let spelled = if lists { call.node } else { path };
        for named in name_through_helpers(program, spelled, &|spelling| name_file(program, spelling)) {
            if named.what.is_of_system || lists && named.key.is_empty() {
                continue;
            }
            for direction in directions(program, idiom, &call) {
                add(finder, &named, path, Touch::through(direction, call.node, &named.callers));
            }
        }
    }
}

/// A device, or what the system tells of itself. A program's own folder in `/etc` is neither.
fn is_of_system(path: &str) -> bool {
    ["/proc/", "/sys/", "/dev/"].iter().any(|folder| path.starts_with(folder)) && !path.starts_with("/dev/shm/")
        || path.strip_prefix("/etc/").is_some_and(|name| !name.contains('/'))
}

/// The path that a call touches, if it is one of this idiom's.
fn path_of(program: &Program, idiom: &FileIdiom, call: &Call) -> Option<Node> {
    let code = &program.code;
    if ![&idiom.opens, &idiom.writes, &idiom.reads, &idiom.lists].iter().any(|names| names.has(call.name)) {
        return None;
    }
    let outside = code.external(call.callee);
    if idiom.on_path {
        // `open` and `glob` are also methods of much else.
        let is_path = call.name.contains('_') || outside.is_some_and(|path| path.starts_with("pathlib."));
        let may_be_path = |&receiver: &Node| {
            is_path
                || outside.is_none()
                    && spell(program, receiver).iter().any(|path| path.has_words() || path.held().is_some())
        };
        return call.receiver.filter(may_be_path);
    }
    let module = outside.map(|path| path.rsplit_once('.').map_or("", |(module, _)| module));
    let is_ours = module.is_some_and(|module| idiom.modules.has(module))
        || call.receiver.is_some_and(|receiver| idiom.on_any || idiom.modules.end(&code.written(receiver)));
    let by_name = || code.named_arguments(call).into_iter().find(|(name, _)| PATH_ARGUMENTS.contains(name));
    is_ours.then(|| call.positional().nth(idiom.path).or_else(|| Some(by_name()?.1)))?
}

fn directions(program: &Program, idiom: &FileIdiom, call: &Call) -> Vec<Direction> {
    if !idiom.opens.has(call.name) {
        return vec![if idiom.writes.has(call.name) { Direction::Writes } else { Direction::Reads }];
    }
    let given = call.positional().nth(usize::from(!idiom.on_path));
    let Some(mode) = given.or_else(|| program.option(call, |name| name == "mode")) else {
        return vec![Direction::Reads];
    };
    let letters: String = spell(program, mode).iter().map(|mode| mode.text("*")).collect();
    let has_flag = |flags: &[&str]| has_flag(program, mode, flags);
    if letters.contains('+') || has_flag(&["O_RDWR"]) {
        return by_use_of_handle(program, call.node);
    }
    let writes = letters.contains(['w', 'a', 'x']) || has_flag(&["O_WRONLY", "O_APPEND", "O_CREATE"]);
    vec![if writes { Direction::Writes } else { Direction::Reads }]
}

fn has_flag(program: &Program, flags: Node, wanted: &[&str]) -> bool {
    program.code.name(flags).is_some_and(|name| wanted.contains(&name))
        || program.code.children(flags).into_iter().any(|flag| has_flag(program, flag, wanted))
}

/// A file that is opened for both is often only written, or only read. If its uses do not tell, it is both.
fn by_use_of_handle(program: &Program, opening: Node) -> Vec<Direction> {
    let (code, language) = (&program.code, &IDIOMS.language);
    let uses = program.holder(opening).map_or(&[][..], |handle| program.uses(handle));
    let calls = uses.iter().take(ALIAS_USES).filter_map(|&used| code.method_on(used).or(code.call_given(used)));
    let said: Vec<String> = calls.flat_map(|call| words::stems(call.name)).collect();
    let is_looped = |&used: &Node| code.index.parent(used).is_some_and(|it| matches!(code.kind(it), ExprKind::Each(_)));
    let writes = said.iter().any(|word| language.writes_handle.has(word));
    let reads = said.iter().any(|word| language.reads_handle.has(word)) || uses.iter().take(ALIAS_USES).any(is_looped);
    match (writes, reads) {
        (true, false) => vec![Direction::Writes],
        (false, true) => vec![Direction::Reads],
        _ => vec![Direction::Writes, Direction::Reads],
    }
}

struct File {
    name: String,
    /// The whole path.
    pattern: String,
    /// Where its name is written, or the field that holds it.
    named_at: Option<Node>,
    shape: Shape,
    is_of_system: bool,
}

/// The folders and the file name of a path.
fn segments<'a>(path: &Spelling<'a>) -> Vec<Spelling<'a>> {
    let mut segments = vec![Spelling::default()];
    for &piece in &path.0 {
        let piece = match piece {
            Piece::Fallback(text, node) if text.contains(['/', '.']) => Piece::Text(text, node),
            piece => piece,
        };
        let Piece::Text(text, node) = piece else {
            segments.last_mut().into_iter().for_each(|last| last.0.push(piece));
            continue;
        };
        for (number, part) in text.split(['/', '\\']).enumerate() {
            if number > 0 {
                segments.push(Spelling::default());
            }
            segments.last_mut().into_iter().for_each(|last| last.0.push(Piece::Text(part, node)));
        }
    }
    // The `guest` of `{user or "guest"}_notes.json`, or of `notes/{user or "guest"}`, is no part of the file's name.
    let count = segments.len();
    for (number, segment) in segments.iter_mut().enumerate() {
        segment.0.retain(|piece| !matches!(piece, Piece::Text("", _)));
        if segment.0.len() > 1 || number > 0 && number + 1 == count {
            segment
                .0
                .iter_mut()
                .filter(|piece| matches!(piece, Piece::Fallback(..)))
                .for_each(|piece| *piece = Piece::Unknown);
        }
    }
    segments.retain(|segment| !matches!(segment.text("*").as_str(), "" | "." | ".." | "~"));
    segments
}

/// A segment's text, without what marks a temporary copy.
fn settled(segment: &Spelling) -> String {
    let text = segment.text("*");
    let end = TEMPORARY.iter().filter_map(|mark| text.rfind(mark)).find(|&at| at > 0);
    text[..end.unwrap_or(text.len())].to_string()
}

/// Whether more than its extension is known.
fn is_name(segment: &str) -> bool {
    let stem = if segment.contains('*') { segment.rsplit_once('.').map_or(segment, |(stem, _)| stem) } else { segment };
    stem.chars().filter(|letter| letter.is_alphabetic()).count() > 1
}

/// A file is known by its name; failing that by its folder; failing that by the field or setting that holds its path.
fn name_file(program: &Program, path: &Spelling) -> Named<File> {
    let segments = segments(path);
    let texts: Vec<String> = segments.iter().map(settled).collect();
    let (pattern, is_of_system) = (texts.join("/"), is_of_system(&path.text("*")));
    let setting = whole_setting(program, &segments).filter(|_| !texts.iter().any(|text| is_name(text)));
    // In `notes/*.note.json` the folder is the store, as it is for whoever lists it.
    let is_in_folder = matches!(&texts[..], [.., folder, file] if file.starts_with("*.") && is_name(folder));
    let mut asks = None;
    for (number, segment) in segments.iter().enumerate().rev() {
        let is_last = number + 1 == segments.len();
        if !is_name(&texts[number]) || matches!(segment.0[..], [Piece::Fallback(..)]) {
            asks = asks.or(segment.asks());
        }
        let (own, named_at, shape) = match segment.held() {
            _ if is_last && is_in_folder => continue,
            _ if is_name(&texts[number]) => (texts[number].clone(), segment.first_words(), Shape::File),
            // In `folder/{id}.json` the folder is the store.
            Some(held) if number == 0 || setting == Some(held) || !is_last && holds_path(program, held) => {
                (format!("{{{}}}", holder_name(program, held)), Some(held), Shape::SomeFile)
            }
            _ => continue,
        };
        let home = named_at.filter(|_| shape == Shape::SomeFile).map_or("", |held| home_of(program, held));
        let key = format!("{home}{own}{}", if is_last { "" } else { "/" });
        let name = [own].into_iter().chain(texts[number + 1..].iter().cloned()).collect::<Vec<_>>().join("/");
        return Named::new(key, File { name, pattern, named_at, shape, is_of_system }, asks);
    }
    let nameless = File { name: String::new(), pattern, named_at: None, shape: Shape::SomeFile, is_of_system };
    Named::new(String::new(), nameless, asks)
}

/// The `config.index_file` of `root / config.index_file`, which says more than the root does.
fn whole_setting(program: &Program, segments: &[Spelling]) -> Option<Node> {
    let [Piece::Held(held)] = segments.last()?.0[..] else { return None };
    let holders = program.code.chain(held).skip(1).filter_map(|holder| program.code.name(holder));
    holders.flat_map(words::stems).any(|word| IDIOMS.language.settings.has(&word)).then_some(held)
}

/// The source file that a field or a setting belongs to. A setting with a telling name is the whole program's.
fn home_of<'a>(program: &Program<'a>, held: Node) -> &'a str {
    let is_vague = || words::stems(&holder_name(program, held)).iter().all(|word| IDIOMS.words.paths.has(word));
    match program.symbols(held).first() {
        Some(field) => program.code.index.path(field.file),
        None if is_vague() => program.code.index.path(held.file),
        None => "",
    }
}

fn holds_path(program: &Program, held: Node) -> bool {
    let name = holder_name(program, held).to_lowercase();
    ["dir", "path", "folder", "root"].iter().any(|word| name.contains(word))
}

pub(super) fn holder_name(program: &Program, held: Node) -> String {
    let code = &program.code;
    match program.symbols(held).first() {
        Some(&symbol) => code.index.qualified_name(symbol),
        None => code.name(held).or(code.text(held)).unwrap_or("path").to_string(),
    }
}

fn add(finder: &mut Finder, named: &Named<File>, path: Node, touch: Touch) {
    let (program, code, file) = (finder.program, &finder.program.code, &named.what);
    let (key, name) = if named.key.is_empty() {
        let function = program.function(program.unit_of(touch.node));
        (function.key, format!("a file of {}", function.name))
    } else {
        (named.key.clone(), file.name.clone())
    };
    let holder = file.named_at.and_then(|node| program.symbols(node).first().copied());
    let definition =
        holder.map_or_else(|| code.place(file.named_at.unwrap_or(touch.node)), |holder| code.place_of(holder));
    let new = Kept::new(format!("file:{key}"), &name, file.shape, Substrate::Files, definition.clone());
    let kept = finder.inventory.entry(new);
    if is_aside(&kept.definition.path) && !is_aside(&definition.path) {
        kept.definition = definition;
    }
    if kept.name.ends_with('*') && !name.ends_with('*') {
        kept.name = name;
    }
    note(&mut kept.patterns, &file.pattern);
    let assigned_to = file.named_at.filter(|&node| code.text(node).is_some()).and_then(|node| program.holder(node));
    for symbol in
        holder.iter().chain(&assigned_to).chain(program.symbols(path).iter().filter(|_| named.callers.is_empty()))
    {
        if program.is_lasting(*symbol) {
            note(&mut kept.aliases, code.index.name(*symbol));
        }
    }
    if file.shape == Shape::SomeFile {
        note(&mut kept.aliases, file.named_at.and_then(|held| code.name(held).or(code.text(held))).unwrap_or(""));
    }
    note(&mut kept.aliases, program.option_name(path).unwrap_or(""));
    kept.cut_short |= named.cut_short;
    kept.touches.push(touch);
}
