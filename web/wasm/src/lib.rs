//! gridwit for the page. Each call takes JSON and gives JSON; `examples/typescript.rs` writes their types for it.

mod calls;
mod chosen;
mod drawing;
mod editing;
mod entries;
mod kit;
mod making;
mod notes;
mod opening;
mod origin;
mod playing;
mod printing;
mod questions;
mod repairs;
mod spans;
mod view;
mod watching;
mod words;

use std::time::Duration;

pub use calls::{Call, Output};
use chosen::Chosen;
use gridwit::Limits;
use gridwit::lsp::Server;
pub use printing::Pages;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::*;

/// The editor's worker also answers its keystrokes, so it cannot think for long.
const TIME_FOR_A_JOB: Duration = Duration::from_millis(300);
/// The page goes through a file one puzzle at a time.
const MAX_PUZZLES: usize = 1000;

/// A row and a column, from 0.
type Cell = (usize, usize);

/// An error is a sentence for the user.
type Reply<T> = Result<T, String>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(text: &str);
    #[wasm_bindgen(js_name = reportWarning)]
    fn report_warning(text: &str);
}

fn decode<T: DeserializeOwned>(json: &str) -> Reply<T> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn encode(value: &impl Serialize) -> Reply<String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Takes a `Call`, and gives an `Output`.
#[wasm_bindgen]
pub fn call(call: &str) -> Result<String, String> {
    encode(&decode::<Call>(call)?.answer()?)
}

/// Takes `Pages`.
#[wasm_bindgen]
pub fn pdf(pages: &str) -> Result<Vec<u8>, String> {
    printing::pdf(decode(pages)?)
}

/// The language server.
#[wasm_bindgen]
pub struct Editor {
    server: Server,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self { server: Server::default().never_blocking() }
    }

    /// Gives a list of messages.
    pub fn handle(&mut self, message: &str) -> Result<String, String> {
        Ok(for_the_page(self.server.handle(&decode(message)?)))
    }

    /// Does one job, if there is any, and gives a list of messages.
    pub fn work(&mut self) -> Option<String> {
        let finding = self.server.next_job()?.run(Limits::default().timeout(TIME_FOR_A_JOB));
        Some(for_the_page(self.server.finish(finding)))
    }
}

fn for_the_page(mut messages: Vec<Value>) -> String {
    fn reword(value: &mut Value) {
        if let Some(Value::String(message)) = value.get_mut("message") {
            *message = words::without_commands(message);
        }
        match value {
            Value::Array(members) => members.iter_mut().for_each(reword),
            Value::Object(members) => members.values_mut().for_each(reword),
            _ => {}
        }
    }
    messages.iter_mut().for_each(reword);
    Value::from(messages).to_string()
}
