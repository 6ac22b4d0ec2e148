"""The loopback server that makes the explorer's page for any text."""

import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from conll05._support.errors import Conll05Error, InputError
from conll05.explorer.page import EXAMPLES, LONGEST_TEXT, atoms_of, render_glossary, render_page, render_refusal
from conll05.pipeline import Labeler

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; form-action 'self'"


class Explorer(ThreadingHTTPServer):
    def __init__(self, labeler: Labeler, port: int = 0) -> None:
        # Any compiling, or any fault in the model, should come before the first visit.
        render_page(labeler, EXAMPLES[0])
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise Conll05Error(f"port {port} cannot be used ({error.strerror}); choose another with --port") from None
        self.labeler, self.lock = labeler, threading.Lock()
        self.address = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser that moved on is no error
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Explorer
    timeout = 20

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        # Another site's name that resolves to this machine must not be able to read the page.
        if self.headers.get("Host", "localhost").partition(":")[0] not in ("127.0.0.1", "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN, "Use 127.0.0.1 or localhost")
        if address.path == "/glossary":
            return self._send(render_glossary(atoms_of(self.server.labeler)))
        if address.path not in ("/", "/export"):
            return self.send_error(HTTPStatus.NOT_FOUND)
        query = dict(parse_qsl(address.query, keep_blank_values=True))
        is_export = address.path == "/export"
        text = query.get("text", EXAMPLES[0])
        try:
            with self.server.lock:
                page = render_page(self.server.labeler, text, live=not is_export, view=query.get("view", ""))
        except InputError as error:
            return self._send(render_refusal(text, str(error)), HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        except Conll05Error as error:
            return self._send(render_refusal(text, str(error)), HTTPStatus.INTERNAL_SERVER_ERROR)
        return self._send(page, is_download=is_export)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code == HTTPStatus.REQUEST_URI_TOO_LONG:  # the text was too long even to be read
            explain = f"The text is too long: the limit is {LONGEST_TEXT} characters"
        super().send_error(code, message, explain)

    def _send(self, page: str, status: HTTPStatus = HTTPStatus.OK, is_download: bool = False) -> None:
        body = page.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", _POLICY)
        if is_download:
            self.send_header("Content-Disposition", 'attachment; filename="explanation.html"')
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self) -> None:
        self.send_error(HTTPStatus.METHOD_NOT_ALLOWED, "No request body is read; use GET /?text=...")

    def log_message(self, format: str, *arguments: Any) -> None:
        """Log nothing, since the requests hold students' sentences."""
