"""The jobs that more than one page starts."""

from ...jobs.runs.cluster import cluster
from . import reports
from .job_process import Task

FIND_TOPICS = Task("Finding topics", cluster, reports.draw_run)
