//! Finding the files to check, and reading them.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Report, Rule, Source, Subject};
use crate::error::{Code, Error, Result};
use crate::files;

pub struct Input {
    pub path: PathBuf,
    pub subject: Subject,
    /// At most one byte past the limit.
    bytes: Vec<u8>,
}

/// The most that the door reads of `door.json` or a policy.
const MAX_BYTES: usize = 4 * files::MB;

/// The files that `paths` stand for. With none, those of the working folder, and the `project` file.
pub fn discover(paths: &[PathBuf], project: Option<&Path>) -> Result<Vec<PathBuf>> {
    if paths.is_empty() {
        return in_folder(Path::new(""), project.map(Into::into));
    }
    let expand = |path: &PathBuf| match path.is_dir() {
        true => in_folder(path, Some(path.join("frontdoor.toml")).filter(|project| project.exists())),
        false => Ok(vec![path.clone()]),
    };
    Ok(paths.iter().map(expand).collect::<Result<Vec<_>>>()?.concat())
}

fn in_folder(folder: &Path, project: Option<PathBuf>) -> Result<Vec<PathBuf>> {
    let door = ["door.json", "policy.cedar"].map(|name| folder.join(name)).into_iter().find(|path| path.exists());
    let found: Vec<_> = door.into_iter().chain(project).collect();
    if found.is_empty() {
        let folder = if folder == Path::new("") { "this folder".into() } else { files::name(folder) };
        return Err(Error::new(Code::FileUnreadable, "There is nothing to lint.")
            .cause(format!("{folder} has no door.json, policy.cedar or frontdoor.toml"))
            .hint("name a file, or write one with `frontdoor door init` or `frontdoor init`"));
    }
    Ok(found)
}

impl Input {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        files::open(path)?
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| files::unreadable(path, &error))?;
        let subject = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "toml" => Subject::Project,
            Some(extension) if extension == "cedar" => Subject::Policy,
            Some(extension) if extension == "json" => Subject::Door,
            _ if bytes.trim_ascii_start().starts_with(b"{") => Subject::Door,
            _ => Subject::Policy,
        };
        Ok(Self { path: path.into(), subject, bytes })
    }

    /// The text, or the finding that there is none.
    pub fn text(self) -> Result<String, Report> {
        let refuse = |rule, readable: &[u8], message: String, help| {
            let text = String::from_utf8_lossy(readable).into_owned();
            // Nothing is known of this file, so none of it is shown.
            let (end, whole) = (text.len(), 0..text.len());
            let mut report = Report::new(Source::new(&self.path, text, vec![whole]));
            report.add(rule, &(end..end), message, help);
            report
        };
        if self.bytes.len() > MAX_BYTES {
            let message = format!("the file is larger than {}", files::size(MAX_BYTES));
            return Err(refuse(Rule::Syntax, &[], message, "check that it is the file that you meant"));
        }
        // Our own file may have a byte-order mark. The door's may not, and their parsers say so.
        if self.subject == Subject::Project
            && let (text, _, false) = encoding_rs::UTF_8.decode(&self.bytes)
        {
            return Ok(text.into_owned());
        }
        std::str::from_utf8(&self.bytes).map(Into::into).map_err(|error| {
            let message = "the file is not UTF-8 text".into();
            refuse(Rule::Syntax, &self.bytes[..error.valid_up_to()], message, "save it as UTF-8 without BOM")
        })
    }
}
