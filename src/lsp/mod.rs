//! A language server with no threads and no I/O of its own, so that it also runs in a web page.
//!
//! The host passes on each message of the Language Server Protocol, and sends back what it is given. Between messages
//! it takes [`Job`]s, runs them wherever it likes, and hands back their [`Finding`]s. An edit cancels the jobs that it
//! outdates, and their findings are dropped.
//!
//! ```
//! use serde_json::json;
//!
//! let mut server = gridwit::lsp::Server::default();
//! let document = json!({"uri": "untitled:a", "version": 1, "text": "kenkan 4"});
//! let sent = server.handle(&json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
//! assert_eq!(sent[0]["params"]["diagnostics"][0]["range"]["end"]["character"], 6);
//! while let Some(job) = server.next_job() {
//!     server.finish(job.run(gridwit::Limits::default().guesses(100_000)));
//! }
//! ```

mod buffer;
mod completion;
mod document;
mod files;
mod hover;
mod jobs;
mod names;
mod reports;
mod requests;
mod tokens;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use buffer::Buffer;
use document::Document;
pub use files::Files;
use files::Workspace;
pub use jobs::{Finding, Job};
use requests::Response;
use serde_json::{Value, json};

const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_REQUEST: i32 = -32600;
const INVALID_PARAMS: i32 = -32602;
const REQUEST_CANCELLED: i32 = -32800;
const CONTENT_MODIFIED: i32 = -32801;

/// What the client said of itself.
#[derive(Clone, Copy, Default)]
struct Client {
    /// Whether it can be told to ask again for code lenses, and for inlay hints.
    refreshes: [bool; 2],
    /// It shows both, and wants a verdict in only one.
    prefers_lenses: bool,
}

/// The state of one connection.
#[derive(Default)]
pub struct Server {
    documents: BTreeMap<String, Document>,
    workspace: Workspace,
    client: Client,
    /// The requests that wait for a job.
    held: Vec<Value>,
    /// It numbers the texts that have been seen, and the server's own requests.
    counter: u64,
    is_shut_down: bool,
}

fn uri_of(message: &Value) -> &str {
    message["params"]["textDocument"]["uri"].as_str().unwrap_or_default()
}

fn failure(request: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": request["id"], "error": {"code": code, "message": message}})
}

impl Server {
    /// One that can follow `use "mine.rules"` into files that are not open.
    pub fn with_files(files: impl Files + 'static) -> Self {
        Self { workspace: Workspace::new(Arc::new(files)), ..Self::default() }
    }

    /// Whether the client has asked for `shutdown`.
    pub fn is_shut_down(&self) -> bool {
        self.is_shut_down
    }

    /// Takes a message from the client, and gives those to send to it.
    pub fn handle(&mut self, message: &Value) -> Vec<Value> {
        match message["method"].as_str() {
            Some(method) if message.get("id").is_none() => self.notice(method, message),
            Some(_) => self.answer(message).into_iter().collect(),
            None => Vec::new(),
        }
    }

    /// The most pressing work that is not yet handed out.
    pub fn next_job(&mut self) -> Option<Job> {
        let mut documents: Vec<&mut Document> = self.documents.values_mut().collect();
        documents.sort_by_key(|document| std::cmp::Reverse(document.serial));
        documents.into_iter().find_map(|document| document.next_job(&self.workspace))
    }

    /// Takes what a job found, and gives the messages to send.
    pub fn finish(&mut self, finding: Finding) -> Vec<Value> {
        let is_current = |document: &&mut Document| document.serial == finding.serial;
        let Some(document) = self.documents.values_mut().find(is_current) else { return Vec::new() };
        let mut messages: Vec<Value> =
            document.accept(finding).then(|| reports::published(document)).into_iter().collect();
        if document.is_worth_a_refresh() {
            let methods = ["workspace/codeLens/refresh", "workspace/inlayHint/refresh"];
            for (method, _) in methods.into_iter().zip(self.client.refreshes).filter(|it| it.1) {
                self.counter += 1;
                messages.push(json!({"jsonrpc": "2.0", "id": self.counter, "method": method}));
            }
        }
        messages.extend(std::mem::take(&mut self.held).iter().filter_map(|request| self.answer(request)));
        messages
    }

    /// `None` if the request is held.
    fn answer(&mut self, request: &Value) -> Option<Value> {
        let (method, params) = (request["method"].as_str()?, &request["params"]);
        let result = match (method, requests::handler(method)) {
            _ if self.is_shut_down => return Some(failure(request, INVALID_REQUEST, "the server is shut down")),
            ("initialize", _) => self.initialize(params),
            ("shutdown", _) => {
                (self.is_shut_down, self.documents) = (true, BTreeMap::new());
                Value::Null
            }
            (_, None) => return Some(failure(request, METHOD_NOT_FOUND, "gridwit has no such method")),
            (_, Some(handler)) => {
                let Some(document) = self.documents.get_mut(uri_of(request)) else {
                    return Some(failure(request, INVALID_PARAMS, "the document is not open"));
                };
                match handler(requests::Request { document, params, workspace: &self.workspace, client: self.client }) {
                    Response::Now(result) => result,
                    Response::Later => {
                        self.held.push(request.clone());
                        return None;
                    }
                }
            }
        };
        Some(json!({"jsonrpc": "2.0", "id": request["id"], "result": result}))
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let refreshes =
            ["codeLens", "inlayHint"].map(|it| params["capabilities"]["workspace"][it]["refreshSupport"] == true);
        self.client = Client { refreshes, prefers_lenses: params["initializationOptions"]["verdicts"] == "lenses" };
        json!({"capabilities": requests::capabilities(), "serverInfo": {"name": "gridwit", "version": env!("CARGO_PKG_VERSION")}})
    }

    fn notice(&mut self, method: &str, message: &Value) -> Vec<Value> {
        let (uri, params) = (uri_of(message), &message["params"]);
        let version = params["textDocument"]["version"].as_i64();
        let mut messages = match method {
            "$/cancelRequest" => return self.release(|it| it["id"] == params["id"], REQUEST_CANCELLED),
            "workspace/didChangeWatchedFiles" => return self.read_users_again(uri),
            "textDocument/didOpen" => {
                let buffer = Buffer::new(params["textDocument"]["text"].as_str().unwrap_or_default().into());
                self.replace(Document::new(uri, version, buffer), None)
            }
            "textDocument/didChange" => {
                let Some(old) = self.documents.remove(uri) else { return Vec::new() };
                let changes = params["contentChanges"].as_array().into_iter().flatten();
                let buffer = changes.clone().fold(old.buffer.clone(), |buffer, change| buffer.changed(change));
                let mut document = Document::new(uri, version, buffer);
                document.focus =
                    changes.last().and_then(|it| buffer::number(&it["range"]["start"]["line"])).unwrap_or(old.focus);
                self.replace(document, Some(old))
            }
            "textDocument/didClose" => {
                self.documents.remove(uri);
                self.workspace.set(uri, None);
                vec![reports::published(&Document::new(uri, None, Buffer::new(String::new())))]
            }
            _ => return Vec::new(),
        };
        messages.extend(self.release(|request| uri_of(request) == uri, CONTENT_MODIFIED));
        if uri.ends_with(".rules") {
            messages.extend(self.read_users_again(uri));
        }
        messages
    }

    fn replace(&mut self, mut document: Document, old: Option<Document>) -> Vec<Value> {
        self.counter += 1;
        self.workspace.set(&document.uri, Some(&document.buffer));
        document.start(self.counter, old, &self.workspace);
        let message = reports::published(&document);
        self.documents.insert(document.uri.clone(), document);
        vec![message]
    }

    /// A file of rules has changed, which may change any other document.
    fn read_users_again(&mut self, changed: &str) -> Vec<Value> {
        let is_user = |it: &&Document| it.uri != changed && it.buffer.text().contains(".rules");
        let renewed =
            |old: &Document| Document { focus: old.focus, ..Document::new(&old.uri, old.version, old.buffer.clone()) };
        let users: Vec<Document> = self.documents.values().filter(is_user).map(renewed).collect();
        users.into_iter().flat_map(|document| self.replace(document, None)).collect()
    }

    fn release(&mut self, is_over: impl Fn(&Value) -> bool, code: i32) -> Vec<Value> {
        self.held.extract_if(.., |it| is_over(it)).map(|it| failure(&it, code, "the request is out of date")).collect()
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Server").field("documents", &self.documents.keys()).finish_non_exhaustive()
    }
}
