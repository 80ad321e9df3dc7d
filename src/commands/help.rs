//! The shape of `--help`: commands grouped by system, and under each only the global flags that it uses.

use clap::{Arg, Command, ValueEnum};

use crate::ui::Format;

const GROUPS: [(&str, &[&str]); 4] = [
    ("Front Door: your endpoint", &["init", "smoke", "webhook", "mock", "review"]),
    ("Front Door: your calling agent", &["send", "task", "card", "agent"]),
    ("The door", &["door", "policy"]),
    ("For both", &["lint", "request", "key", "completion"]),
];

/// For each global flag that not all commands use, those that do. A group's name stands for all of its commands.
const USERS: [(&str, &[&str]); 4] = [
    ("config", &["init", "lint", "key show", "webhook", "request"]),
    ("profile", &["key show", "webhook", "request"]),
    (
        "ca_file",
        &[
            "request",
            "key check",
            "policy simulate",
            "door serve",
            "door log",
            "door verify",
            "door disclose",
            "door head",
            "door audit",
            "door prune",
            "door receipts",
        ],
    ),
    ("yes", &["init", "smoke", "mock serve", "review approve", "review reject", "review watch", "door prune"]),
];
/// These reach a Front Door or the mock, and so use every flag but `--yes`.
const CLIENTS: &[&str] = &["smoke", "mock", "send", "task", "card", "agent", "review"];
/// These send to an address of the user's, and use every flag.
const SENDERS: &[&str] =
    &["webhook check", "webhook load", "webhook send", "webhook listen", "webhook replay", "request sign"];

pub fn formats(command: &str) -> &'static [Format] {
    use Format::{Github, Json, Sarif, Text};
    match command {
        "lint" => &[Text, Json, Github, Sarif],
        "smoke" | "agent check" | "webhook check" | "webhook load" | "key check" | "policy test" => {
            &[Text, Json, Github]
        }
        _ => &[Text, Json],
    }
}

pub fn format_name(format: &Format) -> String {
    format.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// It parses as `root` does: a flag that is not shown is still taken, as a script may pass it to every command.
pub fn tailor(root: Command) -> Command {
    let globals = Vec::from_iter(root.get_arguments().filter(|arg| arg.is_global_set()).cloned());
    let template = overview(&root);
    root.help_template(template).mut_subcommands(|command| with_own_flags(command, "", &globals))
}

fn overview(root: &Command) -> String {
    let styles = root.get_styles();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let mut text = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        text += &format!("\n{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            text += &format!("  {literal}{:<10}{literal:#}  {about}\n", command.get_name());
        }
    }
    text + &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}")
}

/// A command's own copy of a global flag takes the place of the one that it would inherit.
fn with_own_flags(command: Command, parent: &str, globals: &[Arg]) -> Command {
    let name = format!("{parent} {}", command.get_name()).trim_start().to_owned();
    let is_group = command.has_subcommands();
    let own = globals.iter().cloned().map(|flag| match flag.get_id().as_str() {
        _ if is_group || name == "completion" => flag.hide(true),
        "output" => {
            let offered = Vec::from_iter(formats(&name).iter().map(format_name)).join(", ");
            flag.help(format!("The format of the result: {offered}")).hide_possible_values(true)
        }
        "quiet" => flag,
        id => {
            let is_used = uses(&name, id);
            flag.hide(!is_used)
        }
    });
    command.args(own).mut_subcommands(|command| with_own_flags(command, &name, globals))
}

fn uses(command: &str, flag: &str) -> bool {
    let is_among = |names: &[&str]| names.iter().any(|name| format!("{command} ").starts_with(&format!("{name} ")));
    let is_client = is_among(CLIENTS) && command != "mock secrets";
    is_among(SENDERS) || (is_client && flag != "yes") || USERS.iter().any(|(id, users)| *id == flag && is_among(users))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::definition;

    #[test]
    fn every_command_is_in_one_group_and_every_name_here_is_a_commands() {
        let root = definition();
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        let mut all = Vec::from_iter(root.get_subcommands().map(Command::get_name));
        grouped.sort();
        all.sort();
        assert_eq!(grouped, all);
        for name in [&USERS.map(|(_, users)| users).concat(), CLIENTS, SENDERS].concat() {
            assert!(name.split(' ').try_fold(&root, |command, word| command.find_subcommand(word)).is_some(), "{name}");
        }
    }

    #[test]
    fn a_commands_help_has_only_the_global_flags_that_it_uses() {
        let shown = |line: &str| {
            let help = definition().try_get_matches_from(format!("frontdoor {line} --help").split(' ')).unwrap_err();
            let help = help.to_string();
            let flags =
                help.split_once("Global options:").map_or("", |(_, flags)| flags.split("Example").next().unwrap());
            Vec::from_iter(flags.split_whitespace().filter_map(|word| word.strip_prefix("--"))).join(" ")
        };
        assert_eq!(shown("policy eval"), "output quiet");
        assert_eq!(shown("lint"), "output quiet config");
        assert_eq!(shown("door prune"), "output quiet ca-file yes");
        assert_eq!(shown("review approve"), "output quiet config profile ca-file dev-credentials yes");
    }
}
