//! Writing the usual files of receipts, from the log or from an archive.

use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::entry::Statement;
use super::filter::Ids;
use super::folders::leaf_of;
use crate::door::disk;
use crate::door::json::Json;
use crate::door::receipt::folder::{SALTS, salts_file};
use crate::door::receipt::{NewFile, salts, search};
use crate::error::{Code, Error, Result};
use crate::files::{self, Access, Put};

pub struct Export {
    folder: PathBuf,
}

impl Export {
    pub fn to(folder: &Path) -> Result<Self> {
        files::create_private_folder(folder)?;
        Ok(Self { folder: folder.into() })
    }

    /// Its file, and its authorization's.
    pub fn receipt(&self, statement: &Statement, bundle: &Json) -> Result<Uuid> {
        let id = statement.id.to_string();
        if let Some(authorization) = statement.view().authorization {
            self.bundle(NewFile::authorization(&id, authorization.indented()), authorization)?;
        }
        self.bundle(NewFile::receipt(&id, bundle.indented()), bundle).map(|()| statement.id)
    }

    /// Copies these receipts' salts from receipts folders and from files of salts' lines.
    pub fn salts(&self, ids: &Ids, folders: &[PathBuf], logs: &[PathBuf]) -> Result<()> {
        let private = self.folder.join(SALTS);
        let write = |id: Uuid, salts: Json| {
            if salts["salts"].as_object().is_none_or(|all| all.is_empty()) {
                return Ok(());
            }
            if !private.exists() {
                files::create_private_folder(&private)?;
            }
            self.write(&NewFile::salts(&id.to_string(), salts.indented()))
        };
        for path in logs.iter().cloned().chain(folders.iter().map(|folder| folder.join(salts::FILE))) {
            salts::each(&path, &mut |whose, line| match ids.contains(whose.receipt_id) {
                true => write(whose.receipt_id, salts::from_line(line)),
                false => Ok(()),
            })?;
        }
        for folder in folders.iter().filter(|folder| folder.canonicalize().ok() != self.folder.canonicalize().ok()) {
            for id in ids.as_slice() {
                let path = salts_file(folder, &id.to_string());
                if path.exists() {
                    write(*id, search::read_json(&path, "a salts file")?)?;
                }
            }
        }
        Ok(())
    }

    /// A file that holds this very statement stays as it is.
    fn bundle(&self, file: NewFile, bundle: &Json) -> Result<()> {
        let path = self.folder.join(&file.name);
        match path.exists().then(|| search::read_bundle(&path)) {
            None => self.write(&file),
            Some(Ok(found)) if leaf_of(&found) == leaf_of(bundle) => Ok(()),
            Some(_) => Err(Error::new(Code::FileUnwritable, format!("Cannot write {}.", path.display()))
                .cause("a file with other contents is there")
                .hint("move it away, or export to another folder")),
        }
    }

    fn write(&self, NewFile { name, text }: &NewFile) -> Result<()> {
        let path = self.folder.join(name);
        let write = || files::write_whole(&path, text.as_bytes(), Access::Private, Put::Journaled);
        // Two copies of one leaf may be written at once, through the same draft.
        disk::with_folder(&path, write)
            .or_else(|error| if path.exists() { Ok(()) } else { Err(files::unwritable(&path, &error)) })
    }
}
