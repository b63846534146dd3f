"""The jobs that more than one page starts."""

from ...jobs.runs.cluster import recluster
from . import reports
from .job_process import Task

FIND_TOPICS = Task("Finding topics", recluster, reports.draw_run)
