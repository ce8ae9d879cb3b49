"""A stand-in for an OpenAI-compatible endpoint, on loopback."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


def plan(*steps, **more):
    return json.dumps({"steps": steps, **more})


def completion(finish="stop", usage=None, **message):
    """A whole answer, for an endpoint with habits."""
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
    return {"choices": [choice], "usage": usage}


class MockModel:
    """Gives `answers` in turn, and the last one for good.

    An answer is the message's text, a whole body, an HTTP status alone or with its message, or a
    function of the request that gives one. `...` is blank lines without end.
    """

    def __init__(self, *answers, models=("tiny",)):
        self.requests = []
        self.keys = []
        self.headers = []
        self.moved_to = ""
        self.asked = Event()
        self.closing = Event()
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.reply(200, {"object": "list", "data": [{"id": name} for name in models]})

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                answer = answers[min(len(mock.requests), len(answers) - 1)]
                mock.requests.append(request)
                mock.keys.append(self.headers["Authorization"])
                mock.headers.append(str(self.headers))
                mock.asked.set()
                answer = answer(request) if callable(answer) else answer
                if answer is ...:
                    self.send_response(200)
                    self.end_headers()
                    with suppress(OSError):
                        while not mock.closing.wait(0.02):
                            self.wfile.write(b"\n")
                elif isinstance(answer, int):
                    self.reply(answer, {"error": {"message": self.headers["Authorization"]}})
                elif isinstance(answer, tuple):
                    self.reply(answer[0], {"error": {"message": answer[1]}})
                elif isinstance(answer, dict):
                    self.reply(200, answer)
                elif answer is not None:
                    choice = {"index": 0, "message": {"role": "assistant", "content": answer}}
                    usage = {"prompt_tokens": 500, "completion_tokens": 50}
                    self.reply(200, {"choices": [choice], "usage": usage})

            def reply(self, status, body):
                data = json.dumps(body).encode()
                self.send_response(status)
                self.send_header("Location", f"{mock.moved_to}/chat/completions")
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def hang(self, _request):
        self.closing.wait()

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
