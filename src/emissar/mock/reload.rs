//! Takes up `frontdoor.toml` again when it or a pinned key file is saved. A broken one is reported, and the last good one stays.

use std::path::PathBuf;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::{Event, Mock, Setup};
use crate::emissar::config::Config;
use crate::error::{Code, Error, Result};
use crate::files;

type KeyFiles = Vec<Option<Vec<u8>>>;

const TICK: Duration = Duration::from_millis(150);

/// `keys` were read before the mock read them.
pub(super) async fn watch(mock: Arc<Mock>, first: Config, keys: KeyFiles) {
    let Some(path) = first.path() else { return };
    let mut is_demo = first.is_demo();
    // Comparing the text works wherever file events and times do not, as on a container's mount.
    let mut handled = (Ok(first.text().to_owned()), keys);
    let mut key_files = first.key_files();
    let mut previous = handled.clone();
    loop {
        tokio::time::sleep(TICK).await;
        let read = Config::read(path);
        let seen = (read.clone().map_err(|error| error.to_string()), read_keys(&key_files));
        // An editor may save in several steps, so a change must hold for two readings.
        if std::mem::replace(&mut previous, seen.clone()) != seen || seen == handled {
            continue;
        }
        handled = seen;
        let parsed = read.and_then(|text| Config::parse(path, text));
        if let Ok(config) = &parsed {
            key_files = config.key_files();
            handled.1 = read_keys(&key_files);
        }
        match parsed.and_then(|config| apply(&mock, &config, is_demo).map(|()| config)) {
            Ok(config) => {
                is_demo = config.is_demo();
                mock.events.emit(Event::Reloaded { file: path.display().to_string() });
                mock.setup().warnings(&mock.secrets).for_each(|warning| mock.events.emit(warning));
            }
            Err(error) => mock.events.emit(Event::Error {
                message: format!("not reloaded, so the last good configuration stays. {}", error.with_fix()),
            }),
        }
    }
}

pub(super) fn read_keys(paths: &[PathBuf]) -> KeyFiles {
    paths.iter().map(|path| files::read(path, files::MB).ok()).collect()
}

fn apply(mock: &Mock, config: &Config, was_demo: bool) -> Result<()> {
    if config.is_demo() && !was_demo {
        return Err(Error::new(Code::ConfigInvalid, "The file no longer has a tenant.")
            .hint("restore it, or restart the mock to serve the demo"));
    }
    let setup = Setup::new(config, &mock.options, &mock.secrets)?;
    *mock.setup.write().unwrap_or_else(PoisonError::into_inner) = setup.into();
    mock.recent.touch();
    Ok(())
}
