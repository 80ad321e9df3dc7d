//! Splits a POSIX shell script into commands and words. It runs nothing and expands nothing.
//!
//! `shlex` knows neither `$'…'`, which browsers write, nor which words a shell would expand.

#[derive(Default)]
pub(super) struct Command {
    pub words: Vec<Word>,
    /// Its standard input, if the script spells that out.
    pub input: Option<Word>,
}

#[derive(Default, Clone)]
pub(super) struct Word {
    pub bytes: Vec<u8>,
    /// It has a variable or a substitution, so only running the script would give its bytes.
    pub is_computed: bool,
}

struct Script<'a> {
    rest: &'a [u8],
}

const UNCLOSED: &str = "a quote in the command is never closed, so it may be cut short";
const WORD_ENDS: &[u8] = b" \t\r\n;&|<>";

pub(super) fn commands(script: &[u8]) -> Result<Vec<Command>, &'static str> {
    let mut script = Script { rest: script };
    let mut commands: Vec<Command> = Vec::new();
    let mut command = Command::default();
    // The command that awaits a here-document, that document's last line, and whether it is taken literally.
    let mut awaited: Option<(usize, Word, bool)> = None;
    loop {
        script.skip_blanks();
        match script.rest {
            [b'#', ..] => script.rest = &script.rest[script.rest.iter().take_while(|&&byte| byte != b'\n').count()..],
            [b'<', b'<', after @ ..] if !after.starts_with(b"<") => {
                script.rest = after;
                script.skip_blanks();
                let is_literal = matches!(script.rest, [b'\'' | b'"' | b'\\', ..]);
                awaited = Some((commands.len(), script.word()?, is_literal));
            }
            [b'<' | b'>', ..] | [b'1' | b'2', b'>', ..] => {
                let length = script.rest[1..].iter().take_while(|byte| b"<>&".contains(byte)).count();
                if script.rest[0] == b'<' {
                    command.input = None;
                }
                script.rest = &script.rest[1 + length..];
                script.skip_blanks();
                script.word()?;
            }
            [] | [b'\n' | b';' | b'&' | b'|', ..] => {
                let end = script.next();
                let is_pipe = end == Some(b'|') && !script.rest.starts_with(b"|");
                if !command.words.is_empty() {
                    let input = printed(&command).filter(|_| is_pipe);
                    commands.push(std::mem::replace(&mut command, Command { words: Vec::new(), input }));
                }
                if let Some((index, last_line, is_literal)) = awaited.take_if(|_| end == Some(b'\n')) {
                    let document = script.here_document(&last_line.bytes, is_literal)?;
                    commands.get_mut(index).ok_or("a here-document has no command")?.input = Some(document);
                }
                if end.is_none() {
                    return Ok(commands);
                }
            }
            _ => command.words.push(script.word()?),
        }
    }
}

/// What `printf FORMAT` or `printf %s TEXT` prints. What `echo` prints depends on the shell.
fn printed(command: &Command) -> Option<Word> {
    match &command.words[..] {
        [name, format, text] if name.bytes == b"printf" && format.bytes == b"%s" => Some(text.clone()),
        [name, format] if name.bytes == b"printf" => {
            let mut format_text = Script { rest: &format.bytes };
            let mut word = Word { bytes: Vec::new(), is_computed: format.is_computed };
            while let Some(byte) = format_text.next() {
                match byte {
                    b'\\' => format_text.escape(&mut word),
                    b'%' if format_text.next() != Some(b'%') => return None,
                    _ => word.bytes.push(byte),
                }
            }
            Some(word)
        }
        _ => None,
    }
}

impl Script<'_> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    /// Also a backslash that ends its line, with any spaces that a paste left after it.
    fn skip_blanks(&mut self) {
        let blanks = |bytes: &[u8]| bytes.iter().take_while(|byte| b" \t\r".contains(byte)).count();
        loop {
            self.rest = &self.rest[blanks(self.rest)..];
            match self.rest.strip_prefix(b"\\").and_then(|after| after[blanks(after)..].strip_prefix(b"\n")) {
                Some(next_line) => self.rest = next_line,
                None => return,
            }
        }
    }

    fn word(&mut self) -> Result<Word, &'static str> {
        let mut word = Word::default();
        while let Some(byte) = self.rest.first().copied().filter(|byte| !WORD_ENDS.contains(byte)) {
            self.next();
            match byte {
                b'\'' => self.until(b'\'', &mut word, |_, word, byte| word.bytes.push(byte))?,
                b'"' => self.until(b'"', &mut word, Self::in_double_quotes)?,
                b'$' if self.rest.starts_with(b"'") => {
                    self.next();
                    self.until(b'\'', &mut word, |script, word, byte| match byte {
                        b'\\' => script.escape(word),
                        _ => word.bytes.push(byte),
                    })?;
                }
                b'\\' if self.rest.starts_with(b"\r\n") => self.rest = &self.rest[2..],
                b'\\' => word.bytes.extend(self.next().filter(|&byte| byte != b'\n')),
                _ => self.expandable(&mut word, byte),
            }
        }
        Ok(word)
    }

    fn until(&mut self, quote: u8, word: &mut Word, each: fn(&mut Self, &mut Word, u8)) -> Result<(), &'static str> {
        loop {
            match self.next().ok_or(UNCLOSED)? {
                byte if byte == quote => return Ok(()),
                byte => each(self, word, byte),
            }
        }
    }

    fn in_double_quotes(&mut self, word: &mut Word, byte: u8) {
        match (byte, self.rest) {
            (b'\\', [b'\n' | b'"' | b'\\' | b'$' | b'`', ..]) => {
                word.bytes.extend(self.next().filter(|&byte| byte != b'\n'));
            }
            _ => self.expandable(word, byte),
        }
    }

    /// A substitution is kept whole, so that the quotes and spaces inside it do not end the word.
    fn expandable(&mut self, word: &mut Word, byte: u8) {
        word.bytes.push(byte);
        let (open, close) = match (byte, self.rest) {
            (b'`', _) => (None, b'`'),
            (b'$', [b'(', ..]) => (Some(b'('), b')'),
            (b'$', [next, ..]) => {
                word.is_computed |= next.is_ascii_alphanumeric() || b"_{@*#?$!-".contains(next);
                return;
            }
            _ => return,
        };
        word.is_computed = true;
        let mut depth = usize::from(open.is_none());
        while let Some(inner) = self.next() {
            word.bytes.push(inner);
            depth = depth + usize::from(Some(inner) == open) - usize::from(inner == close);
            if depth == 0 {
                return;
            }
        }
    }

    /// What follows a backslash in `$'…'` or in `printf`'s format.
    fn escape(&mut self, word: &mut Word) {
        if let Some(byte) = self.number(8, 3) {
            return word.bytes.push(byte as u8);
        }
        let Some(letter) = self.next() else { return word.bytes.push(b'\\') };
        match letter {
            b'x' => match self.number(16, 2) {
                Some(byte) => word.bytes.push(byte as u8),
                None => word.bytes.extend(b"\\x"),
            },
            b'u' | b'U' => match self.number(16, if letter == b'u' { 4 } else { 8 }).and_then(char::from_u32) {
                Some(letter) => word.bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
                // Shells differ on half of a surrogate pair.
                None => word.is_computed = true,
            },
            b'c' => word.is_computed = true,
            b'\\' | b'\'' | b'"' | b'?' => word.bytes.push(letter),
            _ => match b"abeEfnrtv".iter().position(|&known| known == letter) {
                Some(index) => word.bytes.push(b"\x07\x08\x1b\x1b\x0c\n\r\t\x0b"[index]),
                None => word.bytes.extend([b'\\', letter]),
            },
        }
    }

    fn number(&mut self, radix: u32, most_digits: usize) -> Option<u32> {
        let digits = self.rest.iter().take(most_digits).map_while(|&byte| char::from(byte).to_digit(radix));
        let (value, count) = digits.fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1));
        self.rest = &self.rest[count..];
        (count > 0).then_some(value)
    }

    fn here_document(&mut self, last_line: &[u8], is_literal: bool) -> Result<Word, &'static str> {
        let mut bytes = Vec::new();
        for line in super::lines(self.rest) {
            self.rest = &self.rest[line.len()..];
            if line.trim_ascii_end() == last_line {
                let is_computed = !is_literal && bytes.iter().any(|byte| b"$`\\".contains(byte));
                return Ok(Word { bytes, is_computed });
            }
            bytes.extend(line);
        }
        Err("its here-document never ends, so it may be cut short")
    }
}
