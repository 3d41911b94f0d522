//! `lsp`: the language server on standard input and output, with its jobs on another thread.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use lsp_server::Message;
use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use crate::lsp::{Files, Finding, Job, Server};
use crate::{Limits, Reader};

/// For each of the few questions that a job asks.
const TIME_FOR_A_QUESTION: Duration = Duration::from_secs(3);
const MAX_RULES_BYTES: u64 = 16 << 20;

enum Event {
    Message(Value),
    Finding(Finding),
    End,
}

/// The folder, once one is needed, holds copies of the standard library for the editor to open.
#[derive(Default)]
struct Disk(OnceLock<io::Result<tempfile::TempDir>>);

impl Files for Disk {
    fn read(&self, uri: &str) -> io::Result<String> {
        let path = percent_decode_str(uri.strip_prefix("file://").ok_or(ErrorKind::NotFound)?).decode_utf8_lossy();
        let path = Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path });
        // A pipe or a device could keep the server waiting.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Reader::new(uri, File::open(path)?.take(MAX_RULES_BYTES)).text().map_err(|_| io::Error::other("it is not text"))
    }

    fn show(&self, name: &str, text: &str) -> Option<String> {
        let folder = self.0.get_or_init(|| tempfile::Builder::new().prefix("gridwit-library-").tempdir());
        let path = folder.as_ref().ok()?.path().join(name);
        fs::write(&path, text).ok()?;
        let path = path.to_string_lossy().replace('\\', "/");
        const ESCAPED: &percent_encoding::AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?');
        Some(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)))
    }
}

pub fn serve() -> ExitCode {
    let ((events, inbox), (jobs, queue)) = (mpsc::channel(), mpsc::channel::<Job>());
    let findings = events.clone();
    thread::spawn(move || {
        let limits = Limits::default().timeout(TIME_FOR_A_QUESTION);
        queue.into_iter().try_for_each(|job| findings.send(Event::Finding(job.run(limits))).ok())
    });
    thread::spawn(move || {
        listen(|message| events.send(Event::Message(message)).is_ok());
        events.send(Event::End).is_ok()
    });
    let (mut server, mut is_working) = (Server::with_files(Disk::default()), false);
    for event in inbox {
        let messages = match event {
            Event::Message(message) if message["method"] != "exit" => server.handle(&message),
            Event::Finding(finding) => {
                is_working = false;
                server.finish(finding)
            }
            _ => break,
        };
        let send = |message: Value| serde_json::from_value::<Message>(message)?.write(&mut io::stdout().lock());
        if messages.into_iter().try_for_each(send).is_err() {
            break;
        }
        is_working = is_working || server.next_job().is_some_and(|job| jobs.send(job).is_ok());
    }
    ExitCode::from(u8::from(!server.is_shut_down()))
}

/// Passes on each message, until the input ends or `take` refuses. One that is no JSON-RPC is skipped.
fn listen(take: impl Fn(Value) -> bool) {
    let mut input = io::stdin().lock();
    loop {
        match Message::read(&mut input) {
            Ok(Some(message)) if take(serde_json::json!(message)) => {}
            Err(error) if error.kind() == ErrorKind::InvalidData => eprintln!("gridwit: {error}"),
            _ => return,
        }
    }
}
