//! The parts of a message, in the order in which they were typed.

use std::path::{Path, PathBuf};

use base64::prelude::*;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::emissar::a2a::draft::{DraftPart, Members, Written};
use crate::emissar::a2a::{Content, Part};
use crate::error::{Code, Error, Result};
use crate::files::{self, MB};
use crate::http::Scheme;
use crate::ui::shell;

pub struct PartArgs(Vec<Piece>);

/// What clap parses. [`PartArgs`] puts it back in order.
#[derive(Args)]
struct Flags {
    /// A field: KEY=TEXT for a string, KEY:=JSON for any other value. Together they make one data part
    #[arg(value_name = "FIELD", value_parser = parse_field)]
    fields: Vec<Field>,
    /// A text part; repeatable
    #[arg(long, allow_hyphen_values = true)]
    text: Vec<String>,
    /// A data part from a JSON file, or from standard input for `-`; repeatable
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// A file part from a path or a URL; repeatable. Front Door refuses these
    #[arg(long, value_name = "PATH|URL")]
    file: Vec<String>,
    /// The media type of the part just before it
    #[arg(long, value_name = "TYPE")]
    media_type: Vec<String>,
}

#[derive(Clone)]
struct Field {
    typed: String,
    name: String,
    value: Written,
}

enum Piece {
    Field(Field),
    Text(String),
    Data(PathBuf),
    File(String),
    MediaType(String),
}

const MAX_FILE_BYTES: usize = 32 * MB;

impl PartArgs {
    /// The parts as Front Door would have read them.
    pub fn to_parts(&self) -> Result<Vec<Part>> {
        let parts: serde_json::Result<_> = self.to_draft_parts()?.into_iter().map(DraftPart::into_part).collect();
        parts.map_err(|error| {
            Error::new(Code::FileUnreadable, "The JSON of --data or of a field cannot be used.")
                .cause(error)
                .hint("keep numbers within a double's range, strings valid Unicode, and nesting under 128 levels")
        })
    }

    /// With nothing given it is one empty data part, which is enough to name a skill.
    pub fn to_draft_parts(&self) -> Result<Vec<DraftPart>> {
        let mut parts: Vec<DraftPart> = Vec::new();
        let mut fields = Members::new();
        let mut place_of_fields = None;
        let mut previous = None;
        for piece in &self.0 {
            match piece {
                Piece::Field(field) => {
                    place_of_fields.get_or_insert(parts.len());
                    if fields.insert(field.name.clone(), field.value.clone()).is_some() {
                        return Err(Error::usage(format!("The field `{}` is given twice.", field.name))
                            .hint("give it once; a list is KEY:='[1, 2]'"));
                    }
                }
                Piece::Text(text) => parts.push(DraftPart::Plain(Part::text(text))),
                Piece::Data(path) => parts.push(DraftPart::data(read_json(path)?)),
                Piece::File(place) => parts.push(DraftPart::Plain(file_part(place)?)),
                Piece::MediaType(media_type) => match (previous, parts.last_mut()) {
                    (Some(&Piece::Text(_) | &Piece::Data(_) | &Piece::File(_)), Some(part)) => {
                        part.set_media_type(media_type)
                    }
                    _ => {
                        return Err(Error::usage("--media-type has no part to describe.")
                            .hint("put it right after --text, --data or --file"));
                    }
                },
            }
            previous = Some(piece);
        }
        if let Some(index) = place_of_fields.or(parts.is_empty().then_some(0)) {
            parts.insert(index, DraftPart::data(Written::object(&fields)));
        }
        Ok(parts)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The arguments that send the same parts again.
    pub fn repeated(&self) -> Vec<String> {
        let words = self.0.iter().flat_map(|piece| match piece {
            Piece::Field(field) => vec![field.typed.clone()],
            Piece::Text(text) => shell::flag("--text", text),
            Piece::Data(path) => shell::flag("--data", path.display()),
            Piece::File(place) => shell::flag("--file", place),
            Piece::MediaType(media_type) => shell::flag("--media-type", media_type),
        });
        words.collect()
    }
}

impl FromArgMatches for PartArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = Flags::from_arg_matches(matches)?;
        let indices = |id| matches.indices_of(id).into_iter().flatten();
        let mut pieces: Vec<_> = (indices("fields").zip(flags.fields.into_iter().map(Piece::Field)))
            .chain(indices("text").zip(flags.text.into_iter().map(Piece::Text)))
            .chain(indices("data").zip(flags.data.into_iter().map(Piece::Data)))
            .chain(indices("file").zip(flags.file.into_iter().map(Piece::File)))
            .chain(indices("media_type").zip(flags.media_type.into_iter().map(Piece::MediaType)))
            .collect();
        pieces.sort_by_key(|(place, _)| *place);
        Ok(Self(pieces.into_iter().map(|(_, piece)| piece).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl Args for PartArgs {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

fn parse_field(typed: &str) -> Result<Field, String> {
    let (name, text) =
        typed.split_once('=').ok_or("write a field as KEY=TEXT or KEY:=JSON; free text goes after --text")?;
    let (name, value) = match name.strip_suffix(':') {
        Some(name) => (
            name,
            Written::parse(text.into())
                .map_err(|_| format!("what follows := is not JSON; for a string, write {name}={text}"))?,
        ),
        None => (name, Written::string(text)),
    };
    if name.is_empty() {
        return Err("the field has no name".into());
    }
    Ok(Field { typed: typed.into(), name: name.into(), value })
}

fn read_json(path: &Path) -> Result<Written> {
    let text = files::read_text(path, MAX_FILE_BYTES).map_err(|error| {
        match path.to_string_lossy().starts_with(['{', '[']) {
            true => {
                error.hint("--data takes a file; give fields as KEY=TEXT and KEY:=JSON, or pipe the JSON to `--data -`")
            }
            false => error,
        }
    })?;
    Written::parse(text).map_err(|error| {
        Error::new(Code::FileUnreadable, format!("{} is not JSON.", files::name(path)))
            .cause(error)
            .hint("it must hold one JSON value, with no comments or trailing commas")
    })
}

fn file_part(place: &str) -> Result<Part> {
    if Scheme::of(place).is_some() {
        return Ok(Part::new(Content::Url(place.into())));
    }
    let path = Path::new(place);
    let content = Content::Raw(BASE64_STANDARD.encode(files::read(path, MAX_FILE_BYTES)?));
    Ok(Part { filename: path.file_name().map(|name| name.to_string_lossy().into()), ..Part::new(content) })
}
