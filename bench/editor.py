"""Times the language server from an edit to its diagnostics."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any


def edit_to_diagnostics(eemc: str, file: Path, edits: int = 40) -> float:
    """The median, in seconds. Each edit adds or removes a fault."""
    with subprocess.Popen([eemc, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        requests, replies = server.stdin, server.stdout

        def send(method: str, params: Any, **more: int) -> None:
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
            requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            requests.flush()

        def receive() -> Any:
            length = int(replies.readline().split(b":")[1])
            replies.readline()
            return json.loads(replies.read(length))

        def await_faults(count: int) -> None:
            while len(receive().get("params", {}).get("diagnostics", [None] * 9)) != count:
                pass

        send("initialize", {"capabilities": {}}, id=1)
        receive()
        send("initialized", {})
        texts = [file.read_text() + "colour = 3\n", file.read_text()]
        document = {"uri": file.as_uri(), "languageId": "toml", "version": 0}
        send("textDocument/didOpen", {"textDocument": {**document, "text": texts[0]}})
        await_faults(1)
        times = []
        for version in range(1, edits + 1):
            time.sleep(0.1)
            start = time.perf_counter()
            change = {"textDocument": {**document, "version": version}, "contentChanges": [{"text": texts[version % 2]}]}
            send("textDocument/didChange", change)
            await_faults(1 - version % 2)
            times.append(time.perf_counter() - start)
        server.kill()
    return statistics.median(times)
