"""How soon the language server answers, by the clock."""

from __future__ import annotations

import json
import statistics
import subprocess
import time
from typing import Any

from timing import GRIDWIT, generated

Message = dict[str, Any]
DOCUMENT: Message = {"uri": "file:///bench.puzzle"}


class Client:
    def __init__(self) -> None:
        server = subprocess.Popen([GRIDWIT, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert server.stdin and server.stdout
        self.input, self.output = server.stdin, server.stdout
        self.timed({"id": 0, "method": "initialize", "params": {"capabilities": {}}})

    def timed(self, message: Message) -> float:
        """Milliseconds to the response, or for a change, to the next diagnostics."""
        body, start = json.dumps(message).encode(), time.perf_counter()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()
        while True:
            length = int(self.output.readline().split()[1])
            reply = json.loads(self.output.read(length + 2))
            version = message["params"].get("textDocument", {}).get("version")
            if reply.get("id") == message.get("id") and reply.get("params", {}).get("version") == version:
                return (time.perf_counter() - start) * 1e3

    def open(self, text: str) -> float:
        document = {**DOCUMENT, "version": 0, "text": text}
        return self.timed({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def type(self, version: int) -> float:
        """Types a stray word on the second line, or takes it out again."""
        span = {"start": {"line": 1, "character": 0}, "end": {"line": 1, "character": 0 if version % 2 else 2}}
        change = {"range": span, "text": "q " * (version % 2)}
        params = {"textDocument": {**DOCUMENT, "version": version}, "contentChanges": [change]}
        return self.timed({"method": "textDocument/didChange", "params": params})

    def ask(self, method: str, line: int) -> float:
        position = {"line": line, "character": 0}
        span = {"start": position, "end": {"line": line + 50, "character": 0}}
        params = {"textDocument": DOCUMENT, "position": position, "range": span}
        return self.timed({"id": 1, "method": f"textDocument/{method}", "params": params})


def measure() -> None:
    for name, text in [
        ("one 9x9 killer", generated("killer --difficulty hard", 1)),
        ("100,000 Sudoku lines", generated("sudoku --difficulty easy --format line", 100) * 1000),
        ("100,000 KenKen 6x6", (generated("kenken --difficulty easy", 100) + "\n") * 1000),
    ]:
        client, last = Client(), text.count("\n") - 1
        opening = client.open(text)
        keys = [client.type(version) for version in range(1, 21)]
        completion, verdict = client.ask("completion", last), client.ask("inlayHint", max(0, last - 50))
        print(f"{name}: open {opening:.1f} ms; keystroke median {statistics.median(keys):.1f}, most {max(keys):.1f} ms")
        print(f"  completion at the end {completion:.1f} ms, and the verdicts there {verdict:.0f} ms")
        client.input.close()
