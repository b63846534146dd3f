"""The next steps and options that messages name, as the command line spells them."""

from ..core.advice import Step, Wording

STEPS = {
    Step.LOAD: "Add papers with `citeloom load PATH`.",
    Step.CLUSTER: "Make one with `citeloom cluster`.",
    Step.ASSIGN: "`citeloom assign` places new papers.",
    Step.LIST_RUNS: "`citeloom runs` lists them.",
    Step.LIST_TOPICS: "`citeloom topics` lists the topics.",
    Step.LIST_QUERIES: "`citeloom query` lists all.",
    Step.FIND_PAPER: "Search for it in the dashboard: `citeloom app`.",
    Step.REMOVE_FILE: "Take the earlier file out first, with `citeloom remove`.",
    Step.FETCH: "`citeloom fetch` can also get them from OpenAlex.",
    Step.FETCH_AGAIN: "Run `citeloom fetch` again to continue.",
    Step.ENRICH: "`citeloom enrich` can add them from OpenAlex.",
    Step.REVIEW_DUPLICATES: "`citeloom duplicates` lists them, and joins the ones that you choose.",
    Step.RESTART: "Run the command again, which starts it.",
    Step.CONNECT: "`citeloom status` shows how to connect.",
}

# The options whose flag is not simply their Python name.
FLAGS = {"columns": "column", "parameters": "param"}


def _flag(name: str, value: str) -> str:
    return f"--{FLAGS.get(name, name).replace('_', '-')} {value}".rstrip()


COMMAND_LINE = Wording(STEPS, _flag)
