//! Imports point one way. The order is that of the tables in `ARCHITECTURE.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Such as `["door", "log", "local"]`.
type Name = Vec<String>;

/// Each module's code, without its comments and tests.
fn sources() -> BTreeMap<Name, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut waiting: Vec<PathBuf> = vec![root.clone()];
    let mut found = BTreeMap::new();
    while let Some(path) = waiting.pop() {
        let relative = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if let Some(module) = relative.strip_suffix(".rs").filter(|name| !name.contains("tests")) {
            let text = std::fs::read_to_string(path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            found.insert(module.trim_end_matches("/mod").split('/').map(String::from).collect::<Name>(), code);
        }
    }
    found.retain(|name, _| name != &["lib"] && name != &["main"]);
    found
}

/// Every path in the code, with a list such as `a::{b, c}` spelt out. rustfmt nests no lists here.
fn paths(code: &str) -> Vec<Name> {
    let is_in_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
    let words =
        |text: &str| text.split(|it| !is_in_path(it)).filter(|it| !it.is_empty()).map(String::from).collect::<Name>();
    let lists = code.match_indices("::{").flat_map(|(at, _)| {
        let start = code[..at].rsplit(|it| !is_in_path(it)).next().unwrap();
        words(code[at + 3..].split('}').next().unwrap()).into_iter().map(move |end| format!("{start}::{end}"))
    });
    let all = words(code).into_iter().filter(|word| word.contains("::")).chain(lists);
    all.map(|path| path.split("::").filter(|step| !["", "self"].contains(step)).map(String::from).collect()).collect()
}

/// The module that defines what `path` names in `module`, through any re-exports.
fn resolve(sources: &BTreeMap<Name, String>, module: &Name, path: &[String]) -> Name {
    let Some((first, rest)) = path.split_first() else { return module.clone() };
    let child = [&module[..], std::slice::from_ref(first)].concat();
    match first.as_str() {
        "crate" => resolve(sources, &Name::new(), rest),
        "super" => resolve(sources, &module[..module.len() - 1].to_vec(), rest),
        _ if sources.contains_key(&child) => resolve(sources, &child, rest),
        _ => {
            let statements = sources.get(module).into_iter().flat_map(|code| code.split(';'));
            let mut imported = statements
                .filter(|it| it.contains(first) && it.contains("use "))
                .flat_map(|it| {
                    it.lines()
                        .any(|line| line.starts_with("use ") || line.starts_with("pub use ") || line.contains(") use "))
                        .then(|| paths(it))
                })
                .flatten();
            match imported.find(|path| path.len() > 1 && path.last() == Some(first) && path[0] != *first) {
                Some(origin) => resolve(sources, module, &[&origin[..], rest].concat()),
                None => module.clone(),
            }
        }
    }
}

/// What each module imports, apart from the modules below it.
fn imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let sources = sources();
    let of = |module: &Name, code| {
        let ours = paths(code).into_iter().filter(|path| path.len() > 1);
        let targets = ours.map(|path| resolve(&sources, module, &path));
        targets.filter(|target| !target.is_empty() && !target.starts_with(module)).collect()
    };
    sources.iter().map(|(module, code)| (module.clone(), of(module, code))).collect()
}

/// The modules of a table's rows, from the top. Within a row, one may import those after it.
fn layers(heading: &str) -> Vec<String> {
    let page = include_str!("../../ARCHITECTURE.md");
    let table = page.split("\n#").find(|section| section.lines().next().unwrap().ends_with(heading)).unwrap();
    let cells = table.lines().filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
    cells.flat_map(|cell| cell.split(", ")).map(|name| name.trim_matches('`').into()).collect()
}

#[test]
fn a_module_imports_only_those_below_it_and_the_two_systems_never_meet() {
    let tables = [("Layers", &[][..]), ("`emissar`", &["emissar"]), ("`door`", &["door"])];
    for (module, targets) in imports() {
        for (heading, parent) in tables {
            let layers = layers(heading);
            let depth = |name: &Name| {
                let own = name.get(parent.len()).filter(|_| name[..parent.len()] == *parent)?;
                Some(layers.iter().position(|it| it == own).unwrap_or_else(|| panic!("{name:?} is in no layer")))
            };
            for target in &targets {
                let is_upward = depth(target).zip(depth(&module)).is_some_and(|(target, own)| target < own);
                let crosses = module[0] == "emissar" && target[0] == "door";
                assert!(!is_upward && !crosses, "{module:?} imports {target:?}");
            }
        }
    }
}

/// A folder's `mod.rs` and the files below it count as one for this.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    assert!(
        left[&["door", "gate"].map(String::from)[..]].contains(&["door", "receipt", "issuer"].map(String::from)[..])
    );
    loop {
        let before = left.clone();
        left.retain(|module, targets| {
            targets.iter().any(|target| before.contains_key(target)) && before.values().any(|it| it.contains(module))
        });
        if left.len() == before.len() {
            break;
        }
    }
    assert!(left.is_empty(), "a circle among {:?}", left.keys());
}

#[test]
fn only_commands_and_ui_print_or_know_the_command_line() {
    for (module, code) in sources().into_iter().filter(|(module, _)| module[0] != "commands" && module[0] != "ui") {
        for word in ["print!(", "println!(", "io::stdout", "io::stderr", "clap::"] {
            assert!(!code.contains(word), "{module:?} uses `{word}`");
        }
    }
}

#[test]
fn the_contract_and_the_engine_do_no_io_and_the_gate_has_no_hyper() {
    let effects = ["::now()", "tokio", "async ", "std::fs", "::store", "crate::random", "Client"];
    let rules = [("emissar/contract", &effects[..]), ("emissar/mock/engine", &effects), ("door/gate", &["hyper::"])];
    for (folder, words) in rules {
        let within = Vec::from_iter(sources().into_iter().filter(|(module, _)| module.join("/").starts_with(folder)));
        assert!(within.len() > 5);
        for (module, code) in within {
            assert_eq!(words.iter().find(|word| code.contains(**word)), None, "{module:?}");
        }
    }
}

/// A cause ends up in the door's receipts and in the mock's log alike.
#[test]
fn no_message_of_the_shared_modules_names_a_system() {
    let shared = ["sign", "verify", "keys", "http", "capture"];
    for (module, code) in sources().into_iter().filter(|(module, _)| shared.contains(&module[0].as_str())) {
        let names = ["Front Door", "Emissar", "agent-custody", "the door", "the mock"];
        assert_eq!(names.iter().find(|name| code.contains(**name)), None, "{module:?}");
    }
}
