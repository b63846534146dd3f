"""The errors that users see as one message, with no traceback."""


class CiteloomError(Exception):
    """A failure whose message names the thing, the value and the next step."""


class DatabaseUnavailableError(CiteloomError):
    """Neo4j cannot be started or reached."""


class BusyError(CiteloomError):
    """Another job is writing to this workspace."""


class BadValueError(CiteloomError, ValueError):
    """`citeloom.clustering` refuses a value. Any other ValueError is a fault of ours."""
