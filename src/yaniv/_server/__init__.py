"""Tables over HTTP and WebSocket, and the files of the browser client."""
