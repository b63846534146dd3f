"""Repeats a maintenance pass on a cron timetable."""

import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cronsim import CronSim, CronSimError
from tzlocal import get_localzone

from ..core.advice import option
from ..core.errors import CiteloomError
from ..core.progress import log

NAP_SECONDS = 30  # One long sleep would overrun by the time that a laptop spent suspended.


class Timetable:
    """A cron expression in a time zone: by default, the machine's."""

    def __init__(self, cron: str, timezone: str | None = None) -> None:
        self.cron = cron
        self.zone = _zone(timezone)
        try:
            self.after(datetime.now(UTC))
        except (CronSimError, StopIteration) as error:
            raise CiteloomError(
                f"{cron!r} is no usable cron expression ({str(error) or 'it never comes'}). Give "
                "minute, hour, day, month and weekday, as in '0 3 * * *' for 03:00 every night."
            ) from error

    def after(self, moment: datetime) -> datetime:
        return next(CronSim(self.cron, moment.astimezone(self.zone)))


def schedule(
    timetable: Timetable, run_pass: Callable[[], str], last_pass: datetime | None = None
) -> Iterator[str]:
    """Make passes for ever, and yield a log line for each. A failed one does not stop the next.

    However many were missed since `last_pass`, one pass catches up at once.
    """
    due = timetable.after(last_pass or datetime.now(UTC))
    while True:
        log.info("Next pass: %s", due.isoformat())
        while (wait := due.timestamp() - time.time()) > 0:
            time.sleep(min(wait, NAP_SECONDS))
        try:
            outcome = f"ok: {run_pass()}"
        except Exception as error:
            if not isinstance(error, CiteloomError):
                log.exception("The pass met an unexpected error.")
            outcome = f"failed: {error}"
        now = datetime.now(timetable.zone)
        yield f"{now.isoformat(timespec='seconds')} {outcome}"
        due = timetable.after(now)


def _zone(name: str | None) -> tzinfo:
    try:
        return ZoneInfo(name) if name else get_localzone()
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise CiteloomError(
            f"{name!r} is no time zone. Give a name such as UTC, or "
            f"{option('timezone', 'Europe/Amsterdam')}."
        ) from error
