"""What a user gets from a wheel: every file, and the main job with no data folder."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
INSTALLED_AS = {
    "kgfood": "kgfood",
    "evaluator": "evaluator",
    "sql": "kgfood/sql",
    "ontologies": "kgfood/ontologies",
}


def test_the_wheel_is_whole_and_runs_the_main_job(run, tmp_path):
    source = tmp_path / "source"
    for folder in INSTALLED_AS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    expected = {
        f"{package}/{file.relative_to(source / folder).as_posix()}"
        for folder, package in INSTALLED_AS.items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    run(sys.executable, "-c", "from setuptools import build_meta; build_meta.build_wheel('dist')", cwd=source)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()
        wheel.extractall("site")

    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "KGFOOD_DATA": str(tmp_path / "none")}
    where = run(sys.executable, "-c", "import kgfood.sql; print(kgfood.sql.__file__)", env=environment)
    assert where.stdout.startswith(str(tmp_path / "site"))
    assert "starter" in run("kgfood", "link", "--threshold", "0.6", env=environment).stderr
    run("kgfood", "build-features", env=environment)
    assert (
        "mrr" in run("evaluate", "--learner", "accumulative", "--tutor", "balanced", env=environment).stdout
    )
    assert "0.25" in run("kgfood", "sql", "select max(weight) from features", env=environment).stdout
