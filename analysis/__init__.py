"""Arrays in, tables out: rankings, trends, bursts, the main path and networks. No I/O."""
