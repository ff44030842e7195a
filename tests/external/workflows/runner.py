"""A small stand-in for GitHub's runner. It runs scripts for real, and imitates the few actions that they use."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import yaml


def load(text):
    """Every value stays a string, as it does on its way to a step."""
    return yaml.load(text, Loader=yaml.BaseLoader)


def evaluate(expression, context):
    """Knows names, quoted texts, ==, !=, && and ||."""

    def value(term):
        if comparison := re.fullmatch(r"(.+) ([=!])= (.+)", term):
            return (value(comparison[1]) == value(comparison[3])) == (comparison[2] == "=")
        return term[1:-1] if term.startswith("'") else context[term]

    for choice in expression.split(" || "):
        for term in choice.split(" && "):
            if not (result := value(term)):
                break
        if result:
            break
    return result


def filled(table, context):
    return {
        key: re.sub(r"\$\{\{ (.+?) \}\}", lambda found: evaluate(found[1], context), text)
        for key, text in table.items()
    }


class Failed(Exception):
    pass


class Job:
    """`store` holds caches and artifacts, which outlive a job. `programs` come first on the PATH."""

    def __init__(self, repository, store, programs, tag=None):
        self.repository, self.store = repository, store
        folder = Path(tempfile.mkdtemp(dir=store))
        self.workspace, self.output, self.paths = folder / "work space", folder / "output", folder / "paths"
        self.workspace.mkdir()
        self.paths.write_text(f"{programs}\n")
        self.env = {"RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "RUNNER_TEMP": str(folder / "temp")}
        self.env |= {"GITHUB_OUTPUT": str(self.output), "GITHUB_PATH": str(self.paths)}
        self.env |= {"GITHUB_WORKSPACE": str(self.workspace), "GITHUB_ACTIONS": "true"}
        self.github = {"github.ref_type": "tag" if tag else "branch", "github.ref_name": tag or "main"}
        self.github |= {"github.token": "none", "github.repository": "author/pack"}
        self.log = ""

    def run(self, workflow, name):
        self.env |= workflow.get("env", {})
        job = workflow["jobs"][name]
        if evaluate(job.get("if", "'always'"), self.github):
            self.steps(job["steps"], dict(self.github))
        return self

    def action(self, folder, given):
        action = load((folder / "action.yml").read_text())
        assert given.keys() <= action["inputs"].keys()
        inputs = {f"inputs.{key}": given.get(key, about["default"]) for key, about in action["inputs"].items()}
        self.steps(action["runs"]["steps"], self.github | inputs | {"github.action_path": str(folder)})

    def steps(self, steps, context):
        for step in steps:
            if not evaluate(step.get("if", "'always'"), context):
                continue
            if "run" in step:
                outputs = self.script(step["run"], filled(step.get("env", {}), context))
            else:
                outputs = self.use(step["uses"].split("@")[0], filled(step.get("with", {}), context))
            context |= {f"steps.{step.get('id')}.outputs.{key}": text for key, text in outputs.items()}

    def script(self, text, env):
        assert "${{" not in text, "values must reach a script through env"
        self.output.write_text("")
        path = os.pathsep.join([*reversed(self.paths.read_text().splitlines()), os.environ["PATH"]])
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", text],
            cwd=self.workspace,
            env=os.environ | self.env | env | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.log += done.stdout
        if done.returncode:
            raise Failed(self.log)
        return dict(line.split("=", 1) for line in self.output.read_text().splitlines())

    def use(self, name, given):
        kept = self.store / given.get("key", given.get("name", ""))
        place = self.workspace / given.get("path", "")
        match name:
            case "actions/checkout":
                shutil.copytree(self.repository, self.workspace, dirs_exist_ok=True)
            case "actions/cache/restore" if not kept.exists():
                return {"cache-hit": ""}
            case "actions/cache/restore" | "actions/download-artifact":
                shutil.copytree(kept, place, dirs_exist_ok=True)
                return {"cache-hit": "true"}
            case "actions/cache/save" | "actions/upload-artifact":
                shutil.copytree(place, kept)
            case _:
                assert name.startswith("./"), f"no stand-in for {name}"
                self.action(self.workspace / name, given)
        return {}
