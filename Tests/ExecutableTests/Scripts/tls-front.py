"""Puts TLS before a loopback server, and a proxy before that. Prints the two ports.

Arguments: the server's port, a certificate with its key, and the `user:password` that the proxy wants.
"""

import base64
import select
import socket
import ssl
import sys
import threading

backend, certificate, login = sys.argv[1:]
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(certificate)


def relay(client, port):
    with client, socket.create_connection(("127.0.0.1", port)) as server:
        while True:
            source = select.select([client, server], [], [])[0][0]
            if not (data := source.recv(65536)):
                return
            (server if source is client else client).sendall(data)


def secure(client):
    relay(context.wrap_socket(client, server_side=True), int(backend))


def tunnel(client):
    """Whatever is asked for, the tunnel leads to our own server."""
    head = b""
    while not head.endswith(b"\r\n\r\n") and (byte := client.recv(1)):
        head += byte
    if b"Basic " + base64.b64encode(login.encode()) not in head:
        return client.sendall(b"HTTP/1.1 407 Who are you\r\n\r\n")
    client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
    relay(client, secure_port)


def listen(serve):
    def quietly(client):
        try:
            serve(client)
        except OSError:
            pass
        client.close()

    def accept():
        while True:
            threading.Thread(target=quietly, args=(listener.accept()[0],)).start()

    listener = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=accept).start()
    return listener.getsockname()[1]


secure_port = listen(secure)
print(secure_port, listen(tunnel), flush=True)
threading.Event().wait()
