"""The plainest of static hosts, on loopback: it knows two media types, and caches for a day."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


class StaticHost:
    def __init__(self, folder, path="/"):
        self.folder, self.asked = folder, []
        self.alter = lambda path, content: content  # None hangs up
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                host.answer(self)

            def log_message(self, *parts):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *request: None  # a browser that hung up
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + path
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def answer(self, request):
        path = unquote(urlsplit(request.path).path)
        self.asked.append(path)
        file = self.folder / (f"{path}index.html" if path.endswith("/") else path).lstrip("/")
        if file.is_dir():
            request.send_response(301)
            request.send_header("Location", f"{request.path}/")
            request.end_headers()
        elif not file.is_file():
            request.send_error(404)
        elif (content := self.alter(path, file.read_bytes())) is not None:
            request.send_response(200)
            request.send_header("Content-Type", TYPES.get(file.suffix[1:], "text/plain"))
            request.send_header("Content-Length", str(len(content)))
            request.send_header("Cache-Control", "max-age=86400")
            request.end_headers()
            request.wfile.write(content)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
