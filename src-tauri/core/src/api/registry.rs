//! Turning a list of signatures into a dispatch table and TypeScript declarations.

use std::collections::BTreeMap;

use serde_json::Value;
use ts_rs::{Config, TS, TypeVisitor};

use super::{Call, GROUPS};
use crate::Result;

pub struct Command {
    pub name: &'static str,
    pub run: fn(&Call, Value) -> Result<String>,
    /// Declares the command's types, and returns its TypeScript signature.
    pub describe: fn(&mut Types) -> String,
}

/// Defines `COMMANDS` from signatures. Each names a function that takes a [`Call`] and then the arguments.
macro_rules! commands {
    ($($name:ident($($argument:ident: $type:ty),*) -> $reply:ty;)*) => {
        pub const COMMANDS: &[$crate::api::registry::Command] = &[$($crate::api::registry::Command {
            name: stringify!($name),
            run: |call, json| {
                #[derive(serde::Deserialize)]
                struct Arguments { $($argument: $type),* }
                let Arguments { $($argument),* } = serde_json::from_value(json)
                    .map_err(|cause| $crate::Error::invalid(format!("{}: {cause}", stringify!($name))))?;
                let reply: $reply = $name(call, $($argument),*)?;
                serde_json::to_string(&reply).map_err($crate::Error::internal)
            },
            describe: |types| {
                let arguments: &[String] = &[$(format!("{}: {}", stringify!($argument), types.name::<$type>())),*];
                let arguments = if arguments.is_empty() { "[key: string]: never".into() } else { arguments.join("; ") };
                format!("{{ args: {{ {arguments} }}; reply: {} }}", types.name::<$reply>())
            },
        }),*];
    };
}
pub(super) use commands;

/// The declarations of all the types that the commands reach.
pub struct Types {
    config: Config,
    declared: BTreeMap<String, String>,
}

impl Types {
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() && !self.declared.contains_key(&T::ident(&self.config)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.declared.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

/// The contents of `ui/src/backend/commands.ts`.
pub fn typescript() -> String {
    let mut types = Types { config: Config::new().with_large_int("number"), declared: BTreeMap::new() };
    types.visit::<crate::Error>();
    types.visit::<crate::job::Progress>();
    let signature = |command: &Command| format!("  {}: {};\n", command.name, (command.describe)(&mut types));
    let mut signatures: Vec<_> = GROUPS.iter().copied().flatten().map(signature).collect();
    signatures.sort();
    let declarations: Vec<_> = types.declared.into_values().collect();
    let notice =
        "// Generated from the core's `api` module. To refresh it: LOCI_UPDATE=1 cargo test --test suite generated";
    let text =
        format!("{notice}\n\nexport interface Commands {{\n{}}}\n\n{}", signatures.concat(), declarations.join("\n"));
    text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}
