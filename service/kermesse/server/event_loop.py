"""The event loop to serve on, as uvicorn's `loop` option names it.

Neither of asyncio's own will do on Windows. The proactor closes the listening socket for good when
a connection is reset as it is accepted (https://github.com/python/cpython/issues/93821), and the
selector stops the whole server at its 513th socket. Winloop is uvloop's port, with neither fault.
"""

import sys

EVENT_LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "auto"
