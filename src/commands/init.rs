use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::json;

use super::{Context, Exit};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::ui::{Mark, Page, shell};

/// Write a commented frontdoor.toml and, if you like, an endpoint to build on
///
/// On a terminal it asks for what no flag has given. Elsewhere, or with --yes, it takes the defaults.
/// It never overwrites: if one of its files is there already, it writes nothing.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor init
  frontdoor init --name 'Acme Freight' --starter node --yes")]
pub struct Args {
    /// The business's name, for its Agent Card [default: My Business]
    #[arg(long, value_parser = parse_name)]
    name: Option<String>,
    /// Its Front Door id, which is also the start of its address [default: made from the name]
    #[arg(long, value_parser = parse_id)]
    id: Option<String>,
    /// Also write an endpoint that verifies, acts once and keeps its answers in SQLite [default: none]
    #[arg(long, value_enum, ignore_case = true, value_name = "KIND")]
    starter: Option<Starter>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Starter {
    /// endpoint.mjs, for Node 20 with no package
    Node,
    /// endpoint.py, for Python 3.11 with no package
    Python,
    /// endpoint.mjs, for Express 4 or 5
    Express,
    /// endpoint.py, for FastAPI
    Fastapi,
    /// Only frontdoor.toml
    None,
}

struct Endpoint {
    file: &'static str,
    interpreter: &'static str,
    /// The command that installs its packages.
    install: Option<&'static str>,
    source: &'static str,
}

/// A framework's head and HTTP part, around its language's core. `tests/peers/lint` joins them in the same way.
macro_rules! source {
    ($framework:literal, $extension:literal) => {
        concat!(
            include_str!(concat!("../../starters/", $framework, "/head.", $extension)),
            include_str!(concat!("../../starters/core.", $extension)),
            include_str!(concat!("../../starters/", $framework, "/http.", $extension)),
        )
    };
}

const TEMPLATE: &str = include_str!("../../starters/frontdoor.toml");
/// The template is a working file, with these in it.
const DEFAULT_NAME: &str = "My Business";
const DEFAULT_ID: &str = "my-business";
const ENDPOINT_URL: &str = "http://127.0.0.1:3000/frontdoor/webhook";
/// Prints how many times a starter has acted.
const COUNT_REFUNDS: &str = r#"sqlite3 shop.db "select count(*) from refunds""#;
/// The id is one label of a host name.
const MAX_ID_BYTES: usize = 63;

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let config = context.global.config.clone().unwrap_or("frontdoor.toml".into());
    refuse_if_there(&config)?;
    let name = choose(context, args.name, "Your business's name", DEFAULT_NAME, parse_name)?;
    let id = choose(context, args.id, "Its Front Door id", &id_from(&name), parse_id)?;
    let question = "A starter endpoint: node, python, express, fastapi or none";
    let starter = choose(context, args.starter, question, "none", parse_starter)?;
    let endpoint = starter.endpoint();

    let quoted_name = toml::Value::from(name).to_string();
    let text = TEMPLATE.replace(DEFAULT_ID, &id).replacen(&format!("\"{DEFAULT_NAME}\""), &quoted_name, 1);
    let mut written = vec![(config, text.as_str())];
    written.extend(endpoint.iter().map(|endpoint| (PathBuf::from(endpoint.file), endpoint.source)));
    create_all(&written)?;

    let names: Vec<_> = written.iter().map(|(path, _)| path.display().to_string()).collect();
    let next = next_commands(context, endpoint.as_ref());
    let commands: Vec<_> = next.iter().map(|(_, command)| command).collect();
    context.ui.result(&json!({"files": names, "next": commands}), || {
        let mut page = Page::new();
        for name in &names {
            page.marked(Mark::Pass, &format!("Wrote {name}"));
        }
        for (purpose, command) in &next {
            page.line("").line(purpose).line(&format!("  {command}"));
        }
        page
    });
    Ok(Exit::Done)
}

/// The flag, else the typed answer, else the default.
fn choose<T>(
    context: &Context,
    flag: Option<T>,
    question: &str,
    default: &str,
    parse: fn(&str) -> Result<T, &'static str>,
) -> Result<T> {
    if let Some(given) = flag {
        return Ok(given);
    }
    let check = |typed: &str| parse(typed).map(drop);
    let typed = if context.global.yes { None } else { context.ui.ask(question, default, check)? };
    parse(typed.as_deref().unwrap_or(default)).map_err(Error::usage)
}

/// All of the files, or none.
fn create_all(wanted: &[(PathBuf, &str)]) -> Result<()> {
    wanted.iter().try_for_each(|(path, _)| refuse_if_there(path))?;
    files::create_all(&Vec::from_iter(
        wanted.iter().map(|(path, text)| (path.clone(), text.as_bytes(), files::Access::Usual)),
    ))
}

fn refuse_if_there(path: &Path) -> Result<()> {
    // A link to nowhere is there too.
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    Err(Error::new(Code::FileUnwritable, format!("{} already exists, so nothing was written.", path.display()))
        .hint("move it away, or run init in an empty folder and copy what you need"))
}

fn next_commands(context: &Context, endpoint: Option<&Endpoint>) -> Vec<(&'static str, String)> {
    let config = context.global.config.iter().flat_map(|path| shell::flag("--config", path.display()));
    let frontdoor = |words: &[&str]| {
        shell::command(["frontdoor"].iter().chain(words).map(ToString::to_string).chain(config.clone()))
    };
    let check = ["webhook", "check", ENDPOINT_URL];
    let smoke = ["smoke", "--mock", "--forward-to", ENDPOINT_URL];
    let mut next = vec![("Check the file's rules on a private mock:", frontdoor(&["smoke", "--mock"]))];
    let Some(endpoint) = endpoint else {
        let purpose = "Once you have an endpoint, give it the secret from `frontdoor mock secrets`, and test it:";
        next.push((purpose, frontdoor(&check)));
        next.push(("Then the whole loop:", frontdoor(&smoke)));
        return next;
    };
    let start = format!("{} {}", endpoint.interpreter, endpoint.file);
    next.extend(endpoint.install.map(|command| ("Install the endpoint's packages:", command.into())));
    next.push((
        "Test it against every duty of an endpoint. This needs the sqlite3 program:",
        frontdoor(&[&check[..], &["--strict", "--run", &start, "--effects", COUNT_REFUNDS]].concat()),
    ));
    next.push(("Then the whole loop:", frontdoor(&[&smoke[..], &["--run", &start]].concat())));
    next
}

impl Starter {
    fn endpoint(self) -> Option<Endpoint> {
        let node = |install, source| Endpoint { file: "endpoint.mjs", interpreter: "node", install, source };
        let python = |install, source| Endpoint {
            file: "endpoint.py",
            interpreter: if cfg!(windows) { "python" } else { "python3" },
            install,
            source,
        };
        match self {
            Self::Node => Some(node(None, source!("node", "mjs"))),
            Self::Python => Some(python(None, source!("python", "py"))),
            Self::Express => Some(node(Some("npm install express"), source!("express", "mjs"))),
            Self::Fastapi => {
                // Debian's and Homebrew's Python refuse to install outside a virtual environment.
                let install = match (cfg!(windows), shell::is_powershell()) {
                    (_, true) => r"python -m venv .venv; .venv\Scripts\Activate.ps1; pip install fastapi uvicorn",
                    (true, _) => "python -m venv .venv && . .venv/Scripts/activate && pip install fastapi uvicorn",
                    _ => "python3 -m venv .venv && . .venv/bin/activate && pip install fastapi uvicorn",
                };
                Some(python(Some(install), source!("fastapi", "py")))
            }
            Self::None => None,
        }
    }
}

fn parse_starter(typed: &str) -> Result<Starter, &'static str> {
    Starter::from_str(typed.trim(), true).map_err(|_| "type node, python, express, fastapi or none")
}

fn parse_name(typed: &str) -> Result<String, &'static str> {
    let name = typed.trim();
    (!name.is_empty() && !name.contains(char::is_control)).then(|| name.into()).ok_or("a name is one line of text")
}

fn parse_id(typed: &str) -> Result<String, &'static str> {
    let id = typed.trim();
    let is_label = id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        && (1..=MAX_ID_BYTES).contains(&id.len())
        && id.trim_matches('-') == id;
    is_label
        .then(|| id.into())
        .ok_or("an id is up to 63 lower-case letters, digits and inner hyphens, as in acme-freight")
}

/// Accents are dropped. A name with no Latin letter or digit gets the default.
fn id_from(name: &str) -> String {
    let decomposed = icu_normalizer::DecomposingNormalizerBorrowed::new_nfkd().normalize(name).to_lowercase();
    let plain = decomposed.replace(|character| matches!(character, '\u{300}'..='\u{36f}' | '\'' | '’'), "");
    let words = plain.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut id = Vec::from_iter(words).join("-");
    id.truncate(MAX_ID_BYTES);
    parse_id(id.trim_end_matches('-')).unwrap_or(DEFAULT_ID.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_usable_id() {
        let ids = ["Café O'Brien & Söhne, Inc.", "株式会社", &"ab ".repeat(40)].map(id_from);
        assert_eq!(ids, ["cafe-obrien-sohne-inc", DEFAULT_ID, &["ab"; 21].join("-")]);
    }
}
