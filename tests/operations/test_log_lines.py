"""What libraries and crashes would print is JSON too."""

import json
import subprocess
import sys

PROGRAM = """
import logging, threading, warnings
import gevent
from service import logs

class Careless:
    def __del__(self):
        raise KeyError("in a finaliser")

def fail(where):
    raise KeyError(where)

logs.configure("warning")
logs.info("below the level")
logging.getLogger("library").warning("two\\nlines, and half a pair: %s", "\\ud83d")
warnings.warn("a warning")
Careless()
gevent.spawn(fail, "in a greenlet").join()
thread = threading.Thread(target=fail, args=("in a thread",))
thread.start()
thread.join()
fail("at the top")
"""


def test_warnings_and_uncaught_errors_are_one_json_line_each():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)

    library, warning, *errors = map(json.loads, done.stderr.splitlines())
    assert library["message"] == "two\nlines, and half a pair: \\ud83d"
    assert "a warning" in warning["message"]
    assert [(each["level"], each["error"].splitlines()[-1]) for each in errors] == [
        ("error", f"KeyError: '{where}'")
        for where in ("in a finaliser", "in a greenlet", "in a thread", "at the top")
    ]
    assert done.returncode == 1


def test_a_log_that_nobody_reads_any_more_fails_nothing():
    program = (
        "from service import logs; logs.configure('info'); input(); logs.info('x'); print('on')"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        process.stderr.close()
        process.stdin.write(b"\n")
        process.stdin.flush()
        assert process.stdout.read() == b"on\n"
