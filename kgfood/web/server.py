"""The application, and serving it on loopback."""

import gc
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from kgfood import __version__
from kgfood.errors import KgfoodError
from kgfood.teaching.agent import Agent
from kgfood.teaching.vocabulary import UnknownIngredient
from kgfood.web.api import routes
from kgfood.web.guards import Guards
from kgfood.web.models import Problem

STATIC = Path(__file__).with_name("static")


def create_app(agent: Agent) -> FastAPI:
    """The page at /, the API under /api, and its description at /openapi.json."""
    app = FastAPI(
        title="kgfood",
        version=__version__,
        summary="Teach an agent your substitutions, and get ranked, explained suggestions.",
        docs_url=None,  # FastAPI's pages load their scripts from another site
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys([KgfoodError, OSError, RequestValidationError], _refuse),
    )
    app.add_middleware(Guards)
    app.include_router(routes(agent))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_api_route("/", lambda: FileResponse(STATIC / "index.html"), include_in_schema=False)
    return app


def serve(agent: Agent, port: int, ready: Callable[[str], None]) -> None:
    """Serve on 127.0.0.1 until interrupted. `ready` gets the address once requests will be answered."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise KgfoodError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from error
    with listener:
        # Or each answer's body waits 40 ms for the acknowledgement of its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if question := agent.question():  # loads everything now, so that the first click is quick
            agent.path(question.source)
        gc.freeze()  # or a collection now and then would walk all that was loaded, in mid-request
        config = uvicorn.Config(
            create_app(agent),
            log_level="warning",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=5,
        )
        with suppress(KeyboardInterrupt):
            ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
            uvicorn.Server(config).run([listener])


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    problem, status = Problem(detail=str(error).encode(errors="replace").decode()), 400
    if isinstance(error, UnknownIngredient):
        problem.unknown, problem.close = error.name, error.close
    elif isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(ascii, fault['loc']))}: {fault['msg']}." for fault in error.errors()[:5])
        problem, status = Problem(detail=" ".join(faults).replace("'", "")), 422
    return JSONResponse(problem.model_dump(), status)
