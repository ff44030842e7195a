"""Runs action.yml and the workflow that `eemc init` writes. SOURCE is a repository of eemc's source."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from runner import Failed, Job, load

SOURCE = Path(os.environ["SOURCE"])
# One for all tests, so that eemc is compiled once.
STORE = Path(tempfile.mkdtemp(dir=SOURCE.parent))


class Workflows(unittest.TestCase):
    def setUp(self):
        folder = Path(tempfile.mkdtemp(dir=STORE))
        self.repository, self.programs = folder / "my-pack", folder / "programs"
        self.programs.mkdir()
        subprocess.run([os.environ["EEMC"], "init", self.repository], check=True, capture_output=True)
        subprocess.run(["git", "init", "-q", self.repository], check=True)

    def program(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def job(self, tag=None):
        return Job(self.repository, STORE, self.programs, tag)

    def workflow(self, source=f"file://{SOURCE}", formats="html,json,pdf"):
        text = (self.repository / ".github/workflows/eemc.yml").read_text()
        return load(text.replace('EEMC_SOURCE: ""', f'EEMC_SOURCE: "{source}"').replace("html,json,pdf", formats))

    def action(self, inputs):
        job = self.job()
        job.use("actions/checkout", {})
        job.action(SOURCE, inputs)
        return job

    def edit(self, old, new):
        file = self.repository / "adversaries.toml"
        file.write_text(file.read_text().replace(old, new))

    def move_pack(self, name):
        (self.repository / name).mkdir()
        for file in list(self.repository.glob("*.toml")):
            shutil.move(file, self.repository / name)

    def test_the_actions_scripts_pass_shellcheck(self):
        for step in load((SOURCE / "action.yml").read_text())["runs"]["steps"]:
            if "run" in step:
                subprocess.run(["shellcheck", "--shell=bash", "-"], input=step["run"], text=True, check=True)

    def test_an_unset_or_wrong_source_is_named(self):
        with self.assertRaisesRegex(Failed, "::error::EEMC_SOURCE is not set"):
            self.job().run(self.workflow(source=""), "check")
        with self.assertRaisesRegex(Failed, "::error::eemc could not be fetched"):
            self.job().run(self.workflow(source=STORE / "nothing"), "check")

    def test_a_push_builds_nothing_and_the_next_one_uses_the_cache(self):
        self.assertFalse((self.job().run(self.workflow(), "check").workspace / "build").exists())
        self.program("cargo", "exit 1")
        self.edit("parley = 2", "parley = 9")
        with self.assertRaisesRegex(Failed, "::error file=adversaries.toml,.*parley-range"):
            self.job().run(self.workflow(), "check")

    def test_a_tag_asks_for_pdf_support(self):
        self.program("cargo", 'echo "cargo $*"; exit 1')
        with self.assertRaisesRegex(Failed, "cargo install --locked .* --features pdf"):
            self.job("v1").run(self.workflow(), "check")

    def test_a_tag_attaches_the_book_to_a_new_or_an_existing_release(self):
        # Without the PDF, which would take a long compilation. The wheel's check makes one.
        workflow = self.workflow(formats="html,json")
        self.job("v1").run(workflow, "check")
        for status, verb in [(1, "create"), (0, "upload")]:
            self.program("gh", f'[ "$2" != view ] || exit {status}; echo "$*"')
            log = self.job("v1").run(workflow, "release").log
            self.assertIn(f"release {verb} v1 book/my-pack.html book/my-pack.json", log)
        self.assertEqual(self.job().run(workflow, "release").log, "")

    def test_odd_folder_names_stay_names(self):
        name = "-Kit's $HOME pack"
        self.move_pack(name)
        job = self.action({"path": name, "build": "md, html", "out": "the site"})
        written = sorted(os.listdir(job.workspace / "the site"))
        self.assertEqual(written, [".my-pack.eemc-build", "my-pack.html", "my-pack.md"])
        job = self.action({"path": name, "build": "json"})
        self.assertEqual(os.listdir(job.workspace / name / "build"), ["my-pack.json"])

    def test_annotations_start_at_the_top_of_the_repository(self):
        self.edit("parley = 2", "parley = 9")
        self.move_pack("fen")
        with self.assertRaisesRegex(Failed, "::error file=fen/adversaries.toml,"):
            self.action({"path": "fen"})

    def test_warnings_fail_only_when_denied(self):
        self.edit("parley = 2", "parley = 9")
        with (self.repository / "eem.toml").open("a") as manifest:
            manifest.write('[lints]\nparley-range = "warn"\n')
        self.assertIn("::warning ", self.action({}).log)
        with self.assertRaisesRegex(Failed, "::warning "):
            self.action({"deny-warnings": "true"})
        with self.assertRaisesRegex(Failed, "must be true or false"):
            self.action({"deny-warnings": "yes"})
