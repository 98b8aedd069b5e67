"""An HTTP client that a test's threads can share."""

import threading

import httpx


def client_of(url, **transport_options):
    return httpx.Client(base_url=url, transport=_PoolPerThread(transport_options), timeout=60)


class _PoolPerThread(httpx.BaseTransport):
    """In httpcore's pool, one thread may take a connection while another checks its expiry."""

    def __init__(self, options):
        # Loading the system's certificates takes longer than many tests.
        self._options = {"verify": False} | options
        self._pools = {}

    def handle_request(self, request):
        thread = threading.get_ident()
        if thread not in self._pools:
            self._pools[thread] = httpx.HTTPTransport(**self._options)
        return self._pools[thread].handle_request(request)

    def close(self):
        for pool in self._pools.values():
            pool.close()
