//! The language server: over real pipes, and its core alone where the order of events matters.

mod files;
mod protocol;

use std::io::BufReader;
use std::process::{Child, ChildStdout};

use gridwit::lsp::Server;
use serde_json::{Value, json};

const URI: &str = "file:///puzzles/a.puzzle";
const KENKEN: &str = "kenken 3\n3+ r1c1 r1c2\n3× r1c3 r2c3\n6× r2c1 r3c1\n6+ r2c2 r3c2 r3c3\n";

struct Client {
    child: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    diagnostics: Value,
    capabilities: Value,
    /// Those that the server has made.
    requests: Vec<Value>,
}

/// What a client like VS Code announces, but for refreshes, without which a verdict is awaited.
fn capabilities() -> Value {
    json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}, "textDocument": {
        "publishDiagnostics": {"relatedInformation": true},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": {"valueSet": [23]}},
    }})
}

fn initialize(capabilities: &Value) -> Value {
    json!({"id": 0, "method": "initialize", "params": {"capabilities": capabilities}})
}

/// Does all the jobs, and gives what they send.
fn work(server: &mut Server) -> Vec<Value> {
    let mut sent = Vec::new();
    while let Some(job) = server.next_job() {
        sent.extend(server.finish(job.run(Default::default())));
    }
    sent
}

fn opening(uri: &str, text: &str) -> Value {
    json!({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "version": 1, "text": text}}})
}

fn request(uri: &str, method: &str, line: usize, character: usize) -> Value {
    let position = json!({"line": line, "character": character});
    let range = json!({"start": position, "end": {"line": line + 9, "character": 0}});
    let params = json!({"textDocument": {"uri": uri}, "position": position, "range": range});
    json!({"id": 1, "method": format!("textDocument/{method}"), "params": params})
}

fn change(range: &Value, text: &str) -> Value {
    let params =
        json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"range": range, "text": text}]});
    json!({"method": "textDocument/didChange", "params": params})
}

impl Client {
    fn spawn() -> Self {
        let mut child = crate::common::command("lsp").spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self {
            child,
            output,
            uri: URI.into(),
            diagnostics: Value::Null,
            capabilities: Value::Null,
            requests: Vec::new(),
        }
    }

    fn open(uri: &str, text: &str) -> Self {
        Self::open_with(&capabilities(), uri, text)
    }

    fn open_with(capabilities: &Value, uri: &str, text: &str) -> Self {
        let mut client = Self::spawn();
        (client.uri, client.capabilities) = (uri.into(), client.call(initialize(capabilities))["capabilities"].take());
        assert_eq!(client.capabilities["positionEncoding"], "utf-16");
        client.send(json!({"method": "initialized", "params": {}}));
        client.send(opening(uri, text));
        client
    }

    fn send(&mut self, message: Value) {
        let message: lsp_server::Message = serde_json::from_value(message).unwrap();
        message.write(self.child.stdin.as_mut().unwrap()).unwrap();
    }

    /// The next message. All but a response is also noted.
    fn receive(&mut self) -> Value {
        let message = json!(lsp_server::Message::read(&mut self.output).unwrap().unwrap());
        match message["method"].as_str() {
            Some(_) if message.get("id").is_some() => self.requests.push(message.clone()),
            Some(_) if message["params"]["uri"] == self.uri => {
                self.diagnostics = message["params"]["diagnostics"].clone()
            }
            _ => {}
        }
        message
    }

    fn response(&mut self, request: Value) -> Value {
        self.send(request);
        std::iter::repeat_with(|| self.receive()).find(|message| message.get("method").is_none()).unwrap()
    }

    fn call(&mut self, request: Value) -> Value {
        let mut response = self.response(request);
        assert_eq!(response["error"], Value::Null);
        response["result"].take()
    }

    fn error_code(&mut self, request: Value) -> Value {
        self.response(request)["error"]["code"].take()
    }

    fn exit_code(&mut self) -> Option<i32> {
        self.send(json!({"method": "exit"}));
        self.child.wait().unwrap().code()
    }

    fn ask(&mut self, method: &str, line: usize, character: usize) -> Value {
        self.call(request(&self.uri, method, line, character))
    }

    fn hover(&mut self, line: usize, character: usize) -> String {
        self.ask("hover", line, character)["contents"]["value"].as_str().unwrap_or_default().into()
    }

    fn verdict(&mut self) -> Value {
        self.ask("codeLens", 0, 0)[0]["command"]["title"].take()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.child.stdin.take();
        self.child.wait().unwrap();
    }
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap()).collect()
}

#[test]
fn a_draft_is_completed_when_actions_are_asked_for() {
    let mut client = Client::open(URI, "sudoku 4\nthermo r1c1..r1c3\n");
    assert_eq!(client.verdict(), "several solutions");
    let line = client.diagnostics[0]["range"]["start"]["line"].as_u64().unwrap() as usize;
    let mut asked = request(URI, "codeAction", line, 0);
    asked["params"]["context"] = json!({"triggerKind": 1});
    let action = client.call(asked).as_array().unwrap().last().unwrap().clone();
    assert_eq!(action["title"], "Complete the draft with its own rules");
    let edit = &action["edit"]["changes"][URI][0];
    client.send(change(&edit["range"], edit["newText"].as_str().unwrap()));
    assert!(client.verdict().as_str().unwrap().starts_with("one solution"));
}

#[test]
fn a_repair_stands_on_its_clue_and_its_quick_fix_mends_the_puzzle() {
    let mut client = Client::open(URI, &KENKEN.replace("6×", "8×"));
    assert_eq!(client.verdict(), "no solution");
    assert_eq!(client.diagnostics[0]["range"]["start"], json!({"line": 3, "character": 0}));
    let actions = client.ask("codeAction", 3, 0);
    assert_eq!(each(&actions, "title"), ["Change `8×` to `6×`"]);
    let edit = &actions[0]["edit"]["changes"][URI][0];
    client.send(change(&edit["range"], edit["newText"].as_str().unwrap()));
    assert_eq!(client.verdict(), "one solution, easy");
    assert_eq!(client.diagnostics, json!([]));
    assert_eq!(each(&client.ask("inlayHint", 0, 0), "label"), ["one solution, easy"]);
}

#[test]
fn positions_count_utf16_units() {
    let mut client = Client::open(URI, "\u{feff}latin 3\r\nrequire \"🙂×÷\" r1c1 < nobody\r\n");
    client.ask("documentSymbol", 0, 0);
    let tokens = client.ask("semanticTokens/full", 0, 0)["data"].take();
    assert_eq!(tokens.as_array().unwrap()[15..25], json!([0, 8, 6, 1, 0, 0, 7, 4, 3, 0]).as_array().unwrap()[..]);
    let range = client.diagnostics[0]["range"].clone();
    assert_eq!(range, json!({"start": {"line": 1, "character": 22}, "end": {"line": 1, "character": 28}}));
    client.send(change(&range, "r1c2"));
    assert_eq!(client.verdict(), "several solutions");
    assert_eq!(client.hover(1, 23), "r1c2 can be 2 or 3.");
}

#[test]
fn an_error_has_its_related_places() {
    let mut client = Client::open(URI, "kenken 2\n3+ r1c1 r1c2\n2* r1c2 r2c2\n2 r2c1");
    client.ask("documentSymbol", 0, 0);
    let error = &client.diagnostics[0];
    assert_eq!((&error["code"], &error["severity"]), (&json!("gridwit::overlapping_cages"), &json!(1)));
    assert_ne!(error["relatedInformation"][0]["location"]["range"]["start"]["line"], error["range"]["start"]["line"]);
}

#[test]
fn hover_tells_of_keywords_cages_and_cells() {
    let mut client = Client::open(
        URI,
        "sudoku 4\ngrid\n  1 . | . .\n  . . | . .\n  ----+----\n  . . | . .\n  . . | . .\n5+ r4c1 r4c2\nthermo r1c2..r1c4",
    );
    assert!(client.hover(7, 0).ends_with("2 combinations: 1 4, 2 3"));
    assert!(client.hover(8, 2).contains("less than"), "{}", client.hover(8, 2));
    assert_eq!(client.hover(2, 4), "r1c2 is 2.");
    assert!(client.hover(5, 2).starts_with("r3c1 "));
    assert!(client.hover(0, 1).contains("every row, column and box"));
}

#[test]
fn completion_knows_kinds_keywords_and_functions() {
    let mut client = Client::open(URI, "board 3\nuse kakuro\nlet corner = r1c1\nrequire co\nwhi");
    let mut labels = |line, character| each(&client.ask("completion", line, character), "label").join(" ") + " ";
    assert!(labels(1, 5).contains("star-battle ") && !labels(1, 5).contains("thermo"));
    assert!(["corner ", "count_distinct ", "white_dot "].iter().all(|name| labels(3, 10).contains(name)));
    assert!(labels(4, 3).contains("white-dot ") && !labels(4, 3).contains("count_distinct"));
}

#[test]
fn definitions_are_found_in_files_of_rules_which_count_as_they_are_typed() {
    let folder = tempfile::Builder::new().prefix("my puzzles").tempdir().unwrap();
    let rule = "# Mine\nrule goes-up(a: cell, b: cell):\n    \"It rises.\"\n    a < b\n";
    std::fs::write(folder.path().join("mine.rules"), rule).unwrap();
    let uri = |name: &str| format!("file://{}/{name}", folder.path().display()).replace(' ', "%20");
    let mut client = Client::open(&uri("a.puzzle"), "latin 2\nuse \"mine.rules\"\ngoes_up r1c1 r1c2\nzipper r1c1 r2c1");
    let found = client.ask("definition", 2, 3);
    assert_eq!(
        (&found["uri"], &found["range"]["start"]),
        (&json!(uri("mine.rules")), &json!({"line": 1, "character": 5}))
    );
    let library = client.ask("definition", 3, 3)["uri"].take();
    assert!(std::fs::read_to_string(&library.as_str().unwrap()[7..]).unwrap().contains("rule zipper"));
    assert_eq!(client.hover(2, 10), "r1c1 is 1.");
    client.send(opening(&uri("mine.rules"), &rule.replace('<', ">")));
    assert_eq!(client.hover(2, 10), "r1c1 is 2.");
}

#[test]
fn it_formats_outlines_draws_and_shuts_down() {
    let mut client = Client::open(URI, "LATIN  2\ntitle \"First\"\nlet a = r1c1\n\nsudoku 4");
    assert_eq!(client.ask("formatting", 0, 0)[0]["newText"], "latin 2\ntitle \"First\"\nlet a = r1c1\n\nsudoku 4\n");
    let outline = client.ask("documentSymbol", 0, 0);
    assert_eq!(
        (each(&outline, "name"), each(&outline[0]["children"], "name")),
        (vec!["First", "sudoku 4x4"], vec!["a"])
    );
    let picture =
        client.call(json!({"id": 2, "method": "gridwit/picture", "params": request(URI, "", 4, 0)["params"]}));
    assert!(
        picture["svg"].as_str().unwrap().starts_with("<svg") && picture["rules"][0].as_str().unwrap().contains("box")
    );
    client.call(json!({"id": 9, "method": "shutdown"}));
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn the_last_puzzle_of_a_long_file_gets_its_verdict() {
    let mut client = Client::open(URI, &(format!("{KENKEN}\n").repeat(3000) + "latin 3"));
    assert_eq!(each(&client.ask("inlayHint", 17_994, 0), "label"), ["one solution, easy", "several solutions"]);
}

#[test]
fn an_edit_cancels_the_job_and_its_finding_is_never_shown() {
    let mut server = Server::default();
    server.handle(&opening(URI, "latin 2\ngiven 1 r1c1\ngiven 2 r2c2"));
    let stale = server.next_job().unwrap().run(Default::default());
    assert_eq!(server.handle(&request(URI, "codeLens", 0, 0)), [Value::Null; 0]);
    let sent = server.handle(&change(&Value::Null, KENKEN));
    assert_eq!(sent[1]["error"]["code"], -32801);
    assert_eq!(server.finish(stale), [Value::Null; 0]);
    let job = server.next_job().unwrap();
    server.handle(&change(&Value::Null, "latin 2"));
    assert_eq!(server.finish(job.run(Default::default())), [Value::Null; 0]);
}

#[test]
fn no_rule_is_unrolled_while_a_message_is_handled_and_only_the_last_text_is_read() {
    let text = |name: &str| format!("latin 3\nrule up(a: cell): a > 1\n{name} r1c1\n");
    let mut server = Server::default().never_blocking();
    assert_eq!(server.handle(&opening(URI, &text("up"))), [Value::Null; 0]);
    let stale = server.next_quick_job().unwrap();
    for method in ["formatting", "codeAction", "codeLens"] {
        assert_eq!(server.handle(&request(URI, method, 0, 0)), [Value::Null; 0], "{method}");
    }
    for method in ["completion", "semanticTokens/full", "definition"] {
        assert!(server.handle(&request(URI, method, 2, 1))[0].get("result").is_some(), "{method}");
    }
    let ended = server.handle(&change(&Value::Null, &text("u")));
    assert_eq!(ended.iter().map(|it| &it["error"]["code"]).collect::<Vec<_>>(), [-32801; 3]);
    server.handle(&change(&Value::Null, &text("nonsense")));
    assert_eq!(server.finish(stale.run(Default::default())), [Value::Null; 0]);
    let sent = work(&mut server);
    assert_eq!(sent.len(), 1);
    assert!(sent[0]["params"]["diagnostics"][0]["message"].as_str().unwrap().contains("nonsense"));
}

#[test]
fn a_puzzle_keeps_its_verdict_across_edits_below_it() {
    let mut server = Server::default().never_blocking();
    server.handle(&opening(URI, KENKEN));
    work(&mut server);
    for comment in ["#", "# a"] {
        server.handle(&change(&Value::Null, &format!("{KENKEN}latin 0\n{comment}")));
    }
    let reading = server.next_quick_job().unwrap();
    server.finish(reading.run(Default::default()));
    assert!(server.next_job().is_none());
    let lenses = server.handle(&request(URI, "codeLens", 0, 0));
    assert_eq!(lenses[0]["result"][0]["command"]["title"], "one solution, easy");
}

#[test]
fn completion_keeps_to_its_own_puzzle_while_the_text_is_unread() {
    let mut server = Server::default().never_blocking();
    server.handle(&opening(URI, "latin 2\nlet older = r1c1\nlatin 3\nlet second = r1c1\nrequire s"));
    let sent = server.handle(&request(URI, "completion", 4, 9));
    let labels = each(&sent[0]["result"], "label");
    assert!(labels.contains(&"second") && !labels.contains(&"older"));
}

#[test]
fn half_typed_text_gets_an_answer_to_every_request() {
    let methods =
        ["hover", "completion", "definition", "formatting", "documentSymbol", "codeAction", "semanticTokens/full"];
    let texts = [
        "latin 3\nrule up(a: cell):\n    \"🙂 \\\" {a}\"\n    all(a < b for b in [r1c1..r1c2])\nup (0,1)\n6÷ r2c1 r2c2\n",
        "\u{feff}sudoku 4\r\ngrid\r\n1.|..\r..|..\r\n--+--\n..|..\n..|.4\nuse kakuro\nuse \"../a.rules\" # é\n",
    ];
    let mut server = Server::default();
    for text in texts.iter().flat_map(|text| text.char_indices().map(|(end, _)| &text[..end])) {
        server.handle(&opening(URI, text));
        while let Some(job) = server.next_job() {
            server.finish(job.run(gridwit::Limits::default().guesses(100)));
        }
        let last = text.lines().count();
        for (method, line) in
            methods.into_iter().flat_map(|it| (last.saturating_sub(1)..last + 2).map(move |line| (it, line)))
        {
            for character in [0, 1, 5, 6, 99] {
                let sent = server.handle(&request(URI, method, line, character));
                assert!(sent[0].get("result").is_some(), "{method} in {text:?}: {sent:?}");
            }
        }
    }
}
