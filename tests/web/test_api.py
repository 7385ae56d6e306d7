"""The JSON API of a real server."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgfood.teaching.agent import Agent
from kgfood.teaching.notebook import Notebook

LESSON = {"source": "butter", "target": "tahini"}


@pytest.fixture
def send(server):
    def send(method, path, body=None, **headers):
        connection = HTTPConnection(urlsplit(server.address).netloc, timeout=60)
        headers = {"Content-Type": "application/json"} | {
            key.replace("_", "-"): value for key, value in headers.items()
        }
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode()
        answer.json = json.loads(answer.text) if "json" in answer.headers["content-type"] else None
        connection.close()
        return answer

    return send


def test_the_api_gives_what_the_agent_does(send, server):
    saved = send("POST", "/api/lessons", LESSON | {"recipe": "2 eggs, xyzzy"})
    assert (saved.status, saved.json["text"]) == (201, "butter -> tahini (with egg)")
    assert [line["ingredient"] for line in saved.json["recipe"]] == ["egg", None]

    agent = Agent(server.store, server.lessons)
    answer = send(
        "POST", "/api/suggestions", {"source": "Butter", "recipe": ["flour"], "exclude": ["lard"]}
    ).json
    assert answer["source"] == {"ingredient": "butter", "path": agent.path("butter")}
    expected = agent.suggest("butter", "flour", exclude="lard")
    assert answer["suggestions"] == [vars(one) | {"path": agent.path(one.ingredient)} for one in expected]
    assert send("POST", "/api/question", {}).json["source"] == agent.question().source
    assert send("GET", "/api/status").json["dataset"] == "starter"

    assert send("DELETE", "/api/lessons/1").status == 200
    assert send("DELETE", "/api/lessons/1").status == 400
    assert send("GET", "/api/lessons").json == {"total": 0, "lessons": [], "damage": []}


def test_it_sees_other_teachers_and_leaves_the_store_free(send, server):
    Notebook(server.store, server.lessons).teach("butter", "rice")
    assert (
        send("POST", "/api/suggestions", {"source": "butter"}).json["suggestions"][0]["ingredient"] == "rice"
    )
    with server.store.write() as db:
        db.execute("create table mine as select 1")
    assert send("POST", "/api/suggestions", {"source": "butter"}).status == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "site.example"}, 403),
        ({"Host": "127.0.0.1.site.example"}, 403),
        ({"Host": "site.example", "Origin": "http://site.example"}, 403),
        ({"Origin": "https://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content_Type": "text/plain"}, 422),
        ({"Content_Length": str(2**21)}, 413),
        ({"Transfer_Encoding": "chunked"}, 411),
    ],
)
def test_foreign_and_oversized_requests_teach_nothing(send, server, headers, status):
    body = None if status == 411 else LESSON
    assert send("POST", "/api/lessons", body, **headers).status == status
    assert not server.lessons.exists()
    if status == 403:
        assert send("GET", "/api/lessons", **headers).status == send("GET", "/", **headers).status == 403


def test_its_own_page_is_let_in_under_either_name(send):
    for host in ("localhost:9000", "127.0.0.1:9000"):
        assert send("POST", "/api/lessons", LESSON, Host=host, Origin=f"http://{host}").status == 201


def test_it_describes_itself_and_loads_nothing_from_outside(send):
    description = send("GET", "/openapi.json").json
    assert {"/api/suggestions", "/api/lessons", "/api/question"} <= description["paths"].keys()
    assert all(
        operation["description"] for path in description["paths"].values() for operation in path.values()
    )
    assert send("GET", "/docs").status == send("GET", "/static/../server.py").status == 404
    assert "default-src 'none'" in send("GET", "/").headers["content-security-policy"]


def test_mistakes_get_a_cause(send, server):
    doubt = send("POST", "/api/lessons", LESSON | {"source": "buter"})
    assert (doubt.status, doubt.json["unknown"], doubt.json["close"][0]) == (400, "buter", "butter")
    misspelt = send("POST", "/api/lessons", LESSON | {"nevr": True})
    assert misspelt.status == 422
    assert "body.nevr" in misspelt.json["detail"]
    assert not server.lessons.exists()


def test_a_taken_port_is_a_plain_error(run, server):
    port = urlsplit(server.address).port
    assert "--port" in run("kgfood", "serve", "--port", port, "--db", server.store.path, fails=True).stderr


texts = st.sampled_from(["butter", "eggs", "\ud800", "\0"]) | st.text(max_size=12)
fields = st.sampled_from(["target", "recipe", "top", "only", "exclude", "skip", "never"])
values = texts | st.lists(texts, max_size=3) | st.integers() | st.floats() | st.none() | st.booleans()


@given(
    st.sampled_from(["suggestions", "lessons", "question", "recipe"]),
    st.dictionaries(fields, values, max_size=2),
    st.none() | texts,
)
def test_no_body_crashes_it(send, route, body, source):
    answer = send("POST", f"/api/{route}", body | ({} if source is None else {"source": source}))
    assert answer.status < 300 or (answer.status in (400, 422) and answer.json["detail"])
