//! Files that follow from the code. `UPDATE_GENERATED=1 cargo test generated` writes them again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use frontdoor::emissar::config::Config;
use frontdoor::error::Code;
use frontdoor::lint::{Rule, RuleInfo};

use crate::support::Sandbox;

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(project(path)).unwrap_or_default().replace("\r\n", "\n")
}

fn assert_current(path: &str, expected: &str) {
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::create_dir_all(project(path).parent().unwrap()).unwrap();
        std::fs::write(project(path), expected).unwrap();
    }
    assert!(read(path) == expected, "{path} is stale; run `UPDATE_GENERATED=1 cargo test generated`");
}

/// One command's section, then those of its subcommands.
fn reference(command: &clap::Command, name: &str, page: &mut String) {
    let mut shown = command.clone().term_width(110).mut_args(|arg| {
        let is_repeated = (arg.is_global_set() || arg.get_id() == "help") && name != "frontdoor";
        if is_repeated { arg.hide(true) } else { arg }
    });
    if !command.has_subcommands() || command.get_long_about().is_some() || name == "frontdoor" {
        let about = command.get_long_about().or(command.get_about()).unwrap();
        let help = shown.render_help().to_string();
        let lines: Vec<_> = help[help.find("Usage:").unwrap()..].trim_end().lines().map(str::trim_end).collect();
        page.push_str(&format!("\n## {name}\n\n{about}\n\n```text\n{}\n```\n", lines.join("\n")));
    }
    for sub in command.get_subcommands().filter(|sub| sub.get_name() != "help") {
        reference(sub, &format!("{name} {}", sub.get_name()), page);
    }
}

#[test]
fn the_command_reference_is_current() {
    let mut root = frontdoor::commands::definition();
    root.build();
    let mut page = String::from(
        "# Commands\n\nGenerated from `--help`. The first section lists the global options, and each command's own `--help` says which it uses.\n",
    );
    reference(&root, "frontdoor", &mut page);
    assert_current("docs/cli.md", &page);
}

#[test]
fn the_completions_are_current() {
    for (shell, file) in [
        ("bash", "frontdoor.bash"),
        ("zsh", "_frontdoor"),
        ("fish", "frontdoor.fish"),
        ("powershell", "_frontdoor.ps1"),
    ] {
        assert_current(
            &format!("completions/{file}"),
            &Sandbox::new().run(&format!("completion {shell}")).exits(0).stdout,
        );
    }
}

#[test]
fn the_man_pages_are_current() {
    let folder = tempfile::tempdir().unwrap();
    clap_mangen::generate_to(frontdoor::commands::definition(), &folder).unwrap();
    let names = |folder: &Path| -> BTreeSet<_> {
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    };
    for name in names(folder.path()) {
        assert_current(&format!("man/{name}"), &std::fs::read_to_string(folder.path().join(&name)).unwrap());
    }
    assert_eq!(names(&project("man")), names(folder.path()), "man/ has a page for a command that is gone");
}

#[test]
fn the_json_schemas_are_current() {
    assert_current("schemas/frontdoor.schema.json", &format!("{:#}\n", Config::json_schema().as_value()));
    assert_current("schemas/door.schema.json", &format!("{:#}\n", frontdoor::door::config::json_schema()));
}

#[test]
fn the_help_of_every_command_has_an_example_that_parses() {
    let mut waiting = vec![("frontdoor".to_owned(), frontdoor::commands::definition())];
    while let Some((name, command)) = waiting.pop() {
        waiting.extend(command.get_subcommands().map(|sub| (format!("{name} {}", sub.get_name()), sub.clone())));
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default().replace("\\\n", "");
        let examples: Vec<_> = help.lines().filter_map(|line| Some(&line[line.find(&name)?..])).collect();
        assert!(!examples.is_empty(), "`{name} --help` has no example");
        for example in examples.iter().filter(|example| example.starts_with("frontdoor ")) {
            // What follows a command: a pipe, a redirection, the end of a substitution, or a remark.
            let end = [" | ", " > ", " >> ", " < ", ")", "  "].iter().filter_map(|mark| example.find(mark)).min();
            let words = shlex::split(&example[..end.unwrap_or(example.len())]);
            let parsed = words.map(|words| frontdoor::commands::definition().try_get_matches_from(words));
            assert!(matches!(parsed, Some(Ok(_))), "{example}: {:?}", parsed.map(|it| it.map(drop)));
        }
    }
}

#[test]
fn the_docs_list_every_error_code_with_its_exit_code() {
    let page = read("docs/errors.md");
    for code in Code::ALL {
        assert!(page.contains(&format!("| `{}` | {} |", code.as_str(), code.kind() as u8)), "{}", code.as_str());
    }
}

#[test]
fn the_page_of_causes_is_current() {
    let mut page = String::from(
        "# Causes\n\nEvery cause that `webhook verify`, `request verify` and the mock's log can name, generated from the code.\n\
         [Signatures](signatures.md#diagnosis) says how they are found.\n\n| `id` | Symptom | Fix |\n|---|---|---|\n",
    );
    for mistake in frontdoor::verify::diagnose::catalogue() {
        page.push_str(&format!("| `{}` | {} | {} |\n", mistake.id, mistake.symptom, mistake.fix));
    }
    assert_current("docs/causes.md", &page);
}

#[test]
fn the_page_of_lint_rules_is_current() {
    let mut page = String::from(
        "# Lint rules\n\nEvery rule of [`frontdoor lint`](lint.md), generated from the code. Tests run each example.\n\
         One for `door.json` shows only the members that matter. The door around it has the routes `catalogue` and\n\
         `refund`; the door around a policy has only `refund`, and trusts one principal.\n\n\
         | Rule | Severity | Mistake |\n|---|---|---|\n",
    );
    for rule in Rule::ALL {
        page.push_str(&format!(
            "| [`{rule}`](#{rule}) | {} | {} |\n",
            rule.entry().severity.as_str(),
            rule.entry().summary
        ));
    }
    for rule in Rule::ALL {
        let (RuleInfo { summary, effect, example, .. }, file) = (rule.entry(), rule.subject().file_name());
        page.push_str(&format!("\n## {rule}\n\n{summary}\n\nIn production, {effect}.\n"));
        let given = example.given.map(|given| ("Given", "door.json", given));
        for (label, file, text) in given.into_iter().chain([("Bad", file, example.bad), ("Good", file, example.good)]) {
            let language = file.split_once('.').unwrap().1;
            page.push_str(&format!("\n{label}, in `{file}`:\n\n```{language}\n{text}\n```\n"));
        }
    }
    assert_current("docs/lint-rules.md", &page);
}

#[test]
fn the_example_in_the_configuration_page_passes_smoke() {
    let page = read("docs/configuration.md");
    let sandbox = Sandbox::with_config(page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap());
    let endpoint = crate::support::Server::completing();
    sandbox.run(&format!("smoke --mock --forward-to {}", endpoint.url)).exits(0).says("Checks: 9 pass, 0 fail");
}
