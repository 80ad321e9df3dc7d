//! What holds for every page of the manual.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    let all = [files(root(), "md"), files(&root().join("docs"), "md")].concat();
    all.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Its lines outside fenced code.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2).flat_map(str::lines)
}

fn links(page: &str) -> Vec<String> {
    let text = String::from_iter(prose(page).flat_map(|line| [line, "\n"])).split('`').step_by(2).collect::<String>();
    let targets =
        |open, close| Vec::from_iter(text.split(open).skip(1).map(|rest| rest.split(close).next().unwrap().into()));
    [targets("](", ')'), targets("src=\"", '"')].concat()
}

/// As GitHub makes them of the headings.
fn anchors(page: &str) -> Vec<String> {
    let mut seen = HashMap::new();
    let headings = prose(page).filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let anchor = |heading: &str| {
        let kept = heading.to_lowercase().replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "");
        match *seen.entry(kept.clone()).and_modify(|count| *count += 1).or_insert(0) {
            0 => kept.replace(' ', "-"),
            count => format!("{}-{count}", kept.replace(' ', "-")),
        }
    };
    headings.map(anchor).collect()
}

fn dead_links(path: &Path, page: &str) -> Vec<String> {
    let is_dead = |link: &String| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { path.into() } else { path.parent().unwrap().join(file) };
        let has_anchor = || anchors(&std::fs::read_to_string(&target).unwrap()).iter().any(|own| own == anchor);
        !link.starts_with("https://") && !(target.exists() && (anchor.is_empty() || has_anchor()))
    };
    links(page).into_iter().filter(is_dead).map(|link| format!("{}: {link}", path.display())).collect()
}

#[test]
fn every_link_and_anchor_leads_somewhere_and_the_readme_lists_every_page() {
    let planted = "[a](#limits) [b](#no-such) [c](docs/cli.md#frontdoor-send) [`d`](docs/none.md) `[e](f)`";
    assert_eq!(dead_links(&root().join("README.md"), planted).len(), 2);
    assert_eq!(Vec::from_iter(pages().iter().flat_map(|(path, page)| dead_links(path, page))), [""; 0]);

    let listed = links(include_str!("../../README.md"));
    for page in files(&root().join("docs"), "md") {
        let name = format!("docs/{}", page.file_name().unwrap().display());
        assert!(listed.contains(&name), "the README does not list {name}");
    }
}

#[test]
fn no_page_installs_one_of_our_names_from_a_registry() {
    let installs = |line: &str| {
        let words = Vec::from_iter(line.split([' ', '`']).filter(|word| !word.is_empty() && !word.starts_with('-')));
        let is_verb = |word| ["install", "i", "add", "npx", "uvx", "dlx", "bunx"].contains(&word);
        let is_ours = |word: &str| matches!(word.split(['@', '=']).next(), Some("frontdoor" | "frontdoor-cli"));
        words.windows(2).any(|pair| is_verb(pair[0]) && is_ours(pair[1]))
    };
    assert!(installs("`npm i -g frontdoor@1`") && !installs("pip install ./frontdoor_cli.whl"));
    for (path, page) in pages() {
        assert_eq!(page.lines().find(|line| installs(line)), None, "{}", path.display());
    }
}

#[test]
fn no_message_points_at_a_page_which_an_installed_binary_lacks() {
    let mut folders = vec![root().join("src"), root().join("starters")];
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let Ok(text) = std::fs::read_to_string(&path) else {
                folders.extend(path.is_dir().then_some(path));
                continue;
            };
            let is_comment = |line: &&str| path.starts_with(root().join("src")) && line.trim_start().starts_with("//");
            let pointer = text.lines().filter(|line| !is_comment(line)).find(|line| line.contains("docs/"));
            assert_eq!(pointer, None, "{}", path.display());
        }
    }
    assert!(!include_str!("../../docs/cli.md").contains("docs/"));
}
