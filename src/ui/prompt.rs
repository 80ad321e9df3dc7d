//! Questions. They are asked only on a terminal, and each has a flag that answers it.

use std::io::IsTerminal;

use secrecy::SecretString;

use super::{Page, Ui, aside, inert};
use crate::error::{Code, Error, Result};

impl Ui {
    /// Goes on only if the user agrees to `consequence`. `otherwise` says what then has not happened.
    pub fn confirm(&self, otherwise: &str, consequence: &str) -> Result<()> {
        // A typed line, because the one-key prompt hides the cursor, and Ctrl-C would leave it hidden.
        let question = dialoguer::Input::<String>::new().with_prompt(format!("{} Go on? [y/N]", inert(consequence)));
        let is_yes = |answer: String| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
        if can_ask() && question.allow_empty(true).report(false).interact().is_ok_and(is_yes) {
            return Ok(());
        }
        Err(Error::new(Code::ConfirmationNeeded, otherwise)
            .cause(consequence)
            .hint("if that is what you want, pass --yes"))
    }

    /// What the next question is about. It is shown only where one can be asked.
    pub fn before_question(&self, page: &Page) {
        if can_ask() {
            aside(page);
        }
    }

    /// Asks until `check` accepts the answer. `None` means that there is no terminal.
    pub fn ask(
        &self,
        question: &str,
        default: &str,
        check: impl Fn(&str) -> Result<(), &'static str>,
    ) -> Result<Option<String>> {
        let input = dialoguer::Input::new().with_prompt(question).default(default.to_owned());
        let typed = can_ask().then(|| input.validate_with(|typed: &String| check(typed)).interact()).transpose();
        typed.map_err(|error| Error::usage("Cannot read the answer.").cause(error).hint("give it as a flag"))
    }

    pub fn ask_secret(&self, name: &str) -> Result<SecretString> {
        let unasked = Error::usage(format!("Cannot ask for the {name}.")).hint("use --secret-file, or the environment");
        if !can_ask() {
            return Err(unasked.cause("there is no terminal"));
        }
        // Not dialoguer's prompt, after which Ctrl-C leaves the terminal's echo off.
        loop {
            match rpassword::prompt_password(format!("The {name}: ")) {
                Ok(typed) if typed.is_empty() => {}
                typed => return typed.map(Into::into).map_err(|error| unasked.cause(error)),
            }
        }
    }
}

pub(super) fn can_ask() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}
