"""The web server's process: `python -m howalike.site.web HOST PORT PROCESSES`."""

import sys

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# Enough that downloads and slow uploads do not hold up a survey, and that many answers can wait
# for one commit. On PostgreSQL each thread has a connection.
THREADS = 16


def serve(host: str, port: int, processes: int) -> None:
    Granian(
        "howalike.site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=THREADS,
        backlog=4096,
        backpressure=4096,
        respawn_failed_workers=True,
        respawn_interval=0.5,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    ).serve()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
