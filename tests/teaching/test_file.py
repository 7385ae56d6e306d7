"""The lessons file: its format, damage to it, and writers that race or die."""

import json
import os
import random
import stat
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgfood.errors import KgfoodError
from kgfood.teaching import file as module
from kgfood.teaching.file import LessonsFile, default_path
from kgfood.teaching.format import HEADER, Reader, line_of
from kgfood.teaching.lessons import Addition, Lesson, overridden

ENTRIES = [
    Lesson("butter", "olive_oil", ("flour", "jalapeño"), at="2027-01-02T10:00:00.000Z"),
    Addition("pea milk", "FOODON:1", "plant milk"),
    Lesson("salt", "sugar", never=True),
]
CLEAN = HEADER + b"".join(map(line_of, ENTRIES))
EXTRA = Lesson("milk", "water")
STRESS = int(os.environ.get("STRESS", 1))
"""Multiplies the number of writes and kills."""

WRITER = """
import os, sys
from kgfood.teaching.file import LessonsFile
from kgfood.teaching.lessons import Lesson

name, count, recipe = sys.argv[1], int(sys.argv[2]), tuple(map(str, range(int(sys.argv[3]))))
file = LessonsFile()
file.read()
os.write(1, b"ready\\n")
sys.stdin.readline()
for i in range(count):
    [saved] = file.append([Lesson(name, f"target {i}", recipe)])
    os.write(1, f"{saved.number}:{saved.source}:{saved.target}\\n".encode())
"""


def writers(names, count, recipe_size):
    """Processes that all start to teach at the same moment."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
    command = [sys.executable, "-c", WRITER]
    started = [subprocess.Popen([*command, name, str(count), str(recipe_size)], **pipes) for name in names]
    assert all(process.stdout.readline() == b"ready\n" for process in started)
    for process in started:
        process.stdin.write(b"\n")
    return started


def saved():
    return {f"{one.number}:{one.source}:{one.target}" for one in LessonsFile().read().entries}


def test_writers_at_once_lose_nothing_and_get_distinct_numbers(path):
    started = writers("abcd", 25 * STRESS, 10)
    acknowledged = [line for process in started for line in process.communicate()[0].decode().splitlines()]
    assert len(acknowledged) == 100 * STRESS
    assert set(acknowledged) == saved()
    assert path.read_bytes().count(HEADER) == 1
    assert not LessonsFile().read().damage


def test_killed_writers_lose_no_acknowledged_lesson(path):
    rng = random.Random(0)
    for turn in range(3 * STRESS):
        if turn % 3 == 0:  # the later turns take over what the earlier ones left
            path.unlink(missing_ok=True)
            acknowledged = set()
        started = writers([f"a{turn}", f"b{turn}"], 500, 2_000)
        acknowledged |= {started[0].stdout.readline().decode().strip()}
        for process in started:
            time.sleep(rng.random() / 30)
            process.kill()
            acknowledged |= set(process.communicate()[0].decode().splitlines())
        assert acknowledged <= saved()
    assert LessonsFile().append([EXTRA]) == [EXTRA]


def test_a_file_cut_at_any_byte_keeps_its_whole_lines_and_takes_the_next_lesson(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    for size in range(len(CLEAN) + 1):
        path.write_bytes(CLEAN[:size])
        whole = [entry for entry in ENTRIES if line_of(entry).strip() in CLEAN[:size]]
        LessonsFile().append([EXTRA])
        after = LessonsFile().read()
        assert list(after.entries) == [*whole, EXTRA]
        assert len(after.damage) <= 1
        assert path.read_bytes().startswith(CLEAN[:size])


def test_a_lesson_is_synced_before_it_is_acknowledged(path, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor), path.read_bytes()))
    )
    LessonsFile().append([EXTRA])
    (file, written), (folder, _) = synced
    assert (file.st_ino, written) == (path.stat().st_ino, HEADER + line_of(EXTRA))
    assert stat.S_ISDIR(folder.st_mode)


def test_a_full_disk_leaves_the_file_as_it_was(path, run, store):
    resource = pytest.importorskip("resource")
    path.write_bytes(CLEAN)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(CLEAN) + 20,) * 2)

    done = run("kgfood", "teach", "butter", "lard", fails=True, preexec_fn=little_room)
    assert "Nothing was saved" in done.stderr
    assert path.read_bytes() == CLEAN


def test_it_is_private_and_lies_in_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("KGFOOD_LESSONS")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert not LessonsFile().read().entries
    assert not default_path().parent.exists()
    LessonsFile().append([EXTRA])
    assert default_path().is_relative_to(tmp_path)
    assert stat.S_IMODE(default_path().stat().st_mode) == 0o600
    assert stat.S_IMODE(default_path().parent.stat().st_mode) == 0o700


@pytest.mark.parametrize(
    "edited",
    [
        b"\xef\xbb\xbf" + CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.replace(b"\n", b"\r"),
        b"\n# mine\n" + CLEAN.replace(b"\n", b"  \n\n\t"),
        CLEAN.rstrip(),
        CLEAN.removeprefix(HEADER),
        CLEAN + b"\xef\xbb\xbf" + HEADER,
    ],
    ids=["windows", "old mac", "blanks and comments", "no last line end", "no header", "two files joined"],
)
def test_an_edited_file_reads_the_same_and_takes_more(path, edited):
    path.write_bytes(edited)
    LessonsFile().append([EXTRA])
    contents = LessonsFile().read()
    assert (list(contents.entries), contents.damage) == ([*ENTRIES, EXTRA], ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"source": "a", "tar', "cut short"),
        (b"\0\0\0\0", "cut short"),
        (b"[" * 5_000, "cut short"),
        (b'{"source": "caf\xe9", "target": "b"}', "not UTF-8"),
        (b'["a", "b"]', "not a JSON object"),
        (b'{"source": "a", "target": "b", "nevr": true}', "'nevr' is not one of"),
        (b'{"source": "a", "target": "b", "never": "false"}', "true or false"),
        (b'{"source": "a", "target": "b", "recipe": "c, d"}', "a list of names"),
        (b'{"source": "a", "target": "b", "recipe": [1]}', "must be text"),
        (b'{"source": "a"}', "missing or empty"),
        (b'{"source": "a", "target": "a"}', "the same"),
        (b'{"add": "\\ud800"}', "half of a Unicode character"),
        (b'{"undo": 2}', "names no lesson"),
        (b'{"undo": {"source": "a", "target": "b"}}', "no earlier line"),
    ],
)
def test_a_damaged_line_is_reported_by_number_and_kept(path, caplog, line, cause):
    damaged = HEADER + line + b"\n" + CLEAN.removeprefix(HEADER)
    path.write_bytes(damaged)
    file = LessonsFile()
    file.append([EXTRA])
    assert list(file.read().entries) == [*ENTRIES, EXTRA]
    [warning] = caplog.messages
    assert warning.startswith(f"{path}, line 2: ")
    assert cause in warning
    assert path.read_bytes().startswith(damaged)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"kgfood_lessons": 2}\n{"shape": "new"}\n', "format 2.*Upgrade kgfood"),
        (b"source,target\nbutter,oil\n", "not a lessons file.*kgfood lessons import"),
        (CLEAN.decode().encode("utf-16"), "UTF-8"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_and_left_alone(path, content, message):
    path.write_bytes(content)
    with pytest.raises(KgfoodError, match=message):
        LessonsFile().append([EXTRA])
    assert path.read_bytes() == content
    assert list(path.parent.iterdir()) == [path]


def test_a_file_is_never_grown_past_what_can_be_read(path, monkeypatch):
    path.write_bytes(CLEAN)
    monkeypatch.setattr(module, "MAX_BYTES", len(CLEAN) + 5)
    with pytest.raises(KgfoodError, match="at most"):
        LessonsFile().append([EXTRA])
    assert len(LessonsFile().read().entries) == 3


def test_undo_survives_the_deletion_of_an_earlier_line(path):
    path.write_bytes(CLEAN)
    assert LessonsFile().undo([2]) == [ENTRIES[1]]
    assert [entry.number for entry in LessonsFile().read().entries] == [1, 3]
    path.write_bytes(path.read_bytes().replace(line_of(ENTRIES[0]), b""))
    assert list(LessonsFile().read().entries) == [ENTRIES[2]]


def test_undo_is_all_or_nothing(path):
    with pytest.raises(KgfoodError, match="nothing to undo"):
        LessonsFile().undo()
    path.write_bytes(CLEAN + line_of(Lesson("milk", "pea milk")))
    with pytest.raises(KgfoodError, match="no lesson 9"):
        LessonsFile().undo([1, 9])
    with pytest.raises(KgfoodError, match="Undo them first: 4"):
        LessonsFile().undo([2])
    assert [entry.number for entry in LessonsFile().undo([2, 4])] == [2, 4]


def test_a_later_lesson_overrides_only_what_it_repeats_or_contradicts():
    lessons = [
        Lesson("a", "b", ("x", "y"), number=1),
        Lesson("a", "b", ("z",), number=2),
        Lesson("a", "c", number=3),
        Lesson("a", "b", ("y", "x"), number=4),
        Lesson("a", "b", never=True, number=5),
        Lesson("b", "a", never=True, number=6),
        Lesson("a", "b", number=7),
    ]
    assert overridden(lessons) == {1: 4, 2: 5, 4: 5, 5: 7}


names = st.text(min_size=1).filter(str.strip)
entries = st.one_of(
    st.builds(Addition, names, st.text(), st.text()),
    st.builds(Lesson, names, names, st.lists(names).map(tuple), st.booleans()).filter(
        lambda x: x.source != x.target
    ),
)
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(st.characters(), max_size=3),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(
            st.sampled_from(["source", "target", "recipe", "never", "add", "undo", "at"]), inner
        )
    ),
)


@given(st.lists(entries))
def test_any_names_come_back_as_written(written):
    contents = Reader("f").read(HEADER + b"".join(map(line_of, written)))
    assert (list(contents.entries), contents.damage) == (written, ())


@given(
    st.binary() | values.map(lambda value: json.dumps(value).encode()), st.integers(len(HEADER), len(CLEAN))
)
def test_junk_anywhere_costs_at_most_the_line_that_it_is_in(junk, place):
    found = Reader("f").read(CLEAN[:place] + junk + CLEAN[place:]).entries
    assert sum(entry in found for entry in ENTRIES) >= len(ENTRIES) - 1


@given(st.lists(st.integers(0, 2 * len(CLEAN))))
def test_reading_a_file_as_it_changes_is_reading_it_afresh(sizes):
    whole, reader = CLEAN + b"oops\r\n" + line_of(ENTRIES[0], undo=True) + line_of(EXTRA), Reader("f")
    for size in sizes:
        data = whole[: whole.find(b"\n", size) + 1] if size % 2 else whole[:size]
        found, expected = reader.read(data), Reader("f").read(data)
        assert found == expected
        assert [entry.number for entry in found.entries] == [entry.number for entry in expected.entries]
