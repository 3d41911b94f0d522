//! Splits a byte stream into decoded lines, in bounded memory.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Span, trimmed_span};
use crate::bounds::MAX_LINE_BYTES;

/// A browser decodes its own files, and the decoders' tables would be a tenth of the download.
const IS_UTF8_ONLY: bool = cfg!(target_family = "wasm");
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
    pub ending: &'static str,
}

impl Line {
    /// Its text without the outer spaces.
    pub fn span(&self) -> Span {
        trimmed_span(self.number, &self.text)
    }

    /// The span of `part`, which must be a slice of its text.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(self.number, start, start + part.len())
    }
}

pub struct Lines<R: ?Sized> {
    /// `buffer[start..end]` is read but not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    utf16: Option<Decoder>,
    lines_read: usize,
    bytes_taken: u64,
    started: bool,
    finished: bool,
    /// The last line ended in CR at the end of the buffer, so an LF may still belong to it.
    awaits_lf: bool,
    binary: bool,
    /// The last read gave all that was asked for.
    is_flowing: bool,
    /// A failure in reading ahead, kept until the lines before it are handed out.
    early_failure: Option<io::Error>,
    input: R,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            utf16: None,
            lines_read: 0,
            bytes_taken: 0,
            started: false,
            finished: false,
            awaits_lf: false,
            binary: false,
            is_flowing: false,
            early_failure: None,
        }
    }
}

impl<R: Read + ?Sized> Lines<R> {
    /// Whether the stream opens like something other than text. Known after the first read.
    pub fn is_binary(&self) -> bool {
        self.binary
    }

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
                decode(&self.buffered()[..SAMPLE_BYTES], &mut line.text);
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
            if self.binary {
                (self.finished, self.start) = (true, self.end);
                return Ok(false);
            }
        };
        if !line.overlong {
            let bytes = &self.buffered()[..length];
            decode(bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes), &mut line.text);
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
        let fresh = self.end;
        self.read_more()?;
        if !self.started {
            self.started = true;
            return self.detect_encoding();
        }
        self.transcode(fresh);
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

    fn detect_encoding(&mut self) -> io::Result<()> {
        if self.end == 1 && self.buffer[0] >= 0xfe {
            self.read_more()?;
        }
        self.utf16 = match self.buffered() {
            _ if IS_UTF8_ONLY => None,
            [0xff, 0xfe, ..] => Some(UTF_16LE.new_decoder_with_bom_removal()),
            [0xfe, 0xff, ..] => Some(UTF_16BE.new_decoder_with_bom_removal()),
            _ => None,
        };
        self.transcode(0);
        let opening = &self.buffer[..self.end.min(1024)];
        // One stray NUL is a damaged line, which costs only its own puzzle.
        let zeros = memchr::memchr_iter(0, opening).count();
        self.binary = zeros > 1 || (zeros == 1 && str::from_utf8(opening).is_err()) || opening.starts_with(b"%PDF-");
        Ok(())
    }

    /// Turns the UTF-16 from `fresh` on into UTF-8.
    fn transcode(&mut self, fresh: usize) {
        let (false, Some(decoder)) = (IS_UTF8_ONLY, &mut self.utf16) else { return };
        let mut text = String::with_capacity(2 * (self.end - fresh) + 16);
        // The capacity covers the worst case, so all of the input is taken.
        let _ = decoder.decode_to_string(&self.buffer[fresh..self.end], &mut text, self.finished);
        self.buffer.truncate(fresh);
        self.buffer.extend_from_slice(text.as_bytes());
        self.end = self.buffer.len();
    }
}

fn decode(bytes: &[u8], text: &mut String) {
    text.clear();
    match str::from_utf8(bytes) {
        Ok(valid) => text.push_str(valid),
        Err(_) if IS_UTF8_ONLY => text.push_str(&String::from_utf8_lossy(bytes)),
        Err(_) => text.push_str(&WINDOWS_1252.decode_without_bom_handling(bytes).0),
    }
}
