//! Splits a byte stream into decoded lines, in bounded memory.

use std::borrow::Cow;
use std::io::{self, Read};

use super::{Span, trimmed_span};
use crate::text::bounds::MAX_LINE_BYTES;

const READ_BYTES: usize = 256 << 10;
const FIRST_READ_BYTES: usize = 16 << 10;
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
/// How much of an overlong line is kept for its report.
const SAMPLE_BYTES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// The line passed the limit, and `text` is only its start.
    pub overlong: bool,
    /// Its bytes are not all text, and `text` has U+FFFD for those that are not.
    pub is_undecodable: bool,
    /// The `>` marks with which a reply quotes it. `text` has spaces for them.
    pub quote: String,
    pub ending: &'static str,
}

/// An input as UTF-8: transcoded if a byte-order mark calls for it, and otherwise as it is.
#[cfg(not(target_family = "wasm"))]
pub type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
/// A browser decodes its own files, and the decoders' tables would be a tenth of the download.
#[cfg(target_family = "wasm")]
pub type Decoded<R> = R;

impl Line {
    pub fn quote_depth(&self) -> usize {
        self.quote.matches('>').count()
    }

    /// Puts back into the text any `>` marks past so many.
    pub fn limit_quote(&mut self, depth: usize) {
        if let Some((first, _)) = self.quote.match_indices('>').nth(depth) {
            let marks = self.quote.split_off(first);
            self.text.replace_range(first..first + marks.len(), &marks);
        }
    }

    /// Its text without the outer spaces.
    pub fn span(&self) -> Span {
        trimmed_span(self.number, &self.text)
    }

    /// The span of `part`, which must be a slice of its text.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(self.number, start, start + part.len())
    }

    /// The first place that could not be decoded, if there is one.
    #[inline]
    pub fn undecodable_span(&self) -> Option<Span> {
        let mark = self.is_undecodable.then(|| self.text.matches([char::REPLACEMENT_CHARACTER, '\0']).next())??;
        Some(self.span_of(mark))
    }

    fn decode(&mut self, bytes: &[u8]) {
        // The strict check is much the quicker.
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        // No text holds a NUL, but binary files do, and so does UTF-16 that has lost its mark.
        self.is_undecodable = matches!(text, Cow::Owned(_)) || bytes.contains(&0);
        self.text.clear();
        self.text.push_str(&text);
    }
}

pub struct Lines<R: ?Sized> {
    /// `buffer[start..end]` is read but not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    lines_read: usize,
    bytes_taken: u64,
    finished: bool,
    /// The last line ended in CR at the end of the buffer, so an LF may still belong to it.
    awaits_lf: bool,
    /// The last read gave all that was asked for.
    is_flowing: bool,
    /// A failure in reading ahead, kept until the lines before it are handed out.
    early_failure: Option<io::Error>,
    input: R,
}

impl<R: Read> Lines<Decoded<R>> {
    pub fn new(input: R) -> Self {
        #[cfg(not(target_family = "wasm"))]
        let input = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            lines_read: 0,
            bytes_taken: 0,
            finished: false,
            awaits_lf: false,
            is_flowing: false,
            early_failure: None,
        }
    }
}

impl<R: Read + ?Sized> Lines<R> {
    /// The bytes that can be had without waiting for the input.
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn bytes_taken(&self) -> u64 {
        self.bytes_taken
    }

    pub fn lines_read(&self) -> usize {
        self.lines_read
    }

    /// Passes over whole lines that the caller took from `buffered`.
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.bytes_taken += bytes as u64;
        self.lines_read += lines;
    }

    /// Reads ahead if the buffer runs low, unless the last read fell short and so the next might wait.
    pub fn top_up(&mut self) {
        if self.is_flowing && !self.finished && self.end - self.start < READ_BYTES / 2 {
            self.early_failure = self.fill().err();
        }
    }

    /// Reads the next line into `line`; false at the end of the input.
    pub fn next_into(&mut self, line: &mut Line) -> io::Result<bool> {
        line.overlong = false;
        let mut searched = 0;
        let length = loop {
            let found = memchr::memchr2(b'\n', b'\r', &self.buffered()[searched..]);
            let length = found.map_or(self.end - self.start, |offset| searched + offset);
            if length > MAX_LINE_BYTES && !line.overlong {
                line.overlong = true;
                let sample = &self.buffered()[..=SAMPLE_BYTES];
                let starts_character = |byte: &u8| !(0x80..0xc0).contains(byte);
                line.decode(&sample[..sample.iter().rposition(starts_character).unwrap_or(SAMPLE_BYTES)]);
            }
            if found.is_some() || (self.finished && (length > 0 || line.overlong)) {
                break length;
            } else if self.finished {
                return Ok(false);
            }
            if line.overlong {
                self.start = self.end;
            }
            searched = self.end - self.start;
            self.fill()?;
        };
        if !line.overlong {
            let bytes = &self.buffered()[..length];
            line.decode(bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes));
        }
        self.skip(length, 0);
        self.awaits_lf = self.buffered() == b"\r";
        line.ending = match self.buffered() {
            [] => "",
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            _ => "\n",
        };
        self.skip(line.ending.len(), 1);
        line.number = self.lines_read;
        Ok(true)
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.read_more()?;
        if self.awaits_lf && self.end > 0 {
            self.awaits_lf = false;
            self.start = usize::from(self.buffer[0] == b'\n');
        }
        Ok(())
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.is_flowing = false;
        self.early_failure.take().map_or(Ok(()), Err)?;
        let room = self.end + if self.end + self.lines_read < 100 { FIRST_READ_BYTES } else { READ_BYTES };
        if self.buffer.len() < room {
            self.buffer.resize(room, 0);
        }
        let count = loop {
            match self.input.read(&mut self.buffer[self.end..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        self.end += count;
        (self.finished, self.is_flowing) = (count == 0, self.end == room);
        Ok(())
    }
}
