"""Long jobs, which run outside the process of the dashboard."""
