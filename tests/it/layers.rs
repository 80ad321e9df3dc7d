//! Imports point one way. The order is that of the table in `ARCHITECTURE.md`.

use std::path::{Path, PathBuf};

/// The modules of each row, from the top. Within a row, one may import those after it.
fn layers() -> Vec<String> {
    let page = include_str!("../../ARCHITECTURE.md");
    let table = page.split("\n## ").find(|section| section.starts_with("Layers")).unwrap();
    let cells = table.lines().filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
    cells.flat_map(|cell| cell.split(", ")).map(|name| name.trim_matches('`').into()).collect()
}

/// Each file's top-level module, path and text.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut waiting, mut found) = (vec![root.clone()], Vec::new());
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let name = path.strip_prefix(&root).unwrap().to_owned();
            let module = name.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs").to_owned();
            found.push((module, name, std::fs::read_to_string(path).unwrap()));
        }
    }
    found.retain(|(module, ..)| module != "lib" && module != "main");
    found
}

/// The module after each `crate::`, or each one in a list there.
fn imports(text: &str) -> Vec<&str> {
    let lists = text.split("crate::").skip(1).map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap(),
        None => rest.split(|next: char| !next.is_alphanumeric()).next().unwrap(),
    });
    lists.flat_map(|list| list.split(',')).map(|path| path.trim().split("::").next().unwrap()).collect()
}

#[test]
fn a_module_imports_only_those_below_it() {
    let layers = layers();
    let depth = |module: &str| {
        layers.iter().position(|name| name == module).unwrap_or_else(|| panic!("`{module}` is in no layer"))
    };
    for (module, path, text) in sources() {
        for imported in imports(&text) {
            assert!(depth(imported) >= depth(&module), "{} imports `{imported}`, which is above it", path.display());
            assert!((&*module, imported) != ("mock", "door"), "{} imports the door", path.display());
        }
    }
}

#[test]
fn the_files_of_the_endpoint_check_import_each_other_in_no_circle() {
    let mut files = sources();
    files.retain(|(_, path, _)| path.parent() == Some(Path::new("pilot/endpoint")) && !path.ends_with("mod.rs"));
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let mut left: Vec<_> = files
        .iter()
        .map(|(_, path, text)| (name(path), text.replace("crate::", "").replace("super::", "crate::")))
        .collect();
    assert!(left.len() > 7);
    while !left.is_empty() {
        let is_left = |imported: &&str| left.iter().any(|(name, _)| name == imported);
        let leaf = left.iter().position(|(_, text)| !imports(text).iter().any(is_left));
        left.remove(leaf.unwrap_or_else(|| panic!("a circle among {:?}", Vec::from_iter(left.iter().map(|it| &it.0)))));
    }
}

#[test]
fn only_commands_and_ui_print() {
    for (module, path, text) in sources() {
        let prints = ["print!(", "println!(", "io::stdout", "io::stderr"].iter().any(|call| text.contains(call));
        assert!(!prints || module == "commands" || module == "ui", "{} prints", path.display());
    }
}

#[test]
fn the_engine_has_no_clock_socket_or_database() {
    let engine = sources().into_iter().filter(|(_, path, _)| path.parent() == Some(Path::new("mock/engine")));
    let texts: Vec<_> = engine.collect();
    assert!(!texts.is_empty());
    for (_, path, text) in texts {
        for effect in ["::now()", "tokio", "async ", "std::fs", "crate::store", "crate::random"] {
            assert!(!text.contains(effect), "{} uses `{effect}`", path.display());
        }
    }
}
