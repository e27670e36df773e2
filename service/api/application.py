"""Flask, without the request context for the operations, which never use it."""

from collections.abc import Iterable
from functools import cached_property
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.routing import MapAdapter
from werkzeug.wsgi import get_path_info

from service.api import problems


class Application(Flask):
    """The context is a tenth of an action's cost. Hooks need it, so they go in the gate instead."""

    @cached_property
    def _urls(self) -> MapAdapter:
        return self.url_map.bind("")

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        method = environ["REQUEST_METHOD"]
        try:
            endpoint, parts = self._urls.match(get_path_info(environ), method)
        except HTTPException:
            return super().wsgi_app(environ, start_response)
        serve = getattr(self.view_functions[endpoint], "serve", None)
        if serve is None or method == "OPTIONS":
            return super().wsgi_app(environ, start_response)
        try:
            response = serve(environ, parts)
        except Exception as error:
            response = problems.response(error)
        return response(environ, start_response)  # type: ignore[no-any-return]
